import pytest
from playwright.sync_api import expect

from review.models.projects import Role
from tests.desk.browsing import Desk, statuses
from tests.support_projects import TEXTS

pytestmark = pytest.mark.browser


def test_two_reviewers_disagree_a_curator_rules_and_the_ruling_stands(site, open_page):
    project_id = site.create_project("Team", TEXTS)
    site.sql(f"UPDATE review_project SET overlap_share = 1 WHERE id = {project_id}")
    roles = {"first": Role.REVIEWER, "second": Role.REVIEWER, "curator": Role.CURATOR}
    pages = {name: open_page(site.add_member(project_id, f"team-{name}", role)) for name, role in roles.items()}

    first = Desk(pages["first"], project_id, ["blade tip", "yaw drive"])
    first.press("a", "a")
    first.wait_until_saved()
    second = Desk(pages["second"], project_id)
    second.press("h")
    for _ in range(2):
        expect(second.badges).to_have_text("Second opinion")
        expect(second.panel).to_contain_text("hidden")
        expect(second.page.locator("#figures")).to_be_empty()
        expect(second.page.locator("#queue [aria-current] .mark")).to_have_class("mark open")
        second.press("r" if second.current == "blade tip" else "a")
    second.wait_until_saved()
    assert statuses(site, project_id) == {"blade tip": "disputed", "yaw drive": "accepted"}

    team = pages["curator"]
    team.goto(f"/projects/{project_id}/team/")
    expect(team.get_by_role("region", name="Disputes").get_by_role("rowheader")).to_have_text(["blade tip"])
    expect(team.get_by_role("row", name="team-first · team-second")).to_contain_text("2 1 0.00", use_inner_text=True)
    team.get_by_role("link", name="Rule at the desk").click()
    expect(team.get_by_text("You rule")).to_be_visible()
    expect(team.locator("#remark")).to_have_text("team-first: Accepted; team-second: Rejected")
    team.keyboard.press("a")
    expect(team.locator("#saving")).to_have_attribute("data-unsaved", "0")

    first = Desk(pages["first"], project_id)
    assert not {first.current, *first.ahead} & {second.current, *second.ahead, "blade tip"}
    second.find("blade tip")
    expect(second.badges).to_have_text("Accepted · Ruling")
    second.press("r")
    second.wait_until_saved()
    assert statuses(site, project_id) == {"blade tip": "accepted", "yaw drive": "accepted"}


def test_a_viewer_can_look_but_not_decide(site, open_page):
    project_id = site.create_project("Viewed", TEXTS)
    desk = Desk(open_page(site.add_member(project_id, "onlooker", Role.VIEWER)), project_id)
    shown = desk.decide("a")
    assert desk.decide("s") == shown != desk.current
    expect(desk.page.get_by_role("button", name="Accept")).to_have_count(0)
    assert statuses(site, project_id) == {}
