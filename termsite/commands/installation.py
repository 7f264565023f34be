"""What the commands that act on an installation have in common."""

import os
import signal
import sys
from pathlib import Path

import click
import django
import psutil
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError, connection

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder of the installation's data. Default: TERMSITE_DATA_DIR, or Termsite's folder in your profile.",
)


def usable_cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


threads_option = click.option(
    "--threads",
    type=click.IntRange(min=1),
    default=lambda: max(2, min(usable_cores(), 8)),
    help="How many slow jobs run at once. Default: one for each core, from 2 to 8.",
)


def open_installation(data_dir: Path | None) -> None:
    """Set Django up and reach the database, or say what stands in the way."""
    if data_dir:
        os.environ["TERMSITE_DATA_DIR"] = str(data_dir)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "termsite.settings")
    try:
        django.setup()
        connection.ensure_connection()
    except ImproperlyConfigured as error:
        raise click.ClickException(str(error)) from error
    except OperationalError as error:
        raise click.ClickException(f"The database can't be reached: {str(error).strip()}") from error


def exit_on_signals() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: sys.exit(0))
