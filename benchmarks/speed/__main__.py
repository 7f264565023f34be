import sys
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.speed import application, headless, variety, workers
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.rows import Row

GROUPS: dict[str, Callable[[Inputs], Iterator[Row]]] = {
    "extract": headless.extract_rows,
    "peers": headless.peer_rows,
    "sqlite": application.sqlite_rows,
    "postgresql": application.postgresql_rows,
    "workers": workers.worker_rows,
    "formats": variety.format_rows,
    "others": variety.other_rows,
    "tenfold": headless.tenfold_rows,
}
EXISTING = click.Path(exists=True, path_type=Path)


@click.command()
@click.argument("corpus", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--only", multiple=True, type=click.Choice(list(GROUPS)), help="Time this group of rows. Repeatable.")
@click.option("--jate-python", type=EXISTING, help="The Python of an environment with JATE (see below).")
@click.option("--other", type=(str, EXISTING), multiple=True, metavar="LANGUAGE PATH", help="A further corpus to time.")
@click.option("--team-seconds", type=click.IntRange(1, 240), default=120, help="How long the 25 reviewers work.")
def main(
    corpus: Path,
    only: tuple[str, ...],
    jate_python: Path | None,
    other: tuple[tuple[str, Path], ...],
    team_seconds: int,
) -> None:
    """Print Termsite's timings and targets as a Markdown table. Exits with 1 if a target is missed.

    CORPUS is a folder of English .txt files; the targets are for eight million words and two cores. It needs Linux,
    and PostgreSQL and Redis installed: throwaway servers are started. JATE needs an environment of its own:

    \b
    micromamba create -p ./jate -c conda-forge python=3.11 pip spacy-model-en_core_web_sm
    ./jate/bin/pip install jate==3.3.0
    """
    all_met = True
    click.echo("| Work | Measured | Target | Verdict |\n|---|---|---|---|")
    with TemporaryDirectory(prefix="termsite-speed-") as scratch:
        inputs = Inputs(corpus, Path(scratch), jate_python, other, team_seconds)
        for name in only or GROUPS:
            click.echo(f"| **{name}** | | | |")
            try:
                for row in GROUPS[name](inputs):
                    click.echo(row)
                    all_met &= not row.missed
            except Exception:
                traceback.print_exc()
                click.echo(f"| The rest of {name} | | | FAILED |")
                all_met = False
    sys.exit(not all_met)


if __name__ == "__main__":
    main()
