from pathlib import Path

import click
import numpy as np
import polars as pl

from benchmarks.ranking.corpora import GoldCorpus
from benchmarks.ranking.trials import Trial, held_out_trials

FIRST_SEED = 100


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--ablations", is_flag=True, help="Also measure the ranker without each of its parts.")
@click.option("--estimates", type=int, default=0, metavar="RUNS", help="Also check the estimate of unseen terms.")
def main(folder: Path, ablations: bool, estimates: int) -> None:
    """Rank each corpus in FOLDER, laid out as DOMAIN-LANGUAGE/texts/ and DOMAIN-LANGUAGE/terms.tsv."""
    trials = list(held_out_trials([GoldCorpus.read(gold.parent) for gold in sorted(folder.glob("*/terms.tsv"))]))
    show(pl.DataFrame(grouping(trial.corpus) | trial.without_labels() for trial in trials))
    show(pl.DataFrame({"corpus": trial.corpus.name, **trial.in_the_loop()} for trial in trials))
    if ablations:
        show(ablation_table(trials))
    if estimates:
        seeds = iter(range(FIRST_SEED, FIRST_SEED + estimates * len(trials)))
        checks = [check for trial in trials for _ in range(estimates) for check in trial.estimates(next(seeds))]
        points = pl.DataFrame(checks, ["after", "holds", "high ÷ low"], orient="row").group_by(
            "after", maintain_order=True
        )
        show(points.agg(pl.len().alias("runs"), pl.mean("holds"), pl.median("high ÷ low")))


def grouping(corpus: GoldCorpus) -> dict[str, object]:
    gold = corpus.gold
    found, in_hits = gold.forms_by_row.sum(), corpus.forms_by_row[gold.is_term].sum()
    figures = {"reach": found / gold.forms, "purity": found / in_hits, "merged": in_hits / gold.is_term.sum()}
    return {"corpus": corpus.name, "rows": len(corpus.run), **figures}


def ablation_table(trials: list[Trial]) -> pl.DataFrame:
    """Over all corpora: the mean best_f1 with no labels, and the geometric mean of to_half in the loop."""
    figures = pl.DataFrame(
        {"ranker": name, "best_f1": part.without_labels()["best_f1"], "to_half": np.log(len(part.review(seed=0)))}
        for trial in trials
        for name, part in trial.ablations()
    )
    means = figures.group_by("ranker", maintain_order=True).mean()
    return means.with_columns(pl.col("to_half").exp().round().cast(int))


def show(table: pl.DataFrame) -> None:
    layout = pl.Config(tbl_formatting="MARKDOWN", tbl_rows=-1, tbl_cols=-1, tbl_width_chars=200, float_precision=3)
    with layout, pl.Config(tbl_hide_column_data_types=True, tbl_hide_dataframe_shape=True):
        print(table, end="\n\n", flush=True)


main()
