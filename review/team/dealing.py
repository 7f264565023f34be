"""Each reviewer's queue: candidates that nobody else holds, and the project's share of blind second opinions."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

import numpy as np
import polars as pl
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from extraction.learning.policy import next_offers
from review.decisions.state import ReviewState, review_state
from review.live import Live
from review.models.decisions import Decision, Hand, Status
from review.models.projects import Project

HAND_SIZE = 30
HELD_FOR = timedelta(minutes=10)


class Dealt(NamedTuple):
    """`drawn` is the probability of a random draw. A `blind` candidate must be shown without its status or score."""

    row: int
    position: int
    drawn: float | None = None
    blind: bool = False


def deal(
    project: Project,
    user: User,
    live: Live,
    *,
    count: int = HAND_SIZE,
    position: int | None = None,
    holding: Sequence[str] = (),
    passed: Sequence[str] = (),
) -> list[Dealt]:
    """The user's next candidates, which are then kept from the other reviewers for a while.

    Neither the forms that the user is still `holding` nor those `passed` over come again; the latter are free for
    the others. `position` counts the user's earlier offers, and by default their decisions.
    """
    state = review_state(project, live)
    if position is None:
        position = Decision.objects.filter(project=project, user=user).count()
    free = _without(live, np.ones(len(live.run), bool), [*holding, *passed])
    if not project.can_review:
        return _choose(project, user, live, state, free & state.having(Status.OPEN), range(position, position + count))
    with transaction.atomic():
        own, _ = Hand.objects.get_or_create(project=project, user=user, defaults={"dealt_at": timezone.now()})
        hands = Hand.objects.select_for_update().filter(project=project).order_by("pk")
        since = timezone.now() - HELD_FOR
        held = [form for hand in hands if hand != own and hand.dealt_at > since for form in hand.forms]
        dealt = _choose(project, user, live, state, _without(live, free, held), range(position, position + count))
        own.forms = [*holding, *(live.run.table["term"][offer.row] for offer in dealt)]
        own.dealt_at = timezone.now()
        own.save()
    return dealt


def seed_of(project: Project, user: User) -> int:
    return project.pk << 32 | user.pk


def _without(live: Live, free: np.ndarray, forms: list[str]) -> np.ndarray:
    rows = live.run.rows_of_forms(forms)
    free[rows[rows >= 0]] = False
    return free


def _choose(
    project: Project, user: User, live: Live, state: ReviewState, free: np.ndarray, slots: range
) -> list[Dealt]:
    seed = seed_of(project, user)
    offers = next_offers(live.scores, free & state.having(Status.OPEN), slots.start, len(slots), seed)
    judged_once = state.terms.filter(~pl.col("sole_reviewer").is_in(["", user.get_username()]))["row"].to_numpy()
    judged_once = judged_once[free[judged_once]]
    dealt = []
    for slot, offer in zip(slots, offers, strict=False):
        chance = np.random.default_rng([slot, seed, 1])
        if len(judged_once) and offer.drawn is None and chance.random() < project.overlap_share:
            # At random, not by score: the scores have learnt the first verdict, and would bring only accepted terms.
            row = int(chance.choice(judged_once))
            judged_once = judged_once[judged_once != row]
            dealt.append(Dealt(row, slot, blind=True))
        else:
            dealt.append(Dealt(offer.row, slot, offer.drawn))
    return dealt
