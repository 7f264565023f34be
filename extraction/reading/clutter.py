"""Finds contents lists and bibliographies, whose words say little about a text's terms."""

import re
from collections.abc import Iterator
from itertools import accumulate

from extraction.reading.wrapping import ITEM

CONTENTS_HEADINGS = (
    "contents|table of contents|list of (?:figures|tables|illustrations)"
    "|índice(?: general| geral| de (?:contenidos?|figuras|tablas|tabelas))?|(?:tabla de )?contenidos?|sum[aá]rio"
    "|table des (?:matières|figures|illustrations)|sommaire|liste des (?:figures|tableaux)"
    "|inhalt|(?:inhalts|abbildungs|tabellen)verzeichnis"
    "|inhoud|inhoudsopgave|inhoudstafel|lijst (?:van|met) (?:figuren|tabellen)"
    "|conteúdo|lista de (?:figuras|tabelas|tablas)"
)
BIBLIOGRAPHY_HEADINGS = (
    "references|bibliography|works cited|literature(?: cited)?|further reading|reference list|list of references"
    "|refer[eê]ncias(?: bibliográficas)?|bibliograf[ií]a|obras citadas"
    "|(?:notes et )?références(?: bibliographiques)?|bibliographie"
    "|literatur|(?:literatur|quellen)verzeichnis|quellen|einzelnachweise"
    "|referenties|bibliografie|literatuur(?:lijst)?|bronnen(?:lijst)?|referentielijst"
    "|lijst van (?:de )?geraadpleegde werken"
)
HEADING = re.compile(rf"(?:[\divx]++\.?\s)?+(?:(?P<contents>{CONTENTS_HEADINGS})|{BIBLIOGRAPHY_HEADINGS})\s?:?")
LONGEST_HEADING = 40
LONGEST_CONTENTS_ENTRY = 250
MOST_PLAIN_ENTRIES = 300
LONGEST_REFERENCE = 1000

LEADER = re.compile(r"(?:\. ?){4}\s?(?:\d{1,4}|[ivxIVX]{1,5})$|…\s?(?:\d{1,4}|[ivxIVX]{1,5})$")
PAGE_NUMBER = re.compile(r"[^\W\d]{2}[^\d]{0,2} (\d{1,4}|[ivx]{1,5})$")
SECTION_NUMBER = re.compile(r"(?:\d{1,2}|[A-Z](?=\.))(?:\.\d{1,2})*\.? \w")
CITED_DETAIL = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b|https?://|www\.|\bdoi\b|\bISBN\b|\bpp\. ?\d|^\[\w+\]")
AUTHORS_FIRST = re.compile(
    r"(?:\[\w{1,12}\] ?|\d{1,3}\.? )?(?:[A-ZÀ-Ý][\w'’-]+,? (?:[A-Z]\.[ -]?){1,3}[,(&a]|[A-ZÀ-Ý][\w'’-]+ [A-Z]{1,3}, "
    r"|(?:[A-Z]\.[ -]?){1,3}[A-ZÀ-Ý][\w'’-]+(?:,| and| et| &))"
)
APPENDIX = re.compile(r"(?:\w\.? )?(?:Ap{1,2}[eéê]ndi[xc]|An{1,2}ex|Anhang|Bijlage)", re.IGNORECASE)
SHORTEST_RUN = 4


class Clutter(str):
    """A paragraph that its format already marks as part of a contents list, a bibliography or a margin."""


def find_clutter(paragraphs: list[str]) -> list[tuple[int, int]]:
    """Character spans of the paragraphs, joined by line breaks, in order and not overlapping."""
    marked = {*_under_headings(paragraphs), *_unheaded_contents(paragraphs), *_unheaded_references(paragraphs)}
    if Clutter in map(type, paragraphs):
        marked.update(index for index, paragraph in enumerate(paragraphs) if isinstance(paragraph, Clutter))
    if not marked:
        return []
    starts = [0, *accumulate(len(paragraph) + 1 for paragraph in paragraphs)]
    firsts = sorted(index for index in marked if index - 1 not in marked)
    lasts = sorted(index for index in marked if index + 1 not in marked)
    return [(starts[first], starts[last + 1] - 1) for first, last in zip(firsts, lasts, strict=True)]


def _under_headings(paragraphs: list[str]) -> Iterator[int]:
    end = 0
    last_places: dict[str, int] = {}
    for index in [index for index, paragraph in enumerate(paragraphs) if len(paragraph) <= LONGEST_HEADING]:
        if (heading := HEADING.fullmatch(paragraphs[index].lower())) and index >= end:
            if heading["contents"]:
                last_places = last_places or {paragraph: place for place, paragraph in enumerate(paragraphs)}
                end = _end_of_contents(paragraphs, index + 1, last_places)
            else:
                end = _end_of_bibliography(paragraphs, index + 1)
            if end > index + 1:
                yield from range(index, end)


def _end_of_contents(paragraphs: list[str], start: int, last_places: dict[str, int]) -> int:
    """Most entries bear a page or section number, or else come back as headings: the first to do so ends the list.

    Neither holds where `Contents` heads a table's column.
    """
    end, plain = start, 0
    for index in range(start, len(paragraphs)):
        entry = paragraphs[index]
        paged = _page_of_entry(entry) is not None
        if index > start + 1 and entry == paragraphs[start] and not paged:
            coming_back = sum(last_places[each] >= index for each in paragraphs[start:index])
            return index if 2 * coming_back >= index - start - 1 else end
        if not paged and (len(entry) > LONGEST_CONTENTS_ENTRY or (entry[-1] in ".!" and entry.count(" ") > 5)):
            break
        if not (paged or SECTION_NUMBER.match(entry)):
            plain += 1
            if plain > MOST_PLAIN_ENTRIES:
                break
        elif 3 * plain <= 2 * (index + 1 - start):
            end = index + 1
    return end


def _end_of_bibliography(paragraphs: list[str], start: int) -> int:
    """The list runs on while entries keep coming. An entry may be split over a few lines."""
    end, misses = start, 0
    for index in range(start, len(paragraphs)):
        entry = paragraphs[index]
        if misses >= SHORTEST_RUN or len(entry) > LONGEST_REFERENCE or APPENDIX.match(entry):
            break
        if AUTHORS_FIRST.match(entry) or (CITED_DETAIL.search(entry) and not _is_prose(entry)):
            end, misses = index + 1, 0
        elif ITEM.match(entry) and index == end and misses == 0 and "," in entry and not _is_prose(entry):
            end += 1
        else:
            misses += any(map(str.isalpha, entry))
    return end


def _is_prose(paragraph: str) -> bool:
    """References are dense with names, numbers and punctuation; sentences are mostly plain lower-case words."""
    words = paragraph.split()
    return sum(word.isalpha() and word.islower() for word in words) > 0.7 * len(words)


def _page_of_entry(paragraph: str) -> int | None:
    ending = paragraph[-16:]
    if LEADER.search(ending):
        return 0
    found = PAGE_NUMBER.search(ending) if len(paragraph) <= LONGEST_CONTENTS_ENTRY else None
    return None if found is None else int(found[1]) if found[1].isdigit() else 0


def _unheaded_contents(paragraphs: list[str]) -> Iterator[int]:
    """Lines with dot leaders, and runs of numbered headings whose page numbers never fall."""
    run: list[int] = []
    last_page = 0
    for index in [index for index, paragraph in enumerate(paragraphs) if paragraph[-1].isdigit()]:
        entry = paragraphs[index]
        if LEADER.search(entry[-16:]):
            yield index
        elif SECTION_NUMBER.match(entry) and (page := _page_of_entry(entry)):
            run = run if run and index - run[-1] <= 2 and page >= last_page else []
            run.append(index)
            last_page = page
            if len(run) >= SHORTEST_RUN:
                yield from range(run[-SHORTEST_RUN], index + 1)


def _unheaded_references(paragraphs: list[str]) -> Iterator[int]:
    entries = [
        index
        for index, paragraph in enumerate(paragraphs)
        if "," in paragraph
        and AUTHORS_FIRST.match(paragraph)
        and len(paragraph) <= LONGEST_REFERENCE
        and CITED_DETAIL.search(paragraph)
    ]
    for first, last in zip(entries, entries[SHORTEST_RUN - 1 :], strict=False):
        if last - first < 2 * SHORTEST_RUN:
            yield from (index for index in range(first, last + 1) if not _is_prose(paragraphs[index]))
