from django import template

from extraction.reading.formats import FORMATS

register = template.Library()


@register.simple_tag
def document_formats() -> str:
    return " · ".join(each.label for each in FORMATS)
