"""Throwaway PostgreSQL and Redis servers on loopback."""

import itertools
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg2
import redis

from tests.support.programs import IS_ROOT, require


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=120, ignoring=(), every=0.1):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if outcome := condition():
                return outcome
        except ignoring as error:
            outcome = error
        assert time.monotonic() < deadline, f"gave up waiting; the last outcome was {outcome!r}"
        time.sleep(every)


class Postgres:
    def __init__(self, fsync=False):
        self.fsync = fsync
        self.programs = Path(require("postgres")).resolve().parent
        self.port = free_port()
        self.folder = tempfile.mkdtemp(prefix="termsite-postgres-")
        self.numbers = itertools.count()
        # PostgreSQL refuses to run as root.
        self.options = {"user": "nobody" if IS_ROOT else None, "cwd": self.folder, "stdout": subprocess.DEVNULL}
        if IS_ROOT:
            shutil.chown(self.folder, "nobody")
        settings = ["--no-sync", "--auth=trust", "--username=termsite", "--encoding=UTF8", "--locale=C"]
        subprocess.run([self.programs / "initdb", *settings, self.folder], check=True, **self.options)
        self.start()

    def start(self):
        settings = ["-c", f"fsync={self.fsync}", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self.process = subprocess.Popen(
            [self.programs / "postgres", "-D", self.folder, *settings], stderr=subprocess.DEVNULL, **self.options
        )
        wait_until(lambda: psycopg2.connect(self.url("postgres")), ignoring=psycopg2.OperationalError).close()

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def url(self, database):
        return f"postgresql://termsite@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"site_{next(self.numbers)}"
        with closing(psycopg2.connect(self.url("postgres"))) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis:
    def __init__(self):
        self.program = require("redis-server")
        self.port = free_port()
        self.numbers = itertools.count()
        self.client = redis.Redis("127.0.0.1", self.port)
        self.start()

    def start(self):
        command = [self.program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=tempfile.gettempdir())
        wait_until(self.client.ping, ignoring=redis.ConnectionError)

    def stop(self):
        self.process.kill()
        self.process.wait()

    def new_database(self):
        return f"redis://127.0.0.1:{self.port}/{next(self.numbers)}"
