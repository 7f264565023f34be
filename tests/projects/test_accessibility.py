import re
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from django.urls import resolve
from playwright.sync_api import expect

from tests.desk.browsing import Desk
from tests.support_pages import accessibility_faults
from tests.support_projects import TEXTS

pytestmark = pytest.mark.browser

# Django's admin and the API's reference are other people's pages.
FOREIGN = ("/admin/", "/api/", "/static/")


def walk(page, site, project_id):
    """Opens one page of each kind that links lead to from the project, and yields its view's name."""
    waiting, seen = [f"/projects/{project_id}/"], set()
    while waiting:
        path = waiting.pop(0)
        view = resolve(path)
        if view.view_name in seen or view.kwargs.get("project_id", project_id) != project_id:
            continue
        seen.add(view.view_name)
        answer = site.admin.get(path)
        assert answer.ok, path
        if "Content-Disposition" not in answer.headers:
            page.goto(path)
            yield view.view_name
            links = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
            paths = [urlsplit(link).path for link in links if link.startswith(site.url)]
            waiting += [path for path in paths if not path.startswith(FOREIGN)]


def test_every_page_of_a_project_in_use_is_accessible(site, page):
    project_id = site.create_project("In use", TEXTS | {"empty.txt": ""})
    terms = ["yaw drive", "wind farm", "blade tip", "pitch angle", "main shaft", "gearbox"]
    others = ["next section", "example", "thing", "people", "chapter", "summary"]
    for verdict, forms in {"accept": terms, "reject": others, "unsure": ["wind"]}.items():
        step = {"scope": "ticked", "form": forms, "verdict": verdict, "batch": uuid4()}
        site.admin.post(f"/projects/{project_id}/candidates/decide/", data=step)
    site.wait_for_jobs()
    faults, visited = [], set()
    for view in walk(page, site, project_id):
        visited.add(view)
        faults += accessibility_faults(page)
    assert not faults
    assert {"projects:delete", "termbase:split", "dashboards:progress", "accounts:users", "tokens:index"} <= visited


def test_empty_states_and_the_ways_in_are_accessible(site, page, open_page):
    project_id = site.create_project("Empty")
    invitations = site.admin.post(f"/projects/{project_id}/members/invitations/", data={"role": 1})
    own = [f"/projects/{project_id}/{tab}" for tab in ("", "desk/", "termbase/", "dashboards/", "nowhere/")]
    faults = []
    for window, paths in [(page, own), (open_page(), ["/login/", re.findall(r"/join/[\w-]+/", invitations.text)[-1]])]:
        for path in paths:
            window.goto(path)
            faults += accessibility_faults(window)
    assert not faults


def test_the_desk_needs_no_scrolling_and_its_dialogs_and_panels_are_accessible(site, page):
    desk = Desk(page, site.create_project("Dialogs", TEXTS), "wind farm")
    assert page.evaluate("() => [document.body.scrollWidth, document.body.scrollHeight]") == [1280, 720]
    desk.press("d")
    desk.wait_until_saved()
    faults = []
    for key, text in {"t": "Open the entry", "i": "Tag pattern", "h": "Accepted"}.items():
        desk.press(key)
        expect(desk.panel).to_contain_text(text)
        faults += accessibility_faults(page)
    for key in "?vw/nxq":
        desk.press(key)
        expect(page.get_by_role("dialog")).to_be_visible()
        faults += accessibility_faults(page)
        desk.press("Escape")
    assert not faults
