import re
from datetime import timedelta

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.utils import timezone

from review.accounts.first_admin import first_admin_path
from review.models.accounts import Invitation
from review.models.projects import Membership, Role
from tests.support_projects import PASSWORD

NEW_PASSWORD = "a quite different phrase"
pytestmark = pytest.mark.django_db


def sign_up(link, username, password=NEW_PASSWORD):
    client = Client()
    return client, client.post(link, {"username": username, "password1": password, "password2": password})


def log_in(username, password=PASSWORD, address="127.0.0.1"):
    return Client().post("/login/", {"username": username, "password": password}, REMOTE_ADDR=address).status_code


def client_of(user):
    client = Client()
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


def invite(client, project, role):
    page = client.post(f"/projects/{project.pk}/members/invitations/", {"role": role}, follow=True)
    return re.findall(r"/join/[\w-]+/", page.text)[-1]


def roles(project):
    return dict(project.memberships.values_list("user__username", "role"))


@pytest.fixture
def admin():
    return User.objects.create_superuser("admin", password=PASSWORD)


def test_the_first_admins_link_works_once():
    link = first_admin_path()
    client, _ = sign_up(link, "ana")
    assert get_user(client).is_superuser
    assert sign_up(link, "mallory")[1].status_code == 404
    assert first_admin_path() is None
    assert User.objects.count() == 1


def test_a_mistyped_link_or_a_weak_password_makes_no_admin():
    link = first_admin_path()
    assert sign_up(link[:-3] + "/", "ana")[1].status_code == 404
    assert "too common" in sign_up(link, "ana", "password")[1].text
    assert not User.objects.exists()


def test_the_login_page_says_where_the_first_account_comes_from_but_not_the_link(client):
    page = client.get("/login/").text
    assert "one-time link" in page
    assert "/setup/" not in page


def test_a_username_may_be_typed_in_any_case_and_is_taken_in_all(owner_client, empty_project):
    User.objects.create_user("Álvaro", password=PASSWORD)
    assert [log_in(typed) for typed in ("Owner", "álvaro", "A\u0301LVARO ")] == [302] * 3
    assert "already exists" in sign_up(invite(owner_client, empty_project, Role.VIEWER), "álvaro")[1].text


def test_failed_logins_lock_out_one_name_from_one_address(owner, outsider):
    answers = [log_in(name, "a guess") for name in ("owner", "Owner", "OWNER", "owner", "oWner")]
    assert answers == [200, 200, 200, 200, 429]
    assert log_in("owner") == 429
    assert log_in("owner", address="127.0.0.2") == 302
    assert log_in("outsider") == 302


def test_a_lockout_ends_by_itself(owner):
    from axes.models import AccessAttempt

    for _ in range(5):
        log_in("owner", "a guess")
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert log_in("owner") == 302


def test_a_password_change_keeps_this_session_and_ends_the_others(owner):
    here, elsewhere = client_of(owner), client_of(owner)
    here.post("/password/", {"old_password": PASSWORD, "new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
    assert (here.get("/").status_code, elsewhere.get("/").status_code) == (200, 302)
    assert (log_in("owner"), log_in("owner", NEW_PASSWORD)) == (200, 302)


def test_an_admins_reset_link_works_once_and_lifts_a_lockout(admin, owner):
    for _ in range(5):
        log_in("owner", "a guess")
    link = re.search(r"/reset/[\w-]+/[\w-]+/", client_of(admin).post(f"/users/{owner.pk}/reset/").text)[0]
    client = Client()
    client.post(client.get(link).url, {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD})
    assert log_in("owner", NEW_PASSWORD) == 302
    assert Client().get(link).status_code == 404


def test_only_an_admin_manages_accounts(owner_client, outsider):
    assert owner_client.get("/users/").status_code == 403
    for path in (f"/users/{outsider.pk}/", f"/users/{outsider.pk}/reset/", "/users/invitations/"):
        assert owner_client.post(path, {"change": "promote"}).status_code == 403


def test_a_deactivated_user_is_logged_out_and_an_admin_cannot_shut_themselves_out(admin, owner, owner_client):
    for account in (owner, admin):
        client_of(admin).post(f"/users/{account.pk}/", {"change": "deactivate"})
    assert owner_client.get("/").status_code == 302
    assert (log_in("owner"), log_in("admin")) == (200, 302)


def test_an_invitation_makes_one_account_with_its_role(owner_client, empty_project):
    link = invite(owner_client, empty_project, Role.CURATOR)
    assert "already exists" in sign_up(link, "OWNER")[1].text
    client, answer = sign_up(link, "carla")
    assert client.get(answer.url).status_code == 200
    assert sign_up(link, "mallory")[1].status_code == 404
    assert roles(empty_project) == {"owner": Role.OWNER, "carla": Role.CURATOR}
    assert not get_user(client).is_staff


def test_an_invitation_serves_an_existing_account_and_never_lowers_a_role(owner_client, empty_project, outsider):
    link = invite(owner_client, empty_project, Role.VIEWER)
    assert client_of(outsider).get(link).status_code == 200
    assert "outsider" not in roles(empty_project)
    client_of(outsider).post(link)
    owner_client.post(invite(owner_client, empty_project, Role.VIEWER))
    assert roles(empty_project) == {"owner": Role.OWNER, "outsider": Role.VIEWER}


def test_an_admins_invitation_gives_an_account_and_no_project(admin, empty_project):
    link = re.search(r"/join/[\w-]+/", client_of(admin).post("/users/invitations/", follow=True).text)[0]
    client, _ = sign_up(link, "carla")
    assert client.get("/").status_code == 200
    assert client.get(empty_project.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("cause", ["expired", "revoked", "sender demoted", "sender deactivated"])
def test_an_invitation_lapses(owner_client, empty_project, outsider, cause):
    link = invite(owner_client, empty_project, Role.OWNER)
    Membership.objects.create(project=empty_project, user=outsider, role=Role.OWNER)
    match cause:
        case "expired":
            Invitation.objects.update(expires=timezone.now())
        case "revoked":
            owner_client.post(f"/projects/{empty_project.pk}/members/invitations/{Invitation.objects.get().pk}/")
        case "sender demoted":
            Membership.objects.filter(user__username="owner").update(role=Role.CURATOR)
        case "sender deactivated":
            User.objects.filter(username="owner").update(is_active=False)
    _, answer = sign_up(link, "carla")
    assert answer.status_code == 404
    assert empty_project.name not in answer.text


def test_an_owner_adds_changes_and_removes_a_member(owner_client, empty_project, outsider):
    members = f"/projects/{empty_project.pk}/members/"
    assert "No account is called" in owner_client.post(members + "add/", {"username": "x", "role": 1}, follow=True).text
    owner_client.post(members + "add/", {"username": " Outsider ", "role": Role.VIEWER})
    member = f"{members}{outsider.memberships.get().pk}/"
    owner_client.post(member, {"role": Role.CURATOR})
    assert roles(empty_project)["outsider"] == Role.CURATOR
    assert client_of(outsider).post(member, {"role": Role.OWNER}).status_code == 403
    owner_client.post(member, {"remove": ""})
    assert roles(empty_project) == {"owner": Role.OWNER}


@pytest.mark.parametrize("change", [{"remove": ""}, {"role": Role.VIEWER}])
def test_the_last_owner_stays(owner, owner_client, empty_project, change):
    page = owner_client.post(f"/projects/{empty_project.pk}/members/{owner.memberships.get().pk}/", change, follow=True)
    assert "needs an owner" in page.text
    assert roles(empty_project) == {"owner": Role.OWNER}


def test_the_language_follows_the_browser_until_it_is_switched(client):
    assert '<html lang="es"' in client.get("/login/", headers={"Accept-Language": "es-MX"}).text
    client.post("/language/", {"language": "en"})
    assert '<html lang="en"' in client.get("/login/", headers={"Accept-Language": "es-MX"}).text


def test_a_fragment_asked_for_after_logout_moves_the_page_to_the_login(client):
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/projects/1/"}
    assert client.get("/projects/1/jobs/", headers=headers)["HX-Redirect"] == "/login/?next=/projects/1/"
