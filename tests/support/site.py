"""A real Termsite in processes of its own, started as a user would start it."""

import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg2
import pytest
import requests
import yaml

from tests.support.servers import free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]
COMPOSE_SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text(encoding="utf-8"))["services"]
ADMIN = "admin"
PASSWORD = "wind-turbine-42"

both_deployments = pytest.mark.parametrize("site", ["embedded", "team"], indirect=True)


class Visitor(requests.Session):
    """An HTTP client for one site, which takes paths and sends the CSRF token."""

    def __init__(self, url):
        super().__init__()
        self.url = url
        self.trust_env = False
        self.get("/login/")

    def request(self, method, path, headers=None, **options):
        headers = {"X-CSRFToken": self.cookies.get("csrftoken", ""), "Connection": "close", **(headers or {})}
        url = self.url + path if path.startswith("/") else path
        return super().request(method, url, headers=headers, **{"timeout": 120, **options})

    def create_account(self, link, username):
        form = {"username": username, "password1": PASSWORD, "password2": PASSWORD}
        response = self.post(link, data=form, allow_redirects=False)
        assert response.status_code == 302, response.text
        return self


class Site:
    """Embedded, or on PostgreSQL and Redis with the commands of docker-compose.yml if their addresses are given."""

    username = ADMIN
    password = PASSWORD

    def __init__(self, folder, termsite=(sys.executable, "-m", "termsite"), **variables):
        self.termsite = list(termsite)
        self.folder = Path(folder)
        self.data_dir = self.folder / "data"
        self.log_path = self.folder / "site.log"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.database_url = variables.get("DATABASE_URL")
        inherited = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
        self.environment = inherited | {"TERMSITE_DATA_DIR": str(self.data_dir)} | variables
        self.processes = []
        self.admin = None

    @property
    def log(self):
        return self.log_path.read_text(encoding="utf-8")

    def launch(self, *arguments):
        with self.log_path.open("ab") as log:
            process = psutil.Popen(
                [*self.termsite, *arguments], env=self.environment, cwd=self.folder, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    def start(self):
        """Start, unless it is running. The first start creates the admin through the printed link."""
        if any(process.poll() is None for process in self.processes):
            return self
        self.processes.clear()
        serve = COMPOSE_SERVICES["web"]["command"][1:] if self.database_url else ["serve"]
        web = self.launch(*serve, "--host", "127.0.0.1", "--port", str(self.port))

        def is_serving():
            assert web.poll() is None, self.log
            return Visitor(self.url)

        visitor = wait_until(is_serving, ignoring=requests.ConnectionError)
        if self.database_url:
            self.start_worker()
        self.admin = self.admin or visitor.create_account(re.search(r"/setup/\S+", self.log)[0], ADMIN)
        return self

    def start_worker(self):
        return self.launch(*COMPOSE_SERVICES["worker"]["command"][1:])

    def all_processes(self):
        running = [process for process in self.processes if process.poll() is None]
        return running + [child for process in running for child in process.children(recursive=True)]

    def stop(self):
        for process in self.processes:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
        for process in self.processes:
            process.wait()

    def kill(self):
        """End every process at once, as a power cut would."""
        for process in self.all_processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()
        for process in self.processes:
            process.wait()

    @contextmanager
    def database(self):
        """A function like `sql`, on one connection that stays open."""
        sqlite_file = self.data_dir / "termsite.sqlite3"
        opened = psycopg2.connect(self.database_url) if self.database_url else sqlite3.connect(sqlite_file, timeout=60)

        def sql(statement):
            with opened:
                cursor = opened.cursor()
                cursor.execute(statement)
                return cursor.fetchall() if cursor.description else []

        with closing(opened):
            yield sql

    def sql(self, statement):
        """Run a statement on the site's database, and return its rows."""
        with self.database() as sql:
            return sql(statement)

    def run(self, *arguments, **options):
        """Run another `termsite` command on this installation."""
        command = [*self.termsite, *arguments]
        return subprocess.run(command, env=self.environment, cwd=self.folder, capture_output=True, text=True, **options)

    def shell(self, code):
        """Run Python in `manage.py shell`, which imports the models, and return what it prints."""
        command = [sys.executable, ROOT / "manage.py", "shell", "--verbosity=0", "--command", code]
        return subprocess.run(command, env=self.environment, stdout=subprocess.PIPE, text=True, check=True).stdout

    def wait_for_jobs(self):
        wait_until(lambda: not self.sql("SELECT id FROM review_job WHERE state IN ('waiting', 'running', 'delegated')"))

    def create_project(self, name, files=None, language="en"):
        """Make a project as the admin, upload `files` ({name: text or bytes}), wait for the list; return its id."""
        response = self.admin.post("/projects/new/", data={"name": name, "language": language}, allow_redirects=False)
        project_id = int(re.search(r"/projects/(\d+)/", response.headers["Location"])[1])
        if files:
            self.upload(project_id, files)
            self.wait_for_jobs()
        return project_id

    def upload(self, project_id, files):
        parts = [("files", (name, content)) for name, content in files.items()]
        self.admin.post(f"/projects/{project_id}/documents/upload/", files=parts).raise_for_status()

    def add_member(self, project_id, username, role):
        """Invite a new user to the project, and return their client."""
        members = self.admin.post(f"/projects/{project_id}/members/invitations/", data={"role": int(role)})
        return Visitor(self.url).create_account(re.findall(r"/join/[\w-]+/", members.text)[-1], username)
