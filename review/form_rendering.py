"""How every form is drawn: a label stands above its field, so it needs no colon."""

from typing import Any

from django.forms import BoundField
from django.forms.renderers import DjangoTemplates


class FieldWithoutColon(BoundField):
    def label_tag(self, contents: Any = None, attrs: Any = None, label_suffix: Any = None, tag: Any = None) -> Any:
        return super().label_tag(contents, attrs, "", tag)


class Renderer(DjangoTemplates):
    bound_field_class = FieldWithoutColon
