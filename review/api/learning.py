"""Retraining, the models so far, and the dashboards' figures."""

from datetime import datetime
from typing import Any

from ninja import Field, Query, Router, Schema, Status

from review.access import Request, get_project
from review.api.conventions import Page, Window, one_of
from review.api.documents import JobOut
from review.dashboards.service import DASHBOARDS, figures
from review.models.jobs import Job
from review.models.projects import Role
from review.models.runs import Ranking
from review.projects import lifecycle

router = Router(tags=["Models and figures"])

DashboardName: Any = one_of(DASHBOARDS)


class RankingOut(Schema):
    """The figures are cross-validated, and null until there are enough labels of each class."""

    id: int
    ranker: str = Field(alias="ranker_text")
    terms: int
    non_terms: int
    threshold: float
    auc: float | None
    accuracy: float | None
    precision: float | None
    recall: float | None
    created_at: datetime


class FigureQuery(Schema):
    """The choices of the dashboards' pages."""

    basis: str | None = Field(None, description="`labels` as they are, or the whole `corpus` from random draws.")
    length: str | None = None
    measure: str | None = Field(None, description="Whose thresholds to list.")
    false_positive: float | None = Field(None, description="Its cost.")
    false_negative: float | None = Field(None, description="Its cost.")
    true_positive: float | None = Field(None, description="Its benefit.")
    true_negative: float | None = Field(None, description="Its benefit.")


class PanelOut(Schema):
    key: str
    title: str
    reading: str = Field(description="How to read it.")
    finding: str = Field(description="What it shows, in a sentence.")
    rests_on: str = Field(description="Which labels it rests on.")
    lacking: str = Field(description="What it needs before it has data.")
    data: list[dict[str, Any]]


class Figures(Schema):
    dashboard: str
    panels: list[PanelOut]


@router.post("/{int:project_id}/retrain", response={202: JobOut})
def retrain(request: Request, project_id: int) -> Status[Job | None]:
    """Needs an owner. The ranking also retrains by itself as decisions come in."""
    return Status(202, lifecycle.retrain(get_project(request.user, project_id, Role.OWNER)))


@router.get("/{int:project_id}/models", response=Page[RankingOut])
def list_models(request: Request, project_id: int, window: Query[Window]) -> dict[str, Any]:
    """Newest first."""
    return window.page_of(Ranking.objects.filter(run__project=get_project(request.user, project_id)))


@router.get("/{int:project_id}/figures/{dashboard}", response=Figures)
def show_figures(
    request: Request, project_id: int, dashboard: DashboardName, query: Query[FigureQuery]
) -> dict[str, Any]:
    """The data behind each chart and table of a dashboard."""
    project = get_project(request.user, project_id)
    return figures(project, request.user, dashboard, query.model_dump(exclude_none=True))
