import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests.desk.browsing import Desk, verdicts
from tests.support.servers import wait_until
from tests.support_projects import TEXTS

pytestmark = pytest.mark.browser

VERDICTS = {"a": "accept", "r": "reject"}


def test_two_hundred_quick_decisions_are_stored_once_though_the_server_dies_halfway(site, page):
    project_id = site.create_project("Quick", TEXTS)
    desk, made = Desk(page, project_id), []

    def decide(count):
        for key in ("ar" * count)[:count]:
            made.append((desk.decide(key), VERDICTS[key]))

    decide(100)
    expect(page.locator("#queue li").nth(15)).to_be_attached()
    site.kill()
    decide(10)
    expect(page.locator("#saving")).to_contain_text("unsaved")
    site.start()
    decide(90)
    desk.wait_until_saved()
    assert verdicts(site, project_id) == made
    assert len({text for text, _ in made}) == 200


def test_unsaved_decisions_outlive_a_reload_and_a_lost_answer_doubles_none(site, page):
    project_id = site.create_project("Reload", TEXTS)
    desk = Desk(page, project_id)
    page.route("**/save/", lambda route: route.abort())
    made = [(desk.decide(key), VERDICTS[key]) for key in "ara"]
    desk = Desk(page, project_id)
    expect(page.locator("#saving")).to_have_text("3 unsaved")
    assert not {desk.current, *desk.ahead} & {text for text, _ in made}
    with page.expect_event("requestfailed", lambda _: verdicts(site, project_id)):
        page.route("**/save/", lambda route: (route.fetch(), route.abort()), times=1)
    page.unroute_all()
    desk.wait_until_saved()
    assert verdicts(site, project_id) == made


def test_news_that_was_on_its_way_does_not_bring_back_an_undone_verdict(site, page):
    project_id, held = site.create_project("Late news", TEXTS), []
    page.route("**/pulse/*", lambda route: held.append(route))
    desk = Desk(page, project_id, "wind farm")

    def next_pulse():
        wait_until(lambda: page.wait_for_timeout(50) or held)
        return held.pop()

    late = next_pulse()
    desk.press("a")
    desk.wait_until_saved()
    answer = late.fetch()
    assert answer.json()["changes"]["wind farm"]["status"] == "accepted"
    desk.press("z")
    desk.wait_until_saved()
    late.fulfill(response=answer)
    next_pulse()
    assert desk.current == "wind farm"
    assert "Accepted" not in desk.badges.text_content()


def test_decisions_made_after_the_login_expired_are_sent_after_the_next_login(site, open_page):
    project_id = site.create_project("Expiry", TEXTS)
    page = open_page(site.add_member(project_id, "expiring", 2))
    desk = Desk(page, project_id)
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    made = [(desk.decide(key), VERDICTS[key]) for key in "ar"]
    page.get_by_role("link", name="Log in again").click()
    assert verdicts(site, project_id) == []
    page.get_by_label("Username").fill("expiring")
    page.get_by_label("Password").fill(site.password)
    desk.press("Enter")
    desk.wait_until_saved()
    assert verdicts(site, project_id) == made


def test_the_next_candidates_come_whole_from_a_server_that_never_answers(site, page):
    project_id = site.create_project("Stalled", TEXTS)
    with page.expect_response("**/cards/*") as cards:
        desk = Desk(page, project_id)
    cards.value.finished()
    page.route("**/desk/**", lambda route: None)
    for _ in range(10):
        desk.press("r")
        expect(desk.lines.first).to_be_visible()
        expect(page.locator("#figures")).to_contain_text("Score")
    expect(page.locator("#saving")).to_have_text("10 unsaved")


def test_two_tabs_agree(site, page):
    project_id = site.create_project("Tabs", TEXTS)
    first, second = Desk(page, project_id), Desk(page.context.new_page(), project_id)
    made = [(first.decide(key), VERDICTS[key]) for key in "ar"]
    expect(second.badges).to_have_text("Accepted")
    assert second.current == made[0][0]
    second.press("s")
    expect(second.term).not_to_have_text(made[1][0])
    first.wait_until_saved()
    assert verdicts(site, project_id) == made
    first.press("z", "z")
    first.wait_until_saved()
    expect(second.page.locator("#queue .mark.accepted")).to_have_count(0)
