"""`termsite extract`: a corpus to a ranked list. Its steps and options serve `termsite simulate` too."""

from collections.abc import Callable
from pathlib import Path

import click
import numpy as np
import polars as pl

from extraction.building import Settings, build_run
from extraction.learning.embeddings import Embeddings, embed_candidates
from extraction.learning.labels import Labels
from extraction.learning.preparation import Prepared, prepare
from extraction.learning.ranker import rank
from extraction.measures.table import MEASURES
from extraction.run import Run
from review.exchange.lists import read_terms
from review.exchange.ranked import check_extension, write_ranked
from termsite.commands.corpus import load_corpus, tell

EXISTING_PATH = click.Path(exists=True, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def check_folder(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    if not path.parent.is_dir():
        raise click.BadParameter(f"The folder {path.parent} does not exist.")
    return path


output_option = click.option(
    "--output",
    required=True,
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=check_folder,
    help="The file to write.",
)


def ranking_options(function: Callable) -> Callable:
    for option in (
        click.option("--embeddings", metavar="hub|off|FOLDER", help="Where the embedding model comes from."),
        click.option("--starter", type=EXISTING_FILE, help="A model from fit-starter, in place of the shipped one."),
        click.option(
            "--min-count", type=click.IntRange(1), help="Leave out rarer candidates. Default: by corpus size."
        ),
        output_option,
        click.option(
            "--language", required=True, help="The corpus's language: en, es, fr, nl, de, pt, or an added one."
        ),
        click.argument("corpus", type=EXISTING_PATH),
    ):
        function = option(function)
    return function


@click.command("extract")
@ranking_options
@click.option("--known", type=EXISTING_FILE, help="A list or glossary of terms to learn from, and to mark.")
def command(
    corpus: Path,
    language: str,
    output: Path,
    min_count: int | None,
    starter: Path | None,
    embeddings: str | None,
    known: Path | None,
) -> None:
    """Rank the term candidates of CORPUS: a folder, read recursively, or one file. Writes .csv, .xlsx or .tbx."""
    check_extension(output)
    known_terms = read_terms(known, language) if known else []
    settings = Settings(min_count=min_count, keep=known_terms)
    run, prepared, embedded = analyse(corpus, language, settings, starter, embeddings)
    matches = run.match(known_terms)
    known_rows = np.unique(matches[matches >= 0])
    ranking = rank(prepared, Labels.of(known_rows, np.ones(len(known_rows), bool), listed=True), embedded)
    scores = ranking.scores.copy()
    scores[known_rows] = 1
    table = ranked_table(run, scores, scores >= ranking.threshold)
    if known:
        tell(f"Known terms: {len(known_terms):,}, of which the corpus has {np.count_nonzero(matches >= 0):,}.")
        table.insert_column(3, pl.Series("known", np.isin(np.arange(len(run)), known_rows)))
    write_ranked(table[np.argsort(-scores, kind="stable")], output, language)
    tell(f"Ranker: {ranking.ranker}. Wrote {output}; predicted terms: {table['predicted'].sum():,}.")


def analyse(
    path: Path, language: str, settings: Settings, starter: Path | None, embeddings: str | None
) -> tuple[Run, Prepared, Embeddings | None]:
    run = build_run(load_corpus(path, language), settings)
    tell(f"Candidates: {len(run):,}. Ranking them.")
    prepared = prepare(run, starter)
    return run, prepared, embed_candidates(run, prepared, embeddings, announce=tell)


def ranked_table(run: Run, scores: np.ndarray, predicted: np.ndarray) -> pl.DataFrame:
    """The output's columns, in the run's order."""
    return run.table.select(
        "term",
        "forms",
        pl.Series("predicted", predicted),
        pl.Series("score", scores),
        "count",
        "documents",
        "pattern",
        *(measure.key for measure in MEASURES),
        "is_name",
    )
