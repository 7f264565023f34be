"""Starting, configuring and getting back into an installation."""

import json
import os
import stat
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
import requests

from tests.support.programs import require
from tests.support.servers import wait_until
from tests.support.site import ADMIN, PASSWORD, ROOT, Site, Visitor, both_deployments
from tests.support_projects import TEXTS


def can_log_in(site, password):
    form = {"username": ADMIN, "password": password}
    return Visitor(site.url).post("/login/", data=form, allow_redirects=False).status_code == 302


def test_help_loads_no_heavy_library():
    script = "import sys; from termsite.cli import main; main(['--help'], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "reset-password" in printed
    assert not {"django", "celery", "numpy", "polars"} & set(printed)


@pytest.mark.parametrize(
    ("variables", "arguments", "reason"),
    [
        ({"REDIS_URL": "redis://127.0.0.1:1/0"}, ["serve"], "REDIS_URL is set, but DATABASE_URL is not"),
        ({"DATABASE_URL": "postgresql://127.0.0.1:1/x"}, ["serve"], "DATABASE_URL is set, but REDIS_URL is not"),
        ({"TERMSITE_URL": "terms.example.org"}, ["serve"], "TERMSITE_URL must look like"),
        ({}, ["worker"], "Set DATABASE_URL and REDIS_URL"),
        ({}, ["reset-password"], "no account yet"),
    ],
)
def test_a_wrong_setup_is_a_clear_error(tmp_path, variables, arguments, reason):
    ended = Site(tmp_path, **variables).run(*arguments)
    assert ended.returncode == 1
    assert reason in ended.stderr
    assert "Traceback" not in ended.stderr


def test_a_second_server_is_refused_the_data_folder_and_the_port(site, tmp_path):
    assert "already running" in site.run("serve", "--port", "0").stderr
    assert "Try --port" in site.run("serve", "--port", str(site.port), "--data-dir", tmp_path).stderr


@both_deployments
def test_a_started_site_becomes_healthy_and_keeps_its_files_private(site):
    wait_until(lambda: site.admin.get("/health").status_code == 200)
    site.create_project("Private", TEXTS)
    paths = [site.data_dir, *site.data_dir.rglob("*")]
    assert [path for path in paths if path.exists() and path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)] == []


def test_reset_password_gets_a_locked_out_admin_back_in(site):
    for _ in range(5):
        can_log_in(site, "a guess")
    assert not can_log_in(site, PASSWORD)
    ended = site.run("reset-password", input=f"{PASSWORD}\n{PASSWORD}\n", start_new_session=True)
    assert ended.returncode == 0, ended.stderr
    # The new password has ended the admin's session, which other tests share.
    site.admin = Visitor(site.url)
    form = {"username": ADMIN, "password": PASSWORD}
    assert site.admin.post("/login/", data=form, allow_redirects=False).status_code == 302


def test_the_deployment_checks_are_clean_and_the_migrations_complete(tmp_path):
    environment = Site(tmp_path, TERMSITE_URL="https://terms.example.org").environment
    for command in (["check", "--deploy", "--fail-level=WARNING"], ["makemigrations", "--check", "--dry-run"]):
        subprocess.run([sys.executable, ROOT / "manage.py", *command], env=environment, check=True)


def test_behind_an_https_proxy_cookies_are_secure_and_logins_are_throttled_by_the_visitors_address(tmp_path):
    site = Site(tmp_path, TERMSITE_URL="https://terms.example.org")
    server = site.launch("serve", "--port", str(site.port))
    try:
        wait_until(lambda: "Ctrl-C" in site.log or server.poll() is not None)
        assert "https://terms.example.org/setup/" in site.log
        assert {each.laddr.ip for each in server.net_connections() if each.status == psutil.CONN_LISTEN} == {
            "127.0.0.1"
        }
        proxied = {
            "Host": "terms.example.org",
            "Origin": "https://terms.example.org",
            "X-Forwarded-Proto": "https",
            "X-Forwarded-For": "127.0.0.7",
        }
        page = requests.get(site.url + "/login/", headers=proxied)
        assert "Secure" in page.headers["Set-Cookie"]
        assert "Strict-Transport-Security" in page.headers
        token = page.cookies["csrftoken"]
        form = {"username": "ana", "password": "a guess", "csrfmiddlewaretoken": token}
        assert requests.post(site.url + "/login/", form, headers=proxied, cookies={"csrftoken": token}).ok
        assert site.sql("SELECT ip_address FROM axes_accessattempt") == [("127.0.0.7",)]
    finally:
        site.stop()
    assert server.returncode == 0


def compose_config(**variables):
    command = [require("docker-compose"), "--env-file", os.devnull, "config", "--format=json"]
    return subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, text=True)


def test_the_compose_file_has_no_default_secret():
    refused = compose_config()
    assert refused.returncode
    assert "POSTGRES_PASSWORD" in refused.stderr


@pytest.mark.parametrize("site", ["team"], indirect=True)
def test_the_compose_health_checks_pass_against_local_servers(site, postgres, redis):
    """The `team` site runs the commands of the web and worker services."""
    services = json.loads(compose_config(POSTGRES_PASSWORD="chosen").stdout)["services"]
    assert services.keys() == {"web", "worker", "postgres", "redis"}
    assert services["web"]["volumes"] == services["worker"]["volumes"]
    wait_until(lambda: site.admin.get("/health").status_code == 200)
    folders = [Path(sys.executable).parent, Path(redis.program).parent, postgres.programs]
    environment = site.environment | {"PATH": os.pathsep.join(map(str, folders)), "PGPORT": str(postgres.port)}
    for name, service in services.items():
        command = [word.replace(":8000", f":{site.port}") for word in service["healthcheck"]["test"][1:]]
        if name == "redis":
            command[1:1] = ["-p", str(redis.port)]
        subprocess.run(command, env=environment, check=True)
