"""What must hold on every route, whoever adds it: pages, fragments, downloads and the API."""

import itertools
import re
from uuid import uuid4

import pytest
from django.apps import apps
from django.test import Client
from django.urls import URLResolver, get_resolver

from review.decisions.recording import decide
from review.decisions.subjects import Subject
from review.models.accounts import Invitation
from review.models.projects import Membership, Project, Role
from review.models.tokens import ApiToken
from review.projects.lifecycle import create_project
from tests.platform.test_accounts import client_of

METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"]
PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>")
ABSENT_ID = 987654321
SECRET_NAME = "Confidential merger"
SECRET_TERM = "yaw brake"
OPEN_ROUTES = {
    "login/",
    "admin/login/",
    "api/v1/",
    "language/",
    "health",
    "setup/<token>/",
    "join/<token>/",
    "reset/<uidb64>/<token>/",
}


def list_routes(patterns, prefix=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield prefix + str(pattern.pattern)
        elif pattern.app_name != "admin":
            yield from list_routes(pattern.url_patterns, prefix + str(pattern.pattern))


ROUTES = [*dict.fromkeys(list_routes(get_resolver().url_patterns)), "admin/", "admin/review/project/"]
PROJECT_ROUTES = [route for route in ROUTES if "project_id>" in route]


def path_of(route, project_id, other_id=1):
    def value(match):
        converter, name = match.groups()
        if name == "project_id":
            return str(project_id)
        if converter == "uuid":
            return str(uuid4())
        return str(other_id) if converter == "int" or name.endswith("_id") else "csv"

    return "/" + PARAMETER.sub(value, route)


def ask(client, method, path):
    return client.generic(method, path, "" if method == "GET" else "{}", "application/json")


def content_of(response):
    return b"".join(response.streaming_content) if response.streaming else response.content


def appearance(response, project_id):
    """All that a visitor can see of an answer, but for what changes with every request or repeats the question."""
    text = content_of(response).decode(errors="replace") + response.get("Location", "")
    return response.status_code, re.sub(rf"[A-Za-z0-9]{{64}}|(?<=/){project_id}(?=/)", "", text)


def stored_rows():
    models = [model for model in apps.get_app_config("review").get_models() if model is not ApiToken]
    return {model.__name__: list(model.objects.order_by("pk").values()) for model in models}


def ids_for(route, rows):
    """Ids of stored rows for the route's other parameters: of the model that one names, else of every model."""
    names = {name.removesuffix("_id").capitalize() for _, name in PARAMETER.findall(route) if name.endswith("_id")}
    names.discard("Project")
    tables = [rows[name] for name in names] if names <= rows.keys() else rows.values()
    return {table[0]["id"] for table in tables if table and isinstance(table[0].get("id"), int)} or {1}


def full_client_of(user):
    """Logged in for the pages, and with a token for the API."""
    client = client_of(user)
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {ApiToken.issue(user, 'tests')}"
    return client


@pytest.fixture
def secret(project, owner):
    """A project with a row in most tables."""
    decide(project, owner, [Subject(SECRET_TERM, [SECRET_TERM])], "accept", batch=uuid4())
    Invitation.objects.create(project=project, sender=owner)
    Project.objects.filter(pk=project.pk).update(name=SECRET_NAME)
    return project


def test_the_table_is_walked_whole():
    assert {"", "projects/<int:project_id>/members/", *OPEN_ROUTES} <= set(ROUTES)
    assert len(PROJECT_ROUTES) > 30


def test_every_route_needs_a_login(empty_project):
    def is_refused(response):
        return response.status_code in (401, 405) or "login/?next=" in response.get("Location", "")

    served = [
        (method, route)
        for route, method in itertools.product(ROUTES, METHODS)
        if route not in OPEN_ROUTES and not is_refused(ask(Client(), method, path_of(route, empty_project.pk)))
    ]
    assert served == []


def test_a_non_member_gets_the_same_answer_as_for_a_project_that_does_not_exist(secret, outsider):
    client, before = full_client_of(outsider), stored_rows()
    telling = []
    for route, method in itertools.product(PROJECT_ROUTES, METHODS):
        real, absent = (appearance(ask(client, method, path_of(route, pk)), pk) for pk in (secret.pk, ABSENT_ID))
        if real != absent or real[0] not in (400, 404, 405, 422):
            telling.append((method, route, real[0], absent[0]))
    assert telling == []
    assert stored_rows() == before


def test_no_route_reaches_another_projects_rows_through_their_ids(secret, outsider):
    before = stored_rows()
    own = create_project(outsider, "Mine", "en")
    client = full_client_of(outsider)
    leaks = []
    routes = [route for route in ROUTES if route != "logout/" and not route.endswith("project_id>/delete/")]
    for route in routes:
        methods = METHODS if "_id>" in route.replace("project_id>", "") else ["GET"]
        for other_id, method in itertools.product(ids_for(route, before), methods):
            content = content_of(ask(client, method, path_of(route, own.pk, other_id)))
            if any(text.encode() in content for text in (SECRET_NAME, SECRET_TERM, "nacelle.txt")):
                leaks.append((method, route))
    assert leaks == []
    after = stored_rows()
    assert [name for name, rows in before.items() if any(row not in after[name] for row in rows)] == []


def test_a_viewer_is_refused_every_change(secret, outsider):
    Membership.objects.create(project=secret, user=outsider, role=Role.VIEWER)
    client, before = full_client_of(outsider), stored_rows()
    for route, method in itertools.product(PROJECT_ROUTES, METHODS[1:]):
        for other_id in ids_for(route, before):
            ask(client, method, path_of(route, secret.pk, other_id))
    assert stored_rows() == before


@pytest.mark.parametrize("state", ["empty_project", "secret"])
def test_no_route_answers_an_empty_request_with_a_server_error(request, owner, state):
    project = request.getfixturevalue(state)
    client, rows = full_client_of(owner), stored_rows()
    client.raise_request_exception = False
    routes = [route for route in PROJECT_ROUTES if not route.endswith("project_id>/delete/")]
    failing = {
        (method, route)
        for method, route in itertools.product(["GET", "POST"], routes)
        for other_id in ids_for(route, rows)
        if ask(client, method, path_of(route, project.pk, other_id)).status_code >= 500
    }
    assert failing == set()
