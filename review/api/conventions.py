"""What all routes share: bounded numbers, pages, and the checks that the pages' forms make."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Generic, Literal, TypeVar

from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import QueryDict
from django.utils.translation import gettext as _
from ninja import Field, Schema
from ninja.errors import HttpError, ValidationError

from review.live import Live, load_live
from review.models.projects import Project

Item = TypeVar("Item")
Count = Annotated[int, Field(ge=0, lt=2**31)]
Id = Annotated[int, Field(ge=1, lt=2**63)]


class Window(Schema):
    offset: Count = 0
    limit: int = Field(100, ge=1, le=1000)

    def page_of(self, rows: QuerySet[Any]) -> dict[str, Any]:
        return {"count": rows.count(), "items": rows[self.offset : self.offset + self.limit]}


class Page(Schema, Generic[Item]):
    count: int = Field(description="Of all pages together.")
    items: list[Item]


def one_of(values: Iterable[str]) -> Any:
    """The type of a value from one of the product's tables."""
    return Literal[tuple(values)]


def file_answer(description: str) -> dict[str, Any]:
    """For the OpenAPI description of a route that answers with a file."""
    content = {"*/*": {"schema": {"type": "string", "format": "binary"}}}
    return {"responses": {200: {"description": description, "content": content}}}


def form_data(values: Mapping[str, Any]) -> QueryDict:
    """As a page would have sent them."""
    data = QueryDict(mutable=True)
    data.update(values)
    return data


def checked(form: BaseForm) -> dict[str, Any]:
    """Refuses in the same shape as the API's own validation."""
    if not form.is_valid():
        raise ValidationError(
            [{"type": "value_error", "loc": [name], "msg": errors[0]} for name, errors in form.errors.items()]
        )
    return form.cleaned_data


def live_of(project: Project) -> Live:
    if live := load_live(project):
        return live
    raise HttpError(409, _("The project has no candidates yet."))
