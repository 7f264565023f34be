"""What a reader can choose on a dashboard. Every choice has a default, and stays in the address."""

from collections.abc import Mapping
from dataclasses import asdict, fields
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from extraction.evaluation.confusion import Costs
from extraction.measures.table import MEASURES_BY_KEY
from extraction.messages import InputError, Message
from review.charts.evidence import LENGTHS, MODEL, name_of
from review.models.comparisons import CostMatrix
from review.models.projects import Project

COST_NAMES = [field.name for field in fields(Costs)]
HIGHEST_COST = 1_000_000


def _cost(label: Any) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=HIGHEST_COST)


class ViewForm(forms.Form):
    basis = forms.ChoiceField(
        label=_("Figures for"),
        choices=[("labels", _("The labels as they are")), ("corpus", _("The whole corpus, from random draws"))],
    )
    length = forms.ChoiceField(label=_("Length"), choices=lambda: [(key, gettext(LENGTHS[key])) for key in LENGTHS])
    measure = forms.ChoiceField(
        label=_("Look closely at"), choices=lambda: [(key, name_of(key)) for key in (MODEL, *MEASURES_BY_KEY)]
    )
    false_positive = _cost(_("Cost of a wrong term"))
    false_negative = _cost(_("Cost of a missed term"))
    true_positive = _cost(_("Benefit of a term found"))
    true_negative = _cost(_("Benefit of a non-term left out"))

    def __init__(self, project: Project, parameters: Mapping[str, Any]) -> None:
        saved = CostMatrix.objects.filter(project=project).values(*COST_NAMES).first() or asdict(Costs())
        costs = {name: f"{value:.15g}" for name, value in saved.items()}
        super().__init__({"basis": "labels", "length": "all", "measure": "rfr", **costs, **dict(parameters.items())})

    def chosen(self, name: str) -> Any:
        for field, errors in self.errors.items():
            label = str(self.fields[field].label)
            raise InputError(Message("%(field)s: %(problem)s", field=label, problem=str(errors[0])))
        return self.cleaned_data[name]

    def costs(self) -> Costs:
        return Costs(**{name: self.chosen(name) for name in COST_NAMES})
