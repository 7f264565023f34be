"""Terms, their forms and the append-only log of what was decided about them. None of it points into a run."""

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

LONGEST_TERM = 300


class Status(models.TextChoices):
    OPEN = "open", _("Open")
    ACCEPTED = "accepted", _("Accepted")
    REJECTED = "rejected", _("Rejected")
    UNSURE = "unsure", _("Unsure")
    DISPUTED = "disputed", _("Disputed")


class Verdict(models.TextChoices):
    ACCEPT = "accept", _("Accepted")
    REJECT = "reject", _("Rejected")
    UNSURE = "unsure", _("Unsure")
    CLEAR = "clear", _("Reopened")


class Origin(models.TextChoices):
    REVIEWER = "reviewer", _("Review")
    RULING = "ruling", _("Ruling")
    IMPORT = "import", pgettext_lazy("origin", "Import")
    MODEL = "model", _("Model")


class Reason(models.TextChoices):
    GENERAL = "general", _("General word")
    FRAGMENT = "fragment", _("Fragment")
    NAME = "name", pgettext_lazy("proper name", "Name")
    OTHER_FIELD = "other_field", _("Another field's term")
    NOISE = "noise", _("Noise")


class Term(models.Model):
    """A candidate that somebody has decided on or corrected. All but its project follows from its decisions."""

    project = models.ForeignKey("review.Project", models.CASCADE, related_name="terms")
    text = models.CharField(max_length=LONGEST_TERM)
    renamed = models.BooleanField(default=False, help_text="A person chose the text, which no run may replace.")
    grouped = models.BooleanField(default=False, help_text="A person chose the forms, by merging or splitting.")
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    origin = models.CharField(max_length=10, choices=Origin, blank=True)
    decided_at = models.DateTimeField(null=True)
    drawn = models.FloatField(null=True)
    sole_reviewer = models.CharField(max_length=150, blank=True, help_text="Set while one person alone has judged it.")

    class Meta:
        indexes = [models.Index(fields=["project", "status"])]

    def __str__(self) -> str:
        return self.text


class TermForm(models.Model):
    """One spelling of a term. Runs come and go; a decision finds its row in each through these."""

    project = models.ForeignKey("review.Project", models.CASCADE, related_name="+", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="forms")
    folded = models.TextField()
    spelling = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "folded"], name="one_term_for_a_form")]

    def __str__(self) -> str:
        return self.spelling


class Decision(models.Model):
    """One line of a term's history: a verdict, a note, a correction, or the undoing of an earlier batch."""

    project = models.ForeignKey("review.Project", models.CASCADE, related_name="decisions", db_index=False)
    term = models.ForeignKey(Term, models.CASCADE, related_name="decisions")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    author = models.CharField(max_length=150, blank=True, help_text="Outlives the account.")
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)
    origin = models.CharField(max_length=10, choices=Origin, default=Origin.REVIEWER)
    reason = models.CharField(max_length=12, choices=Reason, blank=True)
    note = models.TextField(blank=True)
    correction = models.JSONField(null=True, help_text="Its kind, and the term's text and forms before and after.")
    batch = models.UUIDField(help_text="One step of one person, however many terms it touched.")
    undoes = models.UUIDField(null=True)
    # Pruning old rankings must not rewrite the log, so the id may outlive its row.
    ranking = models.ForeignKey("review.Ranking", models.DO_NOTHING, null=True, db_constraint=False, related_name="+")
    drawn = models.FloatField(null=True, help_text="The probability of the random draw that offered it.")
    time = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["batch", "term"], name="one_decision_a_term_in_a_batch")]
        indexes = [models.Index(fields=["project", "id"])]

    def __str__(self) -> str:
        return f"{self.author}: {self.verdict}"


class Hand(models.Model):
    """The candidates waiting on one reviewer's desk, which the others are not offered meanwhile."""

    project = models.ForeignKey("review.Project", models.CASCADE, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    forms = models.JSONField(default=list)
    dealt_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_hand_a_reviewer")]

    def __str__(self) -> str:
        return f"{self.user_id} in {self.project_id}"
