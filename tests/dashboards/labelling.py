"""Model-labelled terms and non-terms of the small test corpus."""

from uuid import uuid4

from review.decisions.recording import decide
from review.decisions.subjects import Subject

TERMS = [
    *("wind turbine", "rotor blade", "pitch angle", "blade tip", "leading edge", "nacelle", "gearbox", "main shaft"),
    *("induction generator", "yaw drive", "yaw brake", "wind farm", "wind speed", "capacity factor", "anemometer"),
]
NON_TERMS = [
    *("part", "section", "way", "storm", "example", "group", "year", "people", "result", "hill", "row", "thing"),
    *("owner", "chapter", "summary", "work", "good result", "short summary"),
]


def label(project, user, terms=(), non_terms=(), **details):
    for texts, verdict in ((terms, "accept"), (non_terms, "reject")):
        decide(project, user, [Subject(text) for text in texts], verdict, batch=uuid4(), **details)
