"""Pieces of a sortable table of figures."""

from typing import Any

from django import template
from django.utils.formats import number_format

register = template.Library()


@register.inclusion_tag("components/sortable.html", takes_context=True)
def sortable(
    context: template.Context, key: str, label: str, explanation: str = "", text: bool = False
) -> dict[str, Any]:
    """A column's heading. Numbers sort from the highest at the first click, and text from A."""
    order = {key: "ascending", f"-{key}": "descending"}.get(context["sort"])
    descends_next = order == "ascending" or (order is None and not text)
    query = context["request"].GET.copy()
    query["sort"] = f"-{key}" if descends_next else key
    query.pop("page", None)
    return {"label": label, "explanation": explanation, "text": text, "order": order, "query": query.urlencode()}


@register.filter
def figure(value: float | None) -> str:
    """Fewer decimals as a value grows. An undefined one is a dash."""
    if value is None:
        return "–"
    decimals = 0 if abs(value) >= 100 else 1 if abs(value) >= 10 else 2
    # Adding zero turns -0.0 into 0.0.
    return number_format(round(value, decimals) + 0.0, decimals, force_grouping=True)
