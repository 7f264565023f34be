"""`termsite fit-starter`: fit the model that ranks before there are labels, on corpora with gold lists."""

from pathlib import Path

import click

from extraction.building import build_run
from extraction.evaluation.simulation import Gold
from extraction.learning.starter_fitting import Examples, fit_starter
from extraction.messages import InputError, Message
from review.exchange.lists import read_terms
from termsite.commands.corpus import load_corpus, tell
from termsite.commands.extract import EXISTING_FILE, EXISTING_PATH, output_option


@click.command("fit-starter")
@click.option(
    "--corpus",
    "corpora",
    type=(EXISTING_PATH, str, EXISTING_FILE),
    metavar="CORPUS LANGUAGE TERMS",
    multiple=True,
    required=True,
    help="A corpus, its language and all its terms. Give several.",
)
@click.option("--credit", default="", help="The corpora's sources and licences, to be kept in the model.")
@output_option
def command(corpora: tuple[tuple[Path, str, Path], ...], credit: str, output: Path) -> None:
    """Fit a starter model, for the --starter option. It is JSON, and holds numbers but none of the corpora's words."""
    fit_starter([load_examples(*corpus) for corpus in corpora]).save(output, {"credit": credit})
    tell(f"Wrote {output}.")


def load_examples(corpus: Path, language: str, terms: Path) -> Examples:
    run = build_run(load_corpus(corpus, language))
    is_term = Gold.of(run, read_terms(terms, language)).is_term
    if is_term.all() or not is_term.any():
        raise InputError(Message("%(name)s must list some of its corpus's candidates, and not all.", name=str(terms)))
    return Examples.of(run, is_term)
