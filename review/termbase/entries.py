"""Keeps the termbase in step with the review: an accepted term has an entry."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q

from extraction.candidates.forms import fold, fold_for_search
from review.bulk import insert
from review.exchange.entry import (
    ADMITTED,
    DRAFT,
    UNACCEPTED,
    Designation,
    Entry,
    clean_line,
    same_language,
)
from review.live import load_live
from review.models.decisions import Origin, Status, Term, TermForm
from review.models.projects import Project
from review.models.termbase import Acceptance, Concept, ConceptTerm, Revision
from review.termbase.store import Change, create_concepts, load_entries, lock_termbase, store_changes

_PARTS_OF_SPEECH = {"NOUN": "noun", "PROPN": "noun", "ADJ": "adjective", "VERB": "verb", "ADV": "adverb"}


@transaction.atomic(savepoint=False)
def sync_entries(project: Project, terms: Sequence[Term], user: User | None) -> None:
    """Make, rename or withdraw the entries of terms whose status or text has changed, a few hundred at a time."""
    # The project may have joined or left a shared termbase since the request read it.
    project.refresh_from_db(fields=["termbase"])
    lock_termbase(project.termbase_id)
    accepted = {term.pk: term for term in terms if term.status == Status.ACCEPTED}
    links = list(Acceptance.objects.filter(term__in=[term.pk for term in terms]))
    linked = {link.term_id for link in links}
    joined = _enter(project, [term for term in accepted.values() if term.pk not in linked], user)
    renamed = [link for link in links if link.term_id in accepted and link.text != accepted[link.term_id].text]
    renames = {link.concept_id: (link.text, accepted[link.term_id].text) for link in renamed}
    for link in renamed:
        link.text = accepted[link.term_id].text
    Acceptance.objects.bulk_update(renamed, ["text"])
    Acceptance.objects.filter(pk__in=[link.pk for link in links if link.term_id not in accepted]).delete()
    if touched := joined | {link.concept_id for link in links}:
        _follow_decisions(project, touched, renames, user)


def concepts_with_terms(termbase_id: int, language: str, texts: Iterable[str]) -> dict[str, set[int]]:
    """The concepts that have any of these terms, by the folded term."""
    found = defaultdict(set)
    rows = ConceptTerm.objects.filter(folded__in={fold_for_search(clean_line(text)) for text in texts})
    # A filter by termbase would tempt SQLite to walk all of it, instead of the index on `folded`.
    for termbase, concept_id, tag, text in rows.values_list("concept__termbase", "concept", "language", "text"):
        if termbase == termbase_id and same_language(tag, language):
            found[fold(text)].add(concept_id)
    return found


def _enter(project: Project, terms: list[Term], user: User | None) -> set[int]:
    """Link each term to the entries that hold one of its forms, or else to a new one. Returns those to follow up."""
    spellings = {term.pk: {term.text} for term in terms}
    for term_id, spelling in TermForm.objects.filter(term__in=spellings).values_list("term", "spelling"):
        spellings[term_id].add(spelling)
    known = concepts_with_terms(
        project.termbase_id, project.language, (text for texts in spellings.values() for text in texts)
    )
    homes = {
        term_id: {pk for text in texts for pk in known.get(fold(clean_line(text)), ())}
        for term_id, texts in spellings.items()
    }
    joined = set().union(*homes.values())
    new = [term for term in terms if not homes[term.pk]]
    entries = [
        Entry(
            [Designation(project.language, clean_line(term.text), part_of_speech=part)],
            by_model=term.origin == Origin.MODEL,
        )
        for term, part in zip(new, _parts_of_speech(project, new), strict=True)
    ]
    concepts = create_concepts(project.termbase_id, entries, Concept.Origin.REVIEW, user)
    homes |= {term.pk: {concept.pk} for term, concept in zip(new, concepts, strict=True)}
    insert(Acceptance(term_id=term.pk, concept_id=pk, text=term.text) for term in terms for pk in homes[term.pk])
    return joined | {concept.pk for term, concept in zip(new, concepts, strict=True) if term.grouped}


def _parts_of_speech(project: Project, terms: list[Term]) -> list[str]:
    """That of each term's head word, as the tagger saw it."""
    live = load_live(project) if terms else None
    if live is None or not len(live.run):
        return [""] * len(terms)
    table, corpus = live.run.table, live.run.corpus
    rows = live.run.rows_of_forms([term.text for term in terms])
    tags = corpus.tags[table["token"].to_numpy()[rows] + table["head"].to_numpy()[rows]]
    word_classes = [corpus.language.word_classes[tag] for tag in tags]
    return [_PARTS_OF_SPEECH.get(each, "") if row >= 0 else "" for row, each in zip(rows, word_classes, strict=True)]


def _follow_decisions(project: Project, ids: set[int], renames: dict[int, tuple[str, str]], user: User | None) -> None:
    """Only unapproved entries that came from the review follow it. One that a person has edited is never deleted."""
    concepts = Concept.objects.filter(Q(origin=Concept.Origin.REVIEW, status=DRAFT) | Q(status=UNACCEPTED), pk__in=ids)
    origins = defaultdict(set)
    for pk, origin in Acceptance.objects.filter(concept__in=ids).values_list("concept", "term__origin"):
        origins[pk].add(origin)
    edited = set(Revision.edits().filter(concept__in=ids).values_list("concept", flat=True))
    merged = defaultdict(list)
    grouped = Acceptance.objects.filter(concept__in=ids, term__grouped=True).order_by("term__forms")
    for pk, spelling in grouped.values_list("concept", "term__forms__spelling"):
        merged[pk].append(spelling or "")
    changes, abandoned = [], []
    for pk, before in load_entries(concepts).items():
        if not origins[pk] and pk not in edited:
            abandoned.append(pk)
            continue
        after = before.copy()
        after.status = DRAFT if origins[pk] else UNACCEPTED
        after.by_model = origins[pk] == {Origin.MODEL}
        if pk in renames:
            _rename(after, project.language, *map(clean_line, renames[pk]))
        if pk not in edited:
            after.terms[1:] = _acronyms(after.terms[0], merged[pk])
        if after != before:
            changes.append(Change(pk, before, after))
    Concept.objects.filter(pk__in=abandoned).delete()
    store_changes(changes, Revision.Action.REVIEW, user)


def _acronyms(term: Designation, spellings: list[str]) -> list[Designation]:
    """Those among the rows that a person has merged into the term's."""
    texts = dict.fromkeys(
        each for each in spellings if each.isupper() and " " not in each and len(each) * 2 < len(term.text)
    )
    return [Designation(term.language, text, ADMITTED, "acronym", term.part_of_speech) for text in texts]


def _rename(entry: Entry, language: str, former: str, text: str) -> None:
    terms = {term.text: term for term in entry.terms_in(language)}
    if former in terms and text not in terms:
        terms[former].text = text
