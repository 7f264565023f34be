"""`termsite add-language`: a tagger from CoNLL-U treebanks."""

from pathlib import Path

import click

from extraction.languages import added_languages_folder
from extraction.text.adding import add_language
from extraction.text.tnt.counts import Counts
from extraction.text.tnt.model import Tagger
from extraction.text.tnt.training import accuracy
from extraction.text.tnt.treebank import as_tokenised, read_treebank

TREEBANK = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command("add-language")
@click.argument("code")
@click.argument("treebanks", nargs=-1, required=True, type=TREEBANK)
@click.option("--name", help="What to call a new language, such as Italian.")
@click.option("--test", type=TREEBANK, help="A treebank that is not among TREEBANKS, to measure the accuracy on.")
@click.option(
    "--into",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="The folder of languages to write to. Default: `languages` in the data folder.",
)
def command(code: str, treebanks: tuple[Path, ...], name: str | None, test: Path | None, into: Path | None) -> None:
    """Add the language CODE, or retrain its tagger, from TREEBANKS: CoNLL-U files, gzipped or not."""
    language = add_language(code, name, treebanks, into or added_languages_folder())
    click.echo(f"{language.name} ({code}) is in {language.folder}.")
    if test:
        sentences = read_treebank(test, language.tagset)
        if not sentences:
            raise click.ClickException(f"{test.name} has no sentence to measure the accuracy on.")
        tagger = Tagger(Counts.load(language.folder), language)
        click.echo(f"Accuracy on the annotated words: {accuracy(sentences, tagger, language):.4f}")
        click.echo(
            f"Accuracy on Termsite's tokens: {accuracy(as_tokenised(sentences, language), tagger, language):.4f}"
        )
