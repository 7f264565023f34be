"""The desk's commands and their keys. This table drives the help, and what the keyboard does."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from review.models.decisions import Reason


class Shortcut(NamedTuple):
    """`keys` are values of KeyboardEvent.key in lower case; the help shows the first.

    One that has a `tool` is always on show, under that short name.
    """

    keys: tuple[str, ...]
    label: str | Promise
    command: str
    value: str = ""
    tool: str | Promise = ""

    @property
    def caption(self) -> str:
        arrows = {"arrowup": "↑", "arrowdown": "↓", "arrowleft": "←", "arrowright": "→"}
        return arrows.get(self.keys[0], self.keys[0].title())


class Group(NamedTuple):
    title: str | Promise
    shortcuts: list[Shortcut]
    writes: bool = True


GROUPS = [
    Group(
        _("Decide"),
        [
            Shortcut(("a",), _("Accept"), "judge", "accept"),
            Shortcut(("r",), _("Reject"), "judge", "reject"),
            Shortcut(("u",), _("Unsure"), "judge", "unsure"),
            Shortcut(("z", "ctrl+z"), _("Undo"), "undo"),
            Shortcut(("y", "ctrl+y", "ctrl+shift+z"), _("Redo"), "redo"),
            Shortcut(("n",), _("Write a note"), "note", tool=_("Note")),
        ],
    ),
    Group(
        _("Reject with a reason"),
        [Shortcut((str(number),), reason.label, "rejectAs", reason.value) for number, reason in enumerate(Reason, 1)],
    ),
    Group(
        _("Correct"),
        [
            Shortcut(("w",), _("Widen or narrow"), "adjust", tool=_("Boundaries")),
            Shortcut(("e",), _("Edit the citation form"), "rename", tool=_("Spelling")),
            Shortcut(("m",), _("Merge with another"), "merge", tool=_("Merge")),
            Shortcut(("x",), _("Split its forms"), "split"),
            Shortcut(
                ("+",), _("Add a selected or typed term"), "add", tool=pgettext_lazy("in a narrow column", "Add a term")
            ),
        ],
    ),
    Group(
        _("Accept into the termbase with"),
        [
            Shortcut(("d",), _("The offered or chosen definition"), "adoptDefinition"),
            Shortcut(("c",), _("The chosen line as context"), "adoptContext"),
            Shortcut(("q",), _("An equivalent"), "equivalent", tool=_("Equivalent")),
        ],
    ),
    Group(
        pgettext_lazy("group of keys", "Read"),
        [
            Shortcut(("arrowdown", "j"), _("Next line"), "line", "1"),
            Shortcut(("arrowup", "k"), _("Previous line"), "line", "-1"),
            Shortcut(("arrowright",), _("Next page of lines"), "page", "1"),
            Shortcut(("arrowleft",), _("Previous page of lines"), "page", "-1"),
            Shortcut(("o",), _("Change the order of the lines"), "sort"),
            Shortcut(("v", "enter"), _("View the document"), "document"),
        ],
        writes=False,
    ),
    Group(
        _("Go to"),
        [
            Shortcut(("s",), _("The next candidate (skip)"), "skip"),
            Shortcut(("b",), _("The candidate before"), "back", tool=_("Back")),
            Shortcut(("/",), _("Search"), "search"),
            Shortcut(("l",), _("Longer and shorter relatives"), "panel", "related"),
            Shortcut(("t",), _("Termbase entry"), "panel", "entry"),
            Shortcut(("i",), _("Measures"), "panel", "measures"),
            Shortcut(("h",), _("History"), "panel", "history"),
            Shortcut(("?",), _("This help"), "help", tool=_("All keys")),
        ],
        writes=False,
    ),
]
