"""Joins lines that were broken only to fit a width, and no others."""

import math
import re

NARROWEST, WIDEST = 25, 200
SAMPLED_LINES = 60
SENTENCE_ENDS = ".!?:;"
BULLETS = "-*+•◦▪‣·–—■□●○►➢✓"
BULLET = re.compile(rf"(?:[{re.escape(BULLETS)}](?: +|$))+")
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
    # A file converted to Windows line ends twice has two carriage returns.
    rows = (text.replace("\r\r\n", "\n") if "\r" in text else text).splitlines()
    width = _wrapping_width(rows)
    pieces: list[str] = []
    above, fullness, above_opens = "", 0.0, True
    for row in rows:
        if line := row.strip():
            if not above:
                joint = "\0"
            elif above[-1] == "-" and breaks_word(above, line):
                joint = "\n"
            else:
                joint = " " if fullness >= 0.5 and runs_on(above, fullness, above_opens, line, width) else "\0"
            pieces += joint, _cells(line) if "  " in line or "\t" in line else line
            fullness, above_opens = len(row.rstrip()) / width, joint == "\0"
        above = line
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


def _wrapping_width(rows: list[str]) -> float:
    """The width that the text was wrapped at, judged by lines that stop in mid-sentence. Infinite if it wasn't."""
    step = len(rows) // SAMPLED_LINES | 1
    sample = [
        (line, below.lstrip()[:1].islower())
        for row, below in zip(rows[::step], [*rows, ""][1::step], strict=True)
        if len(line := row.rstrip()) >= NARROWEST and " " in line
    ]
    unfinished = sorted(
        len(line) for line, goes_on in sample if goes_on and len(line) <= WIDEST and line[-1] not in SENTENCE_ENDS
    )
    # Lower-case lines without a single sentence among them are a list.
    if not unfinished or not any(row.rstrip()[-1:] in (".", "?", "!") or ". " in row for row in rows):
        return math.inf
    width = unfinished[len(unfinished) * 3 // 4]
    overlong = sum(len(line) > 1.3 * width and line[-1] == "." for line, _ in sample)
    full = sum(len(line) >= 0.8 * width and (line[-1].islower() or line[-1] == ".") for line, _ in sample)
    return width if len(unfinished) >= overlong and 5 * len(unfinished) >= full else math.inf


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
