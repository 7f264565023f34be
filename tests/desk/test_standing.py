from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st

from review.decisions.standing import Verdicts
from review.models.decisions import Decision, Origin, Verdict

START = datetime(2026, 1, 1, tzinfo=UTC)


def history(*steps):
    """Each step is "author verdict" or "author verdict origin"."""
    return [
        Decision(author=author, verdict=verdict, origin=origin, batch=uuid4(), time=START + timedelta(seconds=second))
        for second, (author, verdict, origin, *_) in enumerate([*step.split(), "reviewer"] for step in steps)
    ]


@pytest.mark.parametrize(
    ("steps", "status", "origin"),
    [
        (["one accept", "one reject"], "rejected", "reviewer"),
        (["one accept", "two accept"], "accepted", "reviewer"),
        (["one accept", "two reject"], "disputed", "reviewer"),
        (["one accept", "two reject", "two accept"], "accepted", "reviewer"),
        (["one accept", "two unsure"], "accepted", "reviewer"),
        (["one accept", "two reject", "two clear"], "accepted", "reviewer"),
        (["one accept", "two reject", "boss reject ruling", "one accept", "one clear"], "rejected", "ruling"),
        (["one accept", "boss reject ruling", "boss clear ruling"], "open", ""),
        (["one reject", "boss accept import"], "rejected", "reviewer"),
        (["one unsure", "boss accept import"], "accepted", "import"),
        (["boss accept import", "one unsure"], "unsure", "reviewer"),
        (["boss accept import", "boss reject model"], "accepted", "import"),
        (["boss accept model", "one clear"], "open", ""),
    ],
)
def test_a_term_stands_as_its_weightiest_verdicts_say(steps, status, origin):
    assert Verdicts.of(history(*steps)).standing()[:2] == (status, origin)


STEPS = st.tuples(*map(st.sampled_from, (["one", "two"], Verdict.values, Origin.values))).map(" ".join)


@given(st.lists(STEPS, min_size=1, max_size=8), st.data())
def test_an_undone_step_might_never_have_happened(steps, data):
    decisions = history(*steps)
    undone = decisions[data.draw(st.integers(0, len(decisions) - 1))]
    without = [decision for decision in decisions if decision is not undone]
    undoing = Decision(batch=uuid4(), undoes=undone.batch)
    assert Verdicts.of([*decisions, undoing]).standing() == Verdicts.of(without).standing()
