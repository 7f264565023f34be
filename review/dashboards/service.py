"""The dashboards of a project, for its pages and the API."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote

import polars as pl
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from extraction.messages import InputError, Message
from review.charts import classifiers, corpus, measures, operating, progress, thresholds
from review.charts.panel import Panel
from review.comparisons.service import latest_comparison
from review.dashboards.evidence import gather_evidence
from review.dashboards.forms import ViewForm
from review.dashboards.operations import job_states, queues_and_workers
from review.decisions.state import review_state
from review.live import Live, load_live
from review.models.projects import Project
from review.models.runs import Ranking
from review.references.comparison import BUILT_IN, rfr_by_reference


class Source(NamedTuple):
    """What a dashboard is drawn from."""

    project: Project
    live: Live
    user: User
    form: ViewForm


def _measures(source: Source) -> list[Panel]:
    project, live, _user, form = source
    evidence, length = gather_evidence(project, live, form.chosen("basis")), form.chosen("length")
    of_length = evidence.of_length(length)
    return [
        measures.roc_overview(of_length),
        *measures.roc_by_dimension(of_length),
        measures.auc_table(evidence),
        *thresholds.threshold_panels(of_length, form.chosen("measure")),
        measures.correlation(live.run.table, length),
    ]


def _references(source: Source) -> list[Panel]:
    project, live, user, form = source
    evidence = gather_evidence(project, live, form.chosen("basis")).of_length(form.chosen("length"))
    ratios = rfr_by_reference(project, user, live, evidence.labels.rows)
    return measures.reference_panels(evidence, ratios, in_use=str(project.reference or BUILT_IN))


def _models(source: Source) -> list[Panel]:
    project, live, _user, form = source
    evidence, costs = gather_evidence(project, live, form.chosen("basis")), form.costs()
    comparison = latest_comparison(project)
    return [
        operating.operating_point(evidence, live.threshold, costs),
        classifiers.roc_space(comparison.results if comparison else [], costs),
        operating.confusion_matrix(evidence, live.threshold, costs, live.scores),
    ]


def _classifiers(source: Source) -> list[Panel]:
    comparison = latest_comparison(source.project)
    return [classifiers.classifier_table(comparison.results)] if comparison else []


def _corpus(source: Source) -> list[Panel]:
    desk = reverse("desk:index", args=[source.project.pk])
    labels = review_state(source.project, source.live).labels
    return corpus.corpus_panels(source.live.run, labels, lambda term: f"{desk}?term={quote(term)}")


def _progress(source: Source) -> list[Panel]:
    project, state = source.project, review_state(source.project, source.live)
    columns = pl.Schema({"id": pl.Int64(), "classifier": pl.String(), "terms": pl.Int64(), "non_terms": pl.Int64()})
    columns["auc"] = pl.Float64()
    evaluated = Ranking.objects.filter(run__project=project, auc__isnull=False).order_by("pk")
    rounds = pl.DataFrame(list(evaluated.values_list(*columns)), schema=columns, orient="row")
    reviewed = state.labels.select(~state.labels.listed)
    return [
        progress.auc_by_round(rounds, state.labels),
        progress.terms_found(reviewed),
        job_states(project),
        *queues_and_workers(project),
    ]


class Dashboard(NamedTuple):
    label: str | Promise
    view: str
    build: Callable[[Source], list[Panel]]


DASHBOARDS = {
    "measures": Dashboard(_("Measures"), "dashboards:index", _measures),
    "references": Dashboard(_("References"), "dashboards:references", _references),
    "models": Dashboard(_("Models"), "dashboards:models", _models),
    "classifiers": Dashboard(_("Classifiers"), "comparisons:index", _classifiers),
    "corpus": Dashboard(_("Corpus"), "dashboards:corpus", _corpus),
    "progress": Dashboard(_("Progress"), "dashboards:progress", _progress),
}


def panels(project: Project, user: User, name: str, form: ViewForm) -> list[Panel]:
    """Empty until the project has candidates."""
    if name not in DASHBOARDS:
        raise InputError(Message("There is no such dashboard. Choose from: %(names)s.", names=", ".join(DASHBOARDS)))
    live = load_live(project)
    return DASHBOARDS[name].build(Source(project, live, user, form)) if live else []


def figures(project: Project, user: User, name: str, parameters: Mapping[str, Any]) -> dict[str, Any]:
    """A dashboard's data as JSON. The parameters are ViewForm's fields."""
    found = panels(project, user, name, ViewForm(project, parameters))
    return {"dashboard": name, "panels": [panel.to_json() for panel in found]}
