"""`termsite study`: Porta's evaluation of the measures and classifiers, on any corpus with a list of its terms."""

from collections.abc import Callable
from pathlib import Path

import click
import django
import numpy as np
from django.conf import settings as django_settings
from tqdm import trange

from extraction.building import Settings
from extraction.evaluation import comparison
from extraction.evaluation.confusion import Costs
from extraction.evaluation.study import arff, attribute_table, balanced_sample
from extraction.evaluation.validation import REPEATS
from extraction.learning.classifiers.ranking import MOST_LABELS, THRESHOLD
from extraction.learning.classifiers.table import DEFAULT_RANKER
from extraction.learning.labels import Labels
from extraction.measures.comparison import rfr_by_subcorpus
from extraction.measures.reference_files import read_reference
from extraction.messages import InputError, Message
from extraction.reading.files import Skipped
from extraction.run import Run
from review.charts import classifiers, measures
from review.charts.corpus import corpus_panels
from review.charts.evidence import FEWEST_OF_A_CLASS, Evidence
from review.charts.operating import operating_point
from review.charts.panel import Panel
from review.charts.report import as_text, report_page
from review.charts.thresholds import threshold_panels
from review.exchange.lists import read_terms
from review.exchange.tables import csv_bytes
from termsite import ASSETS_DIR
from termsite.commands.corpus import tell
from termsite.commands.extract import EXISTING_FILE, EXISTING_PATH, analyse, check_folder, ranking_options

LONGEST_ALLOWED = Settings().longest


def check_attributes(context: click.Context, parameter: click.Parameter, path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".csv", ".arff"):
        raise click.BadParameter("Give it a name that ends in .csv or .arff.")
    return path and check_folder(context, parameter, path)


@click.command("study")
@ranking_options
@click.option("--gold", required=True, type=EXISTING_FILE, help="A list or glossary of the corpus's terms.")
@click.option("--non-terms", type=EXISTING_FILE, help="A list of non-terms. Default: any candidate that isn't gold.")
@click.option("--reference", type=EXISTING_PATH, help="A general corpus or frequency list.")
@click.option("--seed", default=0, type=click.IntRange(0), show_default=True, help="Settles the sample and the folds.")
@click.option(
    "--labels",
    "size",
    default=1500,
    type=click.IntRange(2 * FEWEST_OF_A_CLASS, MOST_LABELS),
    show_default=True,
    help="The sample's size, half of it terms.",
)
@click.option(
    "--longest",
    default=LONGEST_ALLOWED,
    type=click.IntRange(1, LONGEST_ALLOWED),
    show_default=True,
    help="The most words in a candidate. Porta had 2.",
)
@click.option("--ungrouped", is_flag=True, help="Keep inflected forms apart, as Porta did.")
@click.option(
    "--attributes",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=check_attributes,
    help="Also write the labelled attribute table, which the report carries, to this .csv or .arff file.",
)
def command(
    corpus: Path,
    language: str,
    output: Path,
    min_count: int | None,
    starter: Path | None,
    embeddings: str | None,
    gold: Path,
    non_terms: Path | None,
    reference: Path | None,
    seed: int,
    size: int,
    longest: int,
    ungrouped: bool,
    attributes: Path | None,
) -> None:
    """Compare the measures and the classifiers on a balanced sample of CORPUS's candidates."""
    if output.suffix.lower() not in (".html", ".htm"):
        raise click.BadParameter("The report is a web page: give it a name that ends in .html.", param_hint="--output")
    if not django_settings.configured:
        django_settings.configure(USE_I18N=False, USE_THOUSAND_SEPARATOR=False, NUMBER_GROUPING=3)
        django.setup()
    gold_terms, listed_non_terms = read_terms(gold, language), read_terms(non_terms, language) if non_terms else None
    general = read_reference(reference, language, tell_skipped) if reference else None
    settings = Settings(longest=longest, min_count=min_count, group_forms=not ungrouped, reference=general)
    run, prepared, embedded = analyse(corpus, language, settings, starter, embeddings)
    labels = _sample(run, run.rows_of_forms if ungrouped else run.match, gold_terms, listed_non_terms, size, seed)

    repeats = [
        dict(comparison.cross_validation(run, prepared, labels, embedded, seed * REPEATS + repeat))
        for repeat in trange(REPEATS, desc="Cross-validating", unit=" repeats")
    ]
    results = comparison.summarise(labels.is_term, comparison.resubstitution(run, prepared, labels, embedded), repeats)
    evidence = Evidence.of(run.table, labels, repeats[0][DEFAULT_RANKER], "A balanced sample: half of it is terms.")
    areas, accuracies = measures.auc_table(evidence), classifiers.classifier_table(results)
    sections = {
        "Measures": _measure_panels(run, evidence, areas),
        "Corpus": corpus_panels(run, labels),
        "Classifiers": [
            accuracies,
            classifiers.roc_space(results, Costs()),
            operating_point(evidence, THRESHOLD, Costs()),
        ],
    }
    printed = [areas, accuracies]
    if general and reference:
        parts = [
            part._replace(name=part.name or reference.name) for part in rfr_by_subcorpus(run, general, labels.rows)
        ]
        sections["References"] = measures.reference_panels(evidence, parts)
        printed.append(sections["References"][-1])
    table = attribute_table(run.table, labels)
    files = {".csv": csv_bytes(table.columns, table.iter_rows()), ".arff": arff(run.table, labels).encode()}
    if attributes:
        attributes.write_bytes(files[attributes.suffix.lower()])
    page = report_page(
        ASSETS_DIR,
        sections,
        {f"attributes{suffix}": data for suffix, data in files.items()},
        corpus=corpus.resolve().name,
        statements=comparison.readable_models(run, labels),
        facts=[
            ("Terms", gold.name),
            ("Non-terms", non_terms.name if non_terms else "any others"),
            ("Reference", reference.name if reference else "built in"),
            ("Longest candidate", longest),
            ("Forms", "ungrouped" if ungrouped else "grouped"),
            ("Seed", seed),
        ],
    )
    output.write_text(page, encoding="utf-8")
    tell(f"Wrote {output}.")
    click.echo("\n".join(map(as_text, printed)).encode(), nl=False)


def tell_skipped(skipped: Skipped) -> None:
    tell(f"Skipped {skipped.name}: {skipped.reason}")


def _sample(
    run: Run,
    find: Callable[[list[str]], np.ndarray],
    gold: list[str],
    listed_non_terms: list[str] | None,
    size: int,
    seed: int,
) -> Labels:
    """A candidate that is in both lists is a term."""
    found = find(gold)
    terms = np.unique(found[found >= 0])
    others = np.arange(len(run)) if listed_non_terms is None else find(listed_non_terms)
    non_terms = np.setdiff1d(others[others >= 0], terms)
    tell(f"Gold terms: {len(gold):,}, of which {np.count_nonzero(found >= 0):,} are among the candidates.")
    if min(len(terms), len(non_terms)) < FEWEST_OF_A_CLASS:
        raise InputError(
            Message(
                "A study needs %(count)d terms and %(count)d non-terms among the candidates. "
                "There are %(terms)d and %(non_terms)d.",
                count=FEWEST_OF_A_CLASS,
                terms=len(terms),
                non_terms=len(non_terms),
            )
        )
    return balanced_sample(terms, non_terms, size, seed)


def _measure_panels(run: Run, evidence: Evidence, areas: Panel) -> list[Panel]:
    return [
        measures.roc_overview(evidence),
        *measures.roc_by_dimension(evidence),
        areas,
        *threshold_panels(evidence, "rfr"),
        measures.correlation(run.table, evidence.length),
    ]
