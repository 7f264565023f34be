"""Fixtures for real servers, real sites and a real browser."""

import os

import pytest
from django.conf import settings

from tests.support.programs import require
from tests.support.servers import Postgres, Redis
from tests.support.site import Site

CHROMIUM_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@pytest.fixture(scope="session")
def postgres():
    server = Postgres()
    yield server
    server.remove()


@pytest.fixture(scope="session")
def redis():
    server = Redis()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if "postgresql" in settings.DATABASES["default"]["ENGINE"]:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture(scope="session")
def site_variables(request):
    """A function from a deployment's name to the environment of a new site on it."""

    def variables(deployment):
        servers = {"DATABASE_URL": "postgres", "REDIS_URL": "redis"} if deployment == "team" else {}
        return {name: request.getfixturevalue(server).new_database() for name, server in servers.items()}

    return variables


@pytest.fixture(scope="session")
def running_sites(request, tmp_path_factory, site_variables):
    """A function from a deployment's name to its site. Each is started when first asked for, then shared."""
    sites = {}

    def running_site(deployment):
        if deployment not in sites:
            sites[deployment] = Site(tmp_path_factory.mktemp(deployment), **site_variables(deployment))
            request.addfinalizer(sites[deployment].stop)
        return sites[deployment].start()

    return running_site


@pytest.fixture
def site(request, running_sites):
    """The embedded site, or each in turn under `both_deployments`. Tests share it, so each makes its own project."""
    running = running_sites(getattr(request, "param", "embedded"))
    logged_before = len(running.log)
    yield running
    print(running.log[logged_before:])


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    # Playwright's event loop runs in this thread, which Django would take for asynchronous code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    chromium = require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)


@pytest.fixture
def open_page(browser, site):
    """A function that opens a window with a visitor's login. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_as(visitor=None):
        context = browser.new_context(base_url=site.url, viewport={"width": 1280, "height": 720}, locale="en-GB")
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("weberror", lambda event: faults.append(event.error))
        context.on("console", note_blocked)
        cookies = visitor.cookies if visitor else []
        context.add_cookies([{"name": cookie.name, "value": cookie.value, "url": site.url} for cookie in cookies])
        return context.new_page()

    yield open_as
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(open_page, site):
    """A Chromium page, logged in as the admin, which takes paths: `page.goto("/")`."""
    return open_page(site.admin)
