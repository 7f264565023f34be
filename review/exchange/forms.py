"""The choices of an export, and the corrections to an import's preview."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from review.exchange.entry import base_language, same_language
from review.exchange.exporting import SCOPES
from review.exchange.formats.table import FORMATS
from review.exchange.language_tags import language_name, parse_language
from review.exchange.layout import ROLES, SEPARATORS, Column, Layout
from review.models.documents import Document
from review.models.projects import Project
from review.termbase.forms import choices
from review.termbase.listing import languages_of


class ExportForm(forms.Form):
    """Its fields are the arguments of `export_termbase`."""

    format_key = forms.ChoiceField(choices=[(key, each.label) for key, each in FORMATS.items()], required=False)
    source = forms.ChoiceField(label=_("Source language"), required=False)
    target = forms.ChoiceField(label=_("Target language"), required=False)
    status = forms.ChoiceField(
        label=_("Entries"), choices=choices({key: label for key, (label, _q) in SCOPES.items()}), required=False
    )
    document: forms.Field = forms.ModelChoiceField(
        None, label=_("Occurring in"), empty_label=_("Any document"), required=False
    )
    since: forms.Field = forms.ModelChoiceField(
        None, label=_("New since the import of"), empty_label="–", required=False
    )

    def __init__(self, data: QueryDict, project: Project) -> None:
        tags = list(dict.fromkeys(each for tag in languages_of(project) for each in (base_language(tag), tag)))
        target = next((tag for tag in tags if not same_language(tag, project.language)), "")
        super().__init__({"format_key": "tbx2", "target": target} | data.dict(), label_suffix="")
        fields: dict[str, Any] = self.fields
        fields["source"].choices = [(tag, language_name(tag, get_language())) for tag in tags]
        fields["target"].choices = [("", "–"), *fields["source"].choices]
        fields["document"].queryset = project.documents.filter(state=Document.State.READ).only(
            "name", "title", "project"
        )
        fields["since"].queryset = project.term_imports.exclude(finished_at=None).only("name", "project")

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value}


def layout_of(data: QueryDict) -> Layout:
    """The preview's form says what it showed. Once that changes, what was derived from it is worked out anew."""
    sheet, separator, header = (data.get(name, "") for name in ("sheet", "separator", "header_row"))
    separator = separator if separator in SEPARATORS else ""
    if (sheet, separator) != (data.get("shown_sheet", ""), data.get("shown_separator", "")):
        return Layout(sheet, separator)
    header_row = int(header) if header.isdecimal() and len(header) < 9 else None
    if header != data.get("shown_header_row", ""):
        return Layout(sheet, separator, header_row)
    columns = tuple(
        Column(role if role in ROLES else "ignored", parse_language(language))
        for role, language in zip(data.getlist("role"), data.getlist("language"), strict=False)
    )
    return Layout(sheet, separator, header_row, columns)
