"""Joins lines that were broken only to fit a width, and no others."""

import re

NARROWEST, WIDEST = 25, 200
SENTENCE_ENDS = ".!?:;"
BULLETS = "-*+•◦▪‣·–—■□●○►➢✓"
BULLET = re.compile(rf"(?:[{re.escape(BULLETS)}](?:\s+|$))+")
ITEM = re.compile(rf"(?:[{re.escape(BULLETS)}]|#+|\(?(?:\d{{1,2}}|[a-z]|[ivx]+)[.)]|\d+(?:\.\d+)+\.?|\[\d+\])\s")
RULE = re.compile(r"[-=~*_^+|.]{3}|\|")
COLUMN_GAP = re.compile(r"(?: {4}|\t)\s*+(?!\d+$)")
SOFT_BREAK = re.compile(r"((?<=\w-)\r?\n(?=\w))|[\r\n\t]+")
# Capitalised, these open a sentence in one of the built-in languages, so what stands above them is a heading.
OPENERS = re.compile(
    r"(?:The|An?|This|These|That|It|In|We|You|If|When|For|To|Each|There|El|L[aeo]s?|Un[ae]?|En|Est[aeo]s?|Se|Ce(?:tte|s)?"
    r"|Il|Dans|Nous|De[rs]?|Die(?:se[rs]?)?|Das|Eine?|Im|Wir|Het|Een|Dit|Deze|Os?|As|Uma?|Em|N[ao])\s|L['’]"
)


def unwrap(text: str) -> list[str]:
    """The paragraphs, headings, list items and cells of plain text."""
    lines = [line.strip() for line in text.splitlines()]
    lengths = [len(line.rstrip()) for line in text.splitlines()]
    width = _wrapping_width(lines, lengths)
    pieces: list[str] = []
    above, above_length, above_opens = "", 0, True
    for line, length in zip(lines, lengths, strict=True):
        if line:
            if above and above[-1] == "-" and breaks_word(above, line):
                joint = "\n"
            elif above and above_length * 2 >= width and runs_on(above, above_length / width, above_opens, line, width):
                joint = " "
            else:
                joint = "\0"
            above_opens = joint == "\0"
            pieces += joint, _cells(line) if "  " in line or "\t" in line else line
        above, above_length = line, length
    return "".join(pieces).split("\0")[1:]


def breaks_word(above: str, line: str) -> bool:
    """Whether a hyphen at the end of `above` stands inside a word that goes on in `line`."""
    return above[-1:] == "-" and above[-2:-1].isalnum() and line[:1].isalnum() and not ITEM.match(line)


def flow(text: str) -> str:
    """Text whose line breaks are only spaces, as in HTML. A word broken by one stays marked."""
    return SOFT_BREAK.sub(lambda found: "\n" if found[1] else " ", text) if "\n" in text or "\t" in text else text


def _cells(line: str) -> str:
    if item := ITEM.match(line):
        line = f"{item[0].rstrip()} {line[item.end() :].lstrip()}"
    return "\0".join(" ".join(cell.split()) for cell in COLUMN_GAP.split(line))


def _wrapping_width(lines: list[str], lengths: list[int]) -> float:
    """The width that the text was wrapped at, judged by lines that stop in mid-sentence. Infinite if it wasn't."""
    unfinished = sorted(
        length
        for line, length, below in zip(lines, lengths, lines[1:], strict=False)
        if NARROWEST <= length <= WIDEST and below[:1].islower() and " " in line and line[-1] not in SENTENCE_ENDS
    )
    if not unfinished:
        return float("inf")
    width = unfinished[len(unfinished) * 3 // 4]
    full_lines = sum(
        1 for line, length in zip(lines, lengths, strict=True) if length >= 0.8 * width and line[-1].islower()
    )
    sentences = sum(1 for line, length in zip(lines, lengths, strict=True) if length > width and line[-1] == ".")
    has_sentences = any(line[-1:] in (".", "?", "!") or ". " in line for line in lines)
    return width if has_sentences and len(unfinished) * 3 >= full_lines + sentences else float("inf")


def runs_on(above: str, fullness: float, above_opens: bool, line: str, width: float) -> bool:
    """Whether `line` continues `above`, which fills that share of the width and may open its paragraph."""
    if line[0].islower():
        if line[1:2] in ".)" and ITEM.match(line):
            return False
        if above[-1] == "," or fullness > 0.7 and above[-1].isalpha():
            return above[0] != "#"
    elif ITEM.match(line) or RULE.match(line) or RULE.match(above):
        return False
    next_word = line.partition(" ")[0]
    if fullness + (1 + len(next_word)) / width < 0.9 or fullness > 1.5:
        return False
    if line[0].islower():
        return above[0] != "#"
    if OPENERS.match(line) and above[-1] not in SENTENCE_ENDS:
        return False
    titled = above.isupper() or (above.istitle() and "," not in above)
    is_heading = above_opens and (titled or above[0] == "#" or above[0].isdigit())
    return not is_heading and " " in above and (" " in line or line[-1] in SENTENCE_ENDS)
