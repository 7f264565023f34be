from uuid import uuid4

import pytest
from django.urls import reverse

from review.candidates.listing import SORTS
from review.decisions.editing import rename
from review.decisions.recording import Subject, decide
from review.decisions.state import review_state
from review.live import load_live
from review.models.decisions import Origin, Status, Verdict
from review.models.projects import Project
from review.templatetags.columns import figure
from tests.support_projects import reloaded, upload


@pytest.fixture
def listed(owner_client, project):
    def candidates(**view):
        return owner_client.get(reverse("candidates:index", args=[project.pk]), view).context["candidates"]

    return candidates


@pytest.fixture
def step(owner_client, project):
    def post(name, view=None, **fields):
        url = reverse(f"candidates:{name}", args=[project.pk], query=view)
        return owner_client.post(url, {"batch": uuid4()} | fields, follow=True)

    return post


def terms(candidates):
    return {candidate["term"] for candidate in candidates}


def total(owner_client, project, **view):
    return owner_client.get(reverse("candidates:index", args=[project.pk]), view).context["page"].paginator.count


def test_the_list_starts_with_the_best_and_pages_on(listed):
    first, second = listed(), listed(page=2)
    scores = [candidate["score"] for candidate in first + second]
    assert scores == sorted(scores, reverse=True)
    assert len(terms(first + second)) == 100


def test_every_column_sorts_both_ways_with_undefined_values_last(listed):
    for key in set(SORTS) - {"term"}:
        for sign in ("", "-"):
            values = [(row | row["measures"])[key] for row in listed(sort=sign + key, text="wind")]
            defined = sorted((value for value in values if value is not None), reverse=bool(sign))
            assert values == defined + [None] * (len(values) - len(defined)), key


def test_filters_combine(listed, project):
    nacelle = project.documents.get(name="nacelle.txt")
    found = terms(listed(length=2, pattern="NN NN", min_count=3, max_count=3, document=nacelle.pk))
    assert "yaw drive" in found and not {"yaw brake", "blade tip", "gearbox"} & found


def test_search_finds_any_form_whatever_its_case_and_accents(listed, owner, project, run_jobs):
    upload(project, {"more.txt": "The façade panel is white."})
    run_jobs()
    rename(project, owner, Subject("gearbox"), "gear unit", batch=uuid4())
    assert "façade panel" in terms(listed(text="FACADE"))
    assert "yaw drive" in terms(listed(text="yaw drives"))
    assert terms(listed(text="gear unit")) == {"gear unit"}
    assert listed(text=".*") == []


def test_status_and_reviewer_filter_the_decided(listed, owner, teammate, project):
    decide(project, owner, [Subject("yaw drive")], Verdict.ACCEPT, batch=uuid4())
    decide(project, teammate, [Subject("example")], Verdict.REJECT, batch=uuid4())
    assert terms(listed(status="accepted")) == {"yaw drive"}
    assert terms(listed(reviewer="teammate")) == {"example"}


def test_a_senseless_filter_is_named_and_left_out(owner_client, project):
    response = owner_client.get(reverse("candidates:index", args=[project.pk]), {"length": "two", "sort": "x"})
    assert "Words: Enter a whole number." in response.text and response.context["candidates"]


def test_the_number_of_queries_does_not_grow_with_the_decisions(listed, step, project, django_assert_max_num_queries):
    step("decide", scope="ticked", verdict="accept", form=[row["term"] for row in listed()])
    with django_assert_max_num_queries(12):
        listed()


def test_a_whole_view_is_decided_in_one_step_with_one_undo(listed, step):
    shown, batch = terms(listed(text="yaw")), uuid4()
    step("decide", {"text": "yaw"}, scope="view", verdict="reject", expected=len(shown), batch=batch)
    assert terms(listed(status="rejected")) == shown
    step("undo", batch=batch)
    assert listed(status="rejected") == []


def test_a_view_that_has_changed_is_not_decided(listed, step):
    assert "nothing was decided" in step("decide", {"text": "yaw"}, scope="view", verdict="reject", expected=1).text
    assert listed(status="rejected") == []


@pytest.mark.parametrize(("scope", "view"), [("model", {}), ("view", {"predicted": "yes", "status": "open"})])
def test_what_the_model_accepts_is_its_own_and_never_trains_it(owner_client, owner, project, step, listed, scope, view):
    best, *_, twentieth = listed()[:20]
    Project.objects.filter(pk=project.pk).update(threshold=twentieth["score"])
    step("decide", scope="ticked", verdict="reject", form=best["term"])
    expected = total(owner_client, project, predicted="yes", status="open")
    step("decide", view, scope=scope, verdict="accept", expected=expected)
    project = reloaded(project, owner)
    state = review_state(project, load_live(project))
    assert (state.having(Status.ACCEPTED) & state.coming_from(Origin.MODEL)).sum() == expected >= 19
    assert (state.labels.terms, state.labels.non_terms) == (0, 1)


def test_a_curator_reopens_a_colleagues_verdict_and_a_reviewer_is_told_that_it_stands(
    listed, step, client, owner, teammate, project
):
    decide(project, teammate, [Subject("gearbox")], Verdict.REJECT, batch=uuid4())
    decide(project, owner, [Subject("hub")], Verdict.REJECT, batch=uuid4())
    step("decide", scope="ticked", verdict="clear", form="gearbox")
    client.force_login(teammate, "django.contrib.auth.backends.ModelBackend")
    assert "1 has another status" in step("decide", scope="ticked", verdict="clear", form="hub").text
    assert terms(listed(status="rejected")) == {"hub"}


def test_a_views_open_candidates_go_to_the_desk_in_its_order(listed, step):
    view = {"text": "yaw", "sort": "term"}
    step("decide", scope="ticked", verdict="accept", form="yaw drive")
    offers = step("review", view).context["config"]["list"]
    assert [offer["key"] for offer in offers] == [row["term"] for row in listed(**view) if row["term"] != "yaw drive"]


def test_an_undone_verdict_is_not_found_under_its_reviewer(listed, step, owner):
    batch = uuid4()
    step("decide", scope="ticked", verdict="accept", form="hub")
    step("decide", scope="ticked", verdict="accept", form="gearbox", batch=batch)
    step("undo", batch=batch)
    assert terms(listed(reviewer=owner.username)) == {"hub"}


def test_a_figure_has_fewer_decimals_as_it_grows_and_no_negative_zero():
    assert [figure(value) for value in (-0.001, -1.234, 12.34, 1234.4, None)] == ["0.00", "-1.23", "12.3", "1,234", "–"]
