from uuid import uuid4

import numpy as np

from review.bulk import insert
from review.models.decisions import Decision, Term, Verdict


def test_records_get_their_own_ids_across_statements(empty_project):
    terms = insert(Term(project=empty_project, text=f"100%s {number}") for number in range(4000))
    assert dict(Term.objects.values_list("pk", "text")) == {term.pk: term.text for term in terms}


def test_values_of_every_kind_come_back_and_a_link_may_precede_its_row(empty_project):
    term = Term(project=empty_project, text="hub")
    values = {"verdict": Verdict.ACCEPT, "batch": uuid4(), "correction": {"kind": "é"}, "drawn": np.float32(0.5)}
    made = [
        Decision(project=empty_project, term=term, **values),
        Decision(project=empty_project, term=term, batch=uuid4()),
    ]
    insert([term])
    insert(made)
    assert term.decisions.values(*values, "time").get(pk=made[0].pk) == values | {"time": made[0].time}
    assert term.decisions.get(correction__isnull=True) == made[1]
