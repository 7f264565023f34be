"""How far a project's reviewers agree, on the terms that several of them have accepted or rejected."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from django.db.models import Count

from review.decisions.ledger import histories
from review.decisions.standing import Verdicts
from review.models.decisions import Decision, Origin, Verdict
from review.models.projects import Project

SURE = (Verdict.ACCEPT, Verdict.REJECT)

Votes = Mapping[str, str]


class Pair(NamedTuple):
    first: str
    second: str
    shared: int
    agreed: int
    kappa: float | None


class Agreement(NamedTuple):
    """Krippendorff's α, and Cohen's κ for each pair. Either is None where all its verdicts are the same one."""

    shared: int
    agreed: int
    alpha: float | None
    pairs: list[Pair]


def project_agreement(project: Project) -> Agreement:
    """Rests on each reviewer's latest verdict. Rulings, imports and "unsure" take no part."""
    votes = Decision.objects.filter(project=project, origin=Origin.REVIEWER, verdict__in=SURE)
    shared = votes.values("term").annotate(authors=Count("author", distinct=True)).filter(authors__gt=1)
    pasts = histories(project.terms.filter(pk__in=shared.values("term")))
    reviewers = [Verdicts.of(history).reviewers for history in pasts.values()]
    return measure_agreement(
        [{author: vote.verdict for author, vote in latest.items() if vote.verdict in SURE} for latest in reviewers]
    )


def measure_agreement(terms: Sequence[Votes]) -> Agreement:
    """Each term is given as its verdicts by reviewer."""
    terms = [votes for votes in terms if len(votes) > 1]
    by_pair: defaultdict[tuple[str, str], list[Votes]] = defaultdict(list)
    for votes in terms:
        for first, second in combinations(sorted(votes), 2):
            by_pair[first, second].append({first: votes[first], second: votes[second]})
    pairs = [
        Pair(*names, len(shared), _count_agreed(shared), _coefficient("kappa", shared))
        for names, shared in sorted(by_pair.items())
    ]
    return Agreement(len(terms), _count_agreed(terms), _coefficient("alpha", terms), pairs)


def _count_agreed(terms: Sequence[Votes]) -> int:
    return sum(len(set(votes.values())) == 1 for votes in terms)


def _coefficient(name: str, terms: Sequence[Votes]) -> float | None:
    if len({verdict for votes in terms for verdict in votes.values()}) < 2:
        return None
    from nltk.metrics.agreement import AnnotationTask

    task = AnnotationTask(
        (author, item, verdict) for item, votes in enumerate(terms) for author, verdict in votes.items()
    )
    return float(getattr(task, name)())
