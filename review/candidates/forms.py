from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from extraction.measures.table import MEASURES
from review.candidates.listing import SORTS, Criteria
from review.models.decisions import Origin, Status, Verdict

ANY = ("", _("Any"))
LARGEST = 2**31 - 1


def yes_or_no(label: Any, yes: Any, no: Any) -> forms.Field:
    choices = [ANY, ("yes", yes), ("no", no)]
    return forms.TypedChoiceField(label=label, choices=choices, coerce="yes".__eq__, empty_value=None, required=False)


def whole_number(label: Any, **options: Any) -> forms.Field:
    return forms.IntegerField(label=label, min_value=1, max_value=LARGEST, required=False, **options)


class ViewForm(forms.Form):
    """The list's view, as its URL holds it. A value that makes no sense is reported, and left out."""

    text = forms.CharField(label=_("Search"), required=False, widget=forms.SearchInput({"placeholder": _("Search")}))
    status = forms.ChoiceField(label=_("Status"), choices=[("", _("Any status")), *Status.choices], required=False)
    length = whole_number(_("Words"))
    pattern = forms.CharField(label=_("Pattern"), required=False, widget=forms.TextInput({"list": "patterns"}))
    min_count = whole_number(_("Count from"))
    max_count = whole_number(_("Count to"))
    predicted = yes_or_no(_("Model's opinion"), _("Term"), _("Not a term"))
    is_name = yes_or_no(_("Names"), _("Only names"), _("No names"))
    origin = forms.ChoiceField(label=_("Decided by"), choices=[ANY, *Origin.choices], required=False)
    reviewer = forms.CharField(label=_("Reviewer"), required=False, widget=forms.Select)
    document = whole_number(_("Document"), widget=forms.Select)
    sort = forms.ChoiceField(
        choices=[(sign + key, key) for key in SORTS for sign in ("", "-")], required=False, widget=forms.HiddenInput
    )
    measure = forms.MultipleChoiceField(choices=[(measure.key, measure.key) for measure in MEASURES], required=False)

    def criteria(self) -> Criteria:
        self.is_valid()
        given = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        given.pop("measure", None)
        return Criteria(**given)

    def further_filters(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in ("text", "status", "sort", "measure")]


class UndoForm(forms.Form):
    batch = forms.UUIDField()


class BulkForm(UndoForm):
    """`scope` is the ticked rows, all that the view lets through, or all that the model calls terms."""

    verdict = forms.ChoiceField(choices=Verdict.choices)
    scope = forms.ChoiceField(choices=[(scope, scope) for scope in ("ticked", "view", "model")])
    expected = forms.IntegerField(required=False)
