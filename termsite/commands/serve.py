import gc
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import click
import waitress
from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.db import connection
from django.urls import reverse
from filelock import FileLock, Timeout

from review.jobs.kinds import QUEUES
from termsite.commands.installation import data_dir_option, exit_on_signals, open_installation, threads_option

WEB_THREADS = 8


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@data_dir_option
@threads_option
@click.option("--no-workers", is_flag=True, help="Leave the jobs to `termsite worker`, on PostgreSQL and Redis.")
def command(port: int, host: str, data_dir: Path | None, threads: int, no_workers: bool) -> None:
    """Bring the database up to date, then run the web application and its workers until Ctrl-C."""
    exit_on_signals()
    open_installation(data_dir)
    if no_workers and settings.EMBEDDED:
        raise click.ClickException("--no-workers needs DATABASE_URL and REDIS_URL: on SQLite, only `serve` runs jobs.")

    from review.accounts.first_admin import first_admin_path
    from review.models.jobs import Job
    from termsite.supervisor import workers

    with ExitStack() as stack:
        if settings.EMBEDDED:
            stack.enter_context(sole_use_of_data_folder())
        listener = stack.enter_context(listen(host, port))
        with FileLock(settings.DATA_DIR / "migration.lock"):
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        call_command("clearsessions")
        if settings.EMBEDDED:
            Job.objects.release()
        stack.enter_context(workers([] if no_workers else QUEUES, threads))
        server = web_server(listener)

        url = settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"
        click.echo(f"Termsite is at {url}{reverse('projects:home')} and keeps its data in {settings.DATA_DIR}")
        if path := first_admin_path():
            click.echo(f"Create the admin's account with this link, which works once:\n\n    {url}{path}\n")
        click.echo("Press Ctrl-C to stop.")
        connection.close()
        gc.freeze()  # A full collection would otherwise walk all the loaded code, and stall a request for 100 ms.
        server.run()


@contextmanager
def sole_use_of_data_folder() -> Iterator[None]:
    try:
        held = FileLock(settings.DATA_DIR / "serve.lock").acquire(timeout=1)
    except Timeout as error:
        raise click.ClickException(f"Termsite is already running on {settings.DATA_DIR}.") from error
    with held:
        yield


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise click.ClickException(f"Can't listen on {host}, port {port}: {error.strerror}. Try --port.") from error


def web_server(listener: socket.socket) -> Any:
    # Uploads pass through temporary files, which belong with the other private data and not in a small /tmp.
    tempfile.tempdir = str(settings.FILE_UPLOAD_TEMP_DIR)
    # A save gives up the GIL at each of its queries, and by default waits 5 ms each time while a page is rendered.
    sys.setswitchinterval(0.0005)
    proxy = {"url_scheme": "https", "trusted_proxy": "*", "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto"}
    return waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=WEB_THREADS,
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_REQUEST_BYTES,
        ident="Termsite",
        **(proxy if settings.BEHIND_HTTPS_PROXY else {}),
    )
