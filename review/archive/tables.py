"""What an archive holds. Changing a table changes the format: raise VERSION, and keep reading the older ones."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.apps import apps
from django.db.models import Model, QuerySet

from extraction.reading.limits import MEGABYTE
from extraction.reading.zips import Allowance
from review.models.projects import Project

FORMAT = "termsite-project"
VERSION = 1
MANIFEST = "manifest.json"

MOST_FILES = 500_000
MOST_BYTES = 8000 * MEGABYTE
MOST_ROWS = 10_000_000


def archive_allowance() -> Allowance:
    return Allowance(MOST_FILES, MOST_BYTES)


def source_member(document_id: int) -> str:
    return f"documents/{document_id}"


@dataclass(frozen=True)
class Table:
    """`scope` leads from a row to its project. `links` name the table whose ids a column holds."""

    name: str
    model_name: str
    scope: str
    values: str
    links: Mapping[str, str] = field(default_factory=dict)
    conditions: Mapping[str, Any] = field(default_factory=dict)

    @property
    def model(self) -> type[Model]:
        return apps.get_model("review", self.model_name)

    @property
    def member(self) -> str:
        return f"tables/{self.name}.jsonl"

    @property
    def columns(self) -> list[str]:
        return ["id", *self.links, *self.values.split()]

    def rows_of(self, project: Project) -> QuerySet[Any, dict[str, Any]]:
        rows = self.model._default_manager.filter(**{self.scope: project.pk}, **self.conditions)
        return rows.order_by("pk").values(*self.columns)


OF_A_CONCEPT = {"concept": "concepts"}
CONCEPT_SCOPE = "concept__termbase__projects"

# In the order of restoring: a table comes after those that it links to.
TABLES = (
    Table(
        "settings",
        "Project",
        "pk",
        "name language detects_language patterns min_count classifier threshold overlap_share",
    ),
    Table("costs", "CostMatrix", "project", "false_positive false_negative true_positive true_negative"),
    Table("promotions", "Promotion", "project", "previous_classifier previous_threshold"),
    Table("documents", "Document", "project", "name reason any_language title author year created_at"),
    Table("runs", "Run", "project", "documents words candidates created_at"),
    Table(
        "rankings",
        "Ranking",
        "run__project",
        "ranker classifier embedded threshold terms non_terms auc accuracy precision recall created_at",
        {"run": "runs"},
    ),
    Table("terms", "Term", "project", "text renamed grouped status origin decided_at drawn sole_reviewer"),
    Table("forms", "TermForm", "project", "folded spelling", {"term": "terms"}),
    Table(
        "decisions",
        "Decision",
        "project",
        "author verdict origin reason note correction batch undoes drawn time",
        {"term": "terms", "ranking": "rankings"},
    ),
    Table(
        "imports",
        "TermImport",
        "project",
        "name as_terms layout batch listed result created_at finished_at",
        conditions={"finished_at__isnull": False},
    ),
    Table(
        "concepts",
        "Concept",
        "termbase__projects",
        "identifier status by_model subject_field note origin version author created_at changed_at fingerprint",
        {"term_import": "imports"},
    ),
    Table(
        "concept_terms",
        "ConceptTerm",
        CONCEPT_SCOPE,
        "language text folded usage kind part_of_speech gender context context_source note",
        OF_A_CONCEPT,
    ),
    Table("definitions", "ConceptDefinition", CONCEPT_SCOPE, "language text source folded", OF_A_CONCEPT),
    Table("revisions", "Revision", CONCEPT_SCOPE, "action before other author time", OF_A_CONCEPT),
    Table("acceptances", "Acceptance", "term__project", "text", {"term": "terms", **OF_A_CONCEPT}),
    Table("citations", "Concept_cited", "document__project", "", {"document": "documents", **OF_A_CONCEPT}),
)
