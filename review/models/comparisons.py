"""Comparisons of classifiers, and what an owner chose in the light of them."""

from django.db import models


class Comparison(models.Model):
    """It holds the labels as they stood at its start, so that every trial sees the same ones."""

    project = models.ForeignKey("review.Project", models.CASCADE, related_name="comparisons")
    run = models.ForeignKey("review.Run", models.SET_NULL, null=True, related_name="+")
    rows = models.JSONField()
    is_term = models.JSONField()
    results = models.JSONField(default=list, help_text="A row for each contender.")
    statements = models.JSONField(default=dict, help_text="The tree and the rules, by classifier.")
    suspects = models.JSONField(default=list, help_text="The labels that the models contradict, worst first.")
    finished_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Comparison {self.pk}"


class Trial(models.Model):
    """One worker's share of a comparison, kept until all are in. Number 0 is the resubstitution."""

    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="trials")
    number = models.PositiveSmallIntegerField()
    scores = models.JSONField(help_text="By contender, one for each label.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["comparison", "number"], name="one_result_for_a_trial")]

    def __str__(self) -> str:
        return f"Trial {self.number}"


class Promotion(models.Model):
    """What ranked the project before a classifier was promoted: rolling back restores the newest of these."""

    project = models.ForeignKey("review.Project", models.CASCADE, related_name="promotions")
    previous_classifier = models.CharField(max_length=32, blank=True)
    previous_threshold = models.FloatField(null=True)

    def __str__(self) -> str:
        return f"Promotion {self.pk}"


class CostMatrix(models.Model):
    """The costs from which the project's threshold was last set."""

    project = models.OneToOneField("review.Project", models.CASCADE, related_name="+")
    false_positive = models.FloatField()
    false_negative = models.FloatField()
    true_positive = models.FloatField()
    true_negative = models.FloatField()

    def __str__(self) -> str:
        return f"Costs of project {self.project_id}"
