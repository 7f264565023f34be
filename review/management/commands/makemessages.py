"""Django's makemessages, which here also finds the engine's messages (see extraction.messages)."""

from typing import Any

from django.core.management.commands import makemessages

NOT_THE_INTERFACE = ["benchmarks", "build", "dist", "docs", "tests"]


class Command(makemessages.Command):
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=translatable", "--keyword=Message"]
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]

    def handle(self, *arguments: Any, **options: Any) -> None:
        options["ignore_patterns"] += NOT_THE_INTERFACE
        super().handle(*arguments, **options | {"no_location": True, "no_obsolete": True, "no_wrap": True})
