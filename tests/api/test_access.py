import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from review.api.root import api as definition
from review.models.projects import Membership, Role
from review.models.tokens import ApiToken
from tests.api.conftest import Caller

NEEDED_ROLES = {
    Role.REVIEWER: {"put_decision", "undo_decision"},
    Role.CURATOR: {
        *("upload_documents", "remove_document", "cancel_job", "retry_job"),
        *("import_terms", "list_imports", "show_import", "undo_import"),
    },
    Role.OWNER: {"change_settings", "delete_project", "download_archive", "retrain"},
}


def call_every_route(caller, project):
    """The status of a well-formed call to each route of a project, by the route's name."""
    statuses = {}
    for template, methods in definition.get_openapi_schema()["paths"].items():
        path = template.removeprefix("/api/v1/").replace("{dashboard}", "corpus")
        if "{project_id}" not in path:
            continue
        path = re.sub(r"\{\w+\}", "999999", path.replace("{project_id}", str(project.pk)))
        for method, operation in methods.items():
            name = operation["summary"].lower().replace(" ", "_")
            if "multipart/form-data" in operation.get("requestBody", {}).get("content", {}):
                files = {field: SimpleUploadedFile("a.txt", b"hub") for field in ("file", "files")}
                statuses[name] = caller.upload(path, **files).status_code
            else:
                statuses[name] = caller.send(method, path, term="hub", terms=["hub"], verdict="accept").status_code
    return statuses


@pytest.mark.parametrize("role", [Role.VIEWER, Role.REVIEWER, Role.CURATOR])
def test_each_route_needs_the_role_that_its_page_needs(project, teammate, role):
    Membership.objects.filter(user=teammate).update(role=role)
    statuses = call_every_route(Caller(teammate), project)
    refused = {name for name, status in statuses.items() if status == 403}
    assert refused == {name for needed, names in NEEDED_ROLES.items() if needed > role for name in names}
    assert 422 not in statuses.values()


def test_an_outsider_learns_nothing_of_a_project(empty_project, outsider):
    caller = Caller(outsider)
    assert set(call_every_route(caller, empty_project).values()) == {404}
    assert caller.get("projects") == {"count": 0, "items": []}


def test_a_login_does_not_stand_in_for_a_token(empty_project, owner_client, api):
    api.client = owner_client
    assert set(call_every_route(api, empty_project).values()) == {401}


def test_a_token_is_shown_once_stored_hashed_and_works_until_revoked(owner_client, client):
    page = owner_client.post("/tokens/", {"name": "Nightly upload"})
    secret = page.context["secret"]
    assert "no-store" in page["Cache-Control"]
    assert secret not in owner_client.get("/tokens/").text
    assert secret[-20:] not in str(list(ApiToken.objects.values()))

    def status():
        return client.get("/api/v1/projects", headers={"Authorization": f"Bearer {secret}"}).status_code

    assert status() == 200
    token = ApiToken.objects.get()
    assert token.used_at
    owner_client.post(f"/tokens/{token.pk}/revoke/")
    assert status() == 401


def test_nobody_revokes_another_users_token(owner_client, outsider):
    Caller(outsider)
    assert owner_client.post(f"/tokens/{ApiToken.objects.get().pk}/revoke/").status_code == 404


def test_a_deactivated_account_loses_its_tokens(api, owner):
    owner.is_active = False
    owner.save()
    assert api.send("get", "projects").status_code == 401


def test_the_reference_is_behind_the_login(api, client):
    assert client.get("/api/v1/docs").url.startswith("/login/")
    assert client.get("/api/v1/openapi.json").status_code == 401
    assert api.get("openapi.json")["info"]["title"] == "Termsite API"
