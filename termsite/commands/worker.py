import socket
import time
from pathlib import Path

import click
from django.conf import settings
from django.db import connection

from review.jobs.kinds import QUEUES
from termsite.commands.installation import data_dir_option, exit_on_signals, open_installation, threads_option


@click.command()
@click.option("--queue", type=click.Choice(QUEUES), help="Take only this queue's jobs. Default: both.")
@threads_option
@data_dir_option
@click.option("--check", is_flag=True, help="Start nothing, and fail unless a worker on this host is alive.")
def command(queue: str | None, threads: int, data_dir: Path | None, check: bool) -> None:
    """Run Celery workers on PostgreSQL and Redis, and replace any that dies. Start as many as you like."""
    exit_on_signals()
    open_installation(data_dir)
    if settings.EMBEDDED:
        raise click.ClickException("Set DATABASE_URL and REDIS_URL. On SQLite, `termsite serve` runs its own workers.")

    from review.models.jobs import Worker
    from termsite.supervisor import workers

    if check:
        if not Worker.objects.alive().filter(name__endswith=f"@{socket.gethostname()}").exists():
            raise click.ClickException("No worker on this host is alive.")
        return
    connection.close()
    with workers([queue] if queue else QUEUES, threads):
        click.echo("The workers are starting. Press Ctrl-C to stop.")
        while True:
            time.sleep(1)
