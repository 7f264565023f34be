"""What the desk's endpoints share: access, the live project, checked input and a JSON answer."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, NamedTuple, TypeVar

from django.http import Http404, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from ninja import Field, Schema
from pydantic import ValidationError

from review.access import Request, get_project
from review.decisions.state import ReviewState, review_state
from review.desk.candidates import Candidate, find_candidates
from review.live import Live, load_live
from review.models.projects import Project, Role

Input = TypeVar("Input", bound=Schema)
Answer = dict[str, Any]
Key = Annotated[str, Field(pattern=r"^[^\x00]*$")]
Number = Annotated[int, Field(ge=0, lt=2**63)]


class Desk(NamedTuple):
    project: Project
    live: Live
    state: ReviewState

    @classmethod
    def of(cls, project: Project) -> "Desk":
        live = load_live(project)
        if live is None:
            raise Http404
        return cls(project, live, review_state(project, live))

    def candidate(self, key: str) -> Candidate:
        return find_candidates(self.project, self.live.run, self.state, [key])[0]


def endpoint(
    method: str, schema: type[Input], role: Role = Role.VIEWER
) -> Callable[[Callable[[Request, Project, Input], Answer]], Callable[..., HttpResponse]]:
    """The input is the JSON body of a POST, or the query of a GET."""

    def decorate(answer: Callable[[Request, Project, Input], Answer]) -> Callable[..., HttpResponse]:
        @never_cache
        @require_http_methods([method])
        @wraps(answer)
        def view(request: Request, project_id: int) -> HttpResponse:
            project = get_project(request.user, project_id, role)
            try:
                if method == "POST":
                    given = schema.model_validate_json(request.body)
                else:
                    given = schema.model_validate(request.GET.dict() | {"terms": request.GET.getlist("term")})
            except ValidationError as error:
                return JsonResponse({"error": str(error)}, status=400)
            return JsonResponse(answer(request, project, given))

        return view

    return decorate
