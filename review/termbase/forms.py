"""The entry editor: a form for the concept, and one for each term and each definition."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import Promise
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from review.exchange import entry as plain
from review.exchange.entry import Definition, Designation, Entry, clean_line, join_notes
from review.exchange.language_tags import language_choices, parse_language
from review.termbase.listing import NEEDS, ORDERS, usual_other_language

LONGEST_TEXT = 30_000


def choices(labels: dict[str, str], blank: str | Promise | None = None) -> list[tuple[str, Any]]:
    return ([] if blank is None else [("", blank)]) + [(value, _(label)) for value, label in labels.items()]


class LineField(forms.CharField):
    def __init__(self, label: str | Promise, rows: int = 0, max_length: int = LONGEST_TEXT) -> None:
        widget = forms.Textarea({"rows": rows}) if rows else forms.TextInput({"autocomplete": "off"})
        super().__init__(label=label, required=False, max_length=max_length, widget=widget)  # type: ignore[arg-type]

    def to_python(self, value: Any) -> str:
        return clean_line(value or "")


class NoteField(LineField):
    def to_python(self, value: Any) -> str:
        return join_notes(value or "")


class LanguageField(forms.ChoiceField):
    """Offers the common languages, but takes any."""

    def to_python(self, value: Any) -> str:
        return parse_language(value or "") or value or ""

    def valid_value(self, value: str) -> bool:
        return bool(parse_language(value))


class _InLanguage(forms.Form):
    language = LanguageField(label=_("Language"), required=False)

    def __init__(self, *args: Any, languages: list[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        own = parse_language(self["language"].value() or "")
        offered = [("", "–"), *language_choices([*languages, own], get_language())]
        self.fields["language"].choices = offered  # type: ignore[attr-defined]

    def has_changed(self) -> bool:
        """Even an untouched row is a part of the entry."""
        return True

    def need(self, field: str, *dependents: str) -> None:
        """Nothing that was typed is dropped for want of the field that it belongs to."""
        if self.cleaned_data.get(field) == "" and any(self.cleaned_data.get(each) for each in dependents):
            self.add_error(field, self.fields[field].error_messages["required"])


class TermForm(_InLanguage):
    text = LineField(_("Term"), max_length=plain.LONGEST_TERM)
    usage = forms.ChoiceField(label=_("Usage"), choices=choices(plain.USAGES, _("Automatic")), required=False)
    kind = forms.ChoiceField(label=_("Type"), choices=choices(plain.KINDS, "–"), required=False)
    part_of_speech = forms.ChoiceField(
        label=_("Part of speech"), choices=choices(plain.PARTS_OF_SPEECH, "–"), required=False
    )
    gender = forms.ChoiceField(label=_("Gender"), choices=choices(plain.GENDERS, "–"), required=False)
    context = LineField(_("Context"), rows=2)
    context_source = LineField(_("Source of the context"))
    note = NoteField(_("Note on the term"), rows=1)

    def clean(self) -> None:
        self.need("language", "text")
        self.need("text", "context", "note")
        self.need("context", "context_source")


class DefinitionForm(_InLanguage):
    text = LineField(_("Definition"), rows=2)
    source = LineField(_("Source"))

    def clean(self) -> None:
        self.need("language", "text")
        self.need("text", "source")


class ConceptForm(forms.Form):
    subject_field = LineField(_("Subject field"))
    note = NoteField(_("Notes"), rows=2)
    version = forms.IntegerField(widget=forms.HiddenInput)


class EntryEditor:
    def __init__(self, data: QueryDict | None, entry: Entry, version: int, languages: list[str]) -> None:
        def formset(form: type[_InLanguage], prefix: str, records: list[Any]) -> forms.BaseFormSet:
            factory = forms.formset_factory(form, extra=0, can_delete=True)
            initial = None if data else [asdict(record) for record in records]
            return factory(data, prefix=prefix, initial=initial, form_kwargs={"languages": languages})

        own_first = sorted(entry.terms, key=lambda term: not plain.same_language(term.language, languages[0]))
        self.other_language = usual_other_language(languages[0], *entry.languages, *languages)
        self.concept = ConceptForm(data, initial={**entry.to_json(), "version": version})
        self.terms = formset(TermForm, "term", own_first or [Designation(languages[0], "")])
        self.definitions = formset(DefinitionForm, "definition", entry.definitions or [Definition(languages[0], "")])

    def is_valid(self) -> bool:
        return all([self.concept.is_valid(), self.terms.is_valid(), self.definitions.is_valid()])

    @property
    def version(self) -> int:
        return self.concept.cleaned_data["version"]

    def entry(self) -> Entry:
        def filled(formset: forms.BaseFormSet) -> list[dict[str, Any]]:
            rows = [dict(form.cleaned_data) for form in formset]
            return [row for row in rows if not row.pop("DELETE") and row["text"]]

        terms = [Designation(**values) for values in filled(self.terms)]
        definitions = [Definition(**values) for values in filled(self.definitions)]
        values = self.concept.cleaned_data
        return Entry(terms, definitions, values["subject_field"], values["note"]).settle()


class FilterForm(forms.Form):
    search = LineField(_("Search"))
    status = forms.ChoiceField(label=_("Status"), choices=choices(plain.STATUSES, _("Any status")), required=False)
    need = forms.ChoiceField(label=_("Show"), choices=[("", _("All entries")), *NEEDS.items()], required=False)
    language = LanguageField(label=_("Language of the equivalents"), required=False)
    order = forms.ChoiceField(label=_("Order"), choices=list(ORDERS.items()), required=False)

    def filters(self) -> dict[str, str]:
        """A wrong value in the address is passed over."""
        self.is_valid()
        return {name: value for name, value in self.cleaned_data.items() if value}
