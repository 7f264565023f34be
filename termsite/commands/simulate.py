"""`termsite simulate`: the order in which the queue would show a corpus to a reviewer who knows the gold list."""

from pathlib import Path

import click
import numpy as np
from tqdm import tqdm

from extraction.building import Settings
from extraction.evaluation.simulation import Gold, simulate
from extraction.learning.labels import Labels
from extraction.learning.ranker import Ranking, rank
from extraction.learning.stopping import estimate_unseen
from review.exchange.lists import read_terms
from review.exchange.ranked import check_extension, write_ranked
from termsite.commands.corpus import tell
from termsite.commands.extract import EXISTING_FILE, analyse, ranked_table, ranking_options


@click.command("simulate")
@ranking_options
@click.option("--gold", required=True, type=EXISTING_FILE, help="The true terms, an attested form a line.")
@click.option("--decisions", type=click.IntRange(0), help="Default: until 80 % of the gold forms are found.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="For draws and wrong answers.")
@click.option("--wrong", type=click.FloatRange(0, 1), default=0.0, help="The share of wrong answers, such as 0.05.")
def command(
    corpus: Path,
    language: str,
    output: Path,
    min_count: int | None,
    starter: Path | None,
    embeddings: str | None,
    gold: Path,
    decisions: int | None,
    seed: int,
    wrong: float,
) -> None:
    """Review CORPUS by a gold list. Writes the candidates in the order shown, then the rest in the final ranking."""
    check_extension(output)
    gold_terms = read_terms(gold, language)
    run, prepared, embedded = analyse(corpus, language, Settings(min_count=min_count), starter, embeddings)
    with tqdm(desc="Reviewing", total=decisions, unit=" decisions", mininterval=0.5) as progress:

        def ranker(labels: Labels) -> Ranking:
            progress.update(len(labels) - progress.n)
            return rank(prepared, labels, embedded)

        labels, ranking = simulate(ranker, Gold.of(run, gold_terms), decisions, seed, wrong)
    predicted = ranking.scores >= ranking.threshold
    predicted[labels.rows] = labels.is_term
    best_first = np.argsort(-ranking.scores, kind="stable")
    order = np.concatenate([labels.rows, best_first[~np.isin(best_first, labels.rows)]])
    write_ranked(ranked_table(run, ranking.scores, predicted)[order], output, language)
    tell(f"Ranker: {ranking.ranker}. Accepted {labels.terms:,} of {len(labels):,}. Wrote {output}.")
    if unseen := estimate_unseen(ranking.scores, labels):
        tell(f"Terms still unseen: about {unseen.estimate:,} (90 % interval: {unseen.low:,} to {unseen.high:,}).")
