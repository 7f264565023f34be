import sys
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.speed import application, headless, loads, reviewing, team, variety, workers
from benchmarks.speed.application import Application
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.rows import Row
from benchmarks.speed.sites import running_site

SITE_GROUPS: dict[str, Callable[[Application], Iterator[Row]]] = {
    "upload": application.upload_rows,
    "review": reviewing.review_rows,
    "loads": loads.load_rows,
    "team": team.team_rows,
}
OTHER_GROUPS: dict[str, Callable[[Inputs], Iterator[Row]]] = {
    "extract": headless.extract_rows,
    "peers": headless.peer_rows,
    "workers": workers.worker_rows,
    "formats": variety.format_rows,
    "others": variety.other_rows,
    "tenfold": headless.tenfold_rows,
}
GROUPS = (*OTHER_GROUPS, *SITE_GROUPS)
DATABASES = ("sqlite", "postgresql")
EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, default=GROUPS, type=click.Choice(GROUPS), help="Time this group. Repeatable.")
@click.option("--skip", multiple=True, type=click.Choice(GROUPS), help="Leave this group out. Repeatable.")
@click.option("--database", multiple=True, default=DATABASES, type=click.Choice(DATABASES), help="Default: both.")
@click.option("--jate-python", type=EXISTING, help="The Python of an environment with JATE.")
@click.option("--other", type=(str, EXISTING), multiple=True, metavar="LANGUAGE PATH", help="A further corpus to time.")
@click.option("--team-seconds", type=click.IntRange(1, 240), default=120, help="How long the 25 reviewers work.")
def main(
    corpus: Path,
    only: tuple[str, ...],
    skip: tuple[str, ...],
    database: tuple[str, ...],
    jate_python: Path | None,
    other: tuple[tuple[str, Path], ...],
    team_seconds: int,
) -> None:
    """Print Termsite's timings and targets as a Markdown table. Exits with 1 if a target is missed.

    CORPUS is a folder of English .txt files. docs/speed.md has the method.
    """
    chosen = set(only) - set(skip)
    click.echo("| Work | Measured | Target | Verdict |\n|---|---|---|---|")
    with TemporaryDirectory(prefix="termsite-speed-") as scratch:
        inputs = Inputs(corpus, Path(scratch), jate_python, other, team_seconds)
        met = [print_group(name, rows(inputs)) for name, rows in OTHER_GROUPS.items() if name in chosen]
        for each in database if chosen & SITE_GROUPS.keys() else ():
            with running_site(inputs.new_folder(), on_postgresql=each == "postgresql") as site:
                running = Application(inputs, site)
                met += [
                    print_group(f"{name}, {each}", rows(running))
                    for name, rows in SITE_GROUPS.items()
                    if name in chosen and (name, each) != ("team", "sqlite")
                ]
    sys.exit(not all(met))


def print_group(title: str, rows: Iterator[Row]) -> bool:
    """Whether it met its targets. A group that fails doesn't stop the others."""
    click.echo(f"| **{title}** | | | |")
    start, met = time.monotonic(), True
    try:
        for row in rows:
            click.echo(row)
            met &= not row.missed
    except Exception:
        traceback.print_exc()
        click.echo("| The rest of this group | | | FAILED |")
        met = False
    click.echo(f"({title}: {time.monotonic() - start:.0f} s)", err=True)
    return met


if __name__ == "__main__":
    main()
