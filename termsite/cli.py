"""The `termsite` command. A subcommand's module is imported only when it runs, so that help is instant."""

from importlib import import_module
from typing import Any

import click

from extraction.messages import InputError

# name: (module in termsite.commands, summary)
COMMANDS = {
    "serve": ("serve", "Run the web application and its workers."),
    "worker": ("worker", "Run workers for a team's installation."),
    "reset-password": ("reset_password", "Set a new password for an account."),
    "extract": ("extract", "Rank the term candidates of a corpus, with no server."),
    "simulate": ("simulate", "Play a reviewer who answers from a gold list."),
    "study": ("study", "Compare the measures and classifiers on a corpus."),
    "fit-starter": ("starter", "Fit the model that ranks before there are labels."),
    "add-language": ("language", "Train a language's tagger from a CoNLL-U treebank."),
}


class LazyGroup(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        return import_module(f"termsite.commands.{COMMANDS[name][0]}").command

    def format_commands(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except InputError as error:
            raise click.ClickException(str(error)) from error


@click.group(cls=LazyGroup)
@click.version_option(package_name="termsite")
def main() -> None:
    """Termsite turns a specialised corpus into a termbase."""
