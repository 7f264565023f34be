"""Turns a list's terms into decisions, which take them out of the queue and train the ranker."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from extraction.candidates.forms import fold
from review.decisions.ledger import in_turns
from review.decisions.recording import Subject, decide
from review.decisions.state import review_state, subjects_of_rows
from review.exchange.entry import UNACCEPTED, Entry
from review.live import load_live
from review.models.decisions import Decision, Origin, Status, TermForm, Verdict
from review.models.projects import Project
from review.models.termbase import TermImport
from review.pipeline.requests import request_extraction, request_training


def label_terms(term_import: TermImport, entries: Sequence[Entry], report: Callable[[float], None]) -> dict[str, int]:
    """Returns how many terms were `labelled`, and for how many a reviewer's other decision stands (`overruled`)."""
    project = term_import.project
    verdict = Verdict.ACCEPT if term_import.as_terms else Verdict.REJECT
    labelled = overruled = 0
    # What a model accepted in another project is no more a label here than it was there.
    for origin, by_model in ((Origin.MODEL, True), (Origin.IMPORT, False)):
        chosen = [entry for entry in entries if entry.by_model == by_model and entry.status != UNACCEPTED]
        texts = [term.text for entry in chosen for term in entry.terms_in(project.language) if fold(term.text)]
        subjects = _unlabelled(project, _subjects(project, texts), verdict, origin) if texts else []
        for chunk in in_turns(subjects):
            report(min(labelled / len(subjects), 1))
            terms = decide(project, term_import.user, chunk, verdict, batch=term_import.batch, origin=origin)
            wanted = Status.ACCEPTED if term_import.as_terms else Status.REJECTED
            labelled += len(terms)
            overruled += sum(term.status != wanted for term in terms)
    if labelled:
        _follow_up(project, [term.text for entry in entries for term in entry.terms_in(project.language)])
    return {"labelled": labelled, "overruled": overruled}


def _subjects(project: Project, texts: list[str]) -> list[Subject]:
    """One subject for all the texts that match one candidate, with its forms and theirs."""
    texts = list({fold(text): text for text in reversed(texts)}.values())[::-1]
    live = load_live(project)
    if live is None:
        return [Subject(text, [text]) for text in texts]
    by_row = defaultdict(list)
    for text, row in zip(texts, live.run.match(texts).tolist(), strict=True):
        by_row[row].append(text)
    absent = [Subject(text, [text]) for text in by_row.pop(-1, [])]
    candidates = subjects_of_rows(live.run, review_state(project, live), list(by_row))
    pairs = zip(candidates, by_row.values(), strict=True)
    return [Subject(candidate.text, [*candidate.forms, *listed]) for candidate, listed in pairs] + absent


def _unlabelled(project: Project, subjects: list[Subject], verdict: str, origin: str) -> list[Subject]:
    """Leaves out those to which an earlier list, not undone, gave the same verdict."""
    decisions = Decision.objects.filter(project=project)
    standing = decisions.filter(origin=origin).exclude(batch__in=decisions.exclude(undoes=None).values("undoes"))
    verdicts = dict(standing.order_by("pk").values_list("term", "verdict"))
    forms = TermForm.objects.filter(project=project).values_list("folded", "term")
    done = {folded for folded, term_id in forms if verdicts.get(term_id) == verdict}
    return [subject for subject in subjects if done.isdisjoint(subject.spellings())]


def _follow_up(project: Project, texts: list[str]) -> None:
    """A listed term that is no candidate may still be in the corpus: the next extraction gives it a row."""
    project.refresh_from_db(fields=["ranking"])
    live = load_live(project)
    if live:
        request_training(project, force=True)
    if project.documents.exists() and (live is None or (live.run.match(texts) < 0).any()):
        request_extraction(project)
