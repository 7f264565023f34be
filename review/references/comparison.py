"""A project's RFR against each reference that its user may choose."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256

import numpy as np
from django.contrib.auth.models import User
from django.core.cache import cache
from django.utils.translation import gettext_lazy

from extraction.measures.comparison import Ratios, rfr_by_subcorpus
from extraction.measures.reference import built_in_reference
from extraction.messages import InputError
from review.live import Live
from review.models.projects import Project
from review.references.access import open_reference, usable_references

BUILT_IN = gettext_lazy("Built-in frequencies")


def rfr_by_reference(project: Project, user: User, live: Live, rows: np.ndarray) -> Iterator[Ratios]:
    """The rows' RFR against the built-in frequencies, of no stated size, then each usable reference and subcorpus."""
    if built_in := built_in_reference(live.run.corpus.language.code):
        yield Ratios(str(BUILT_IN), 0, rfr_by_subcorpus(live.run, built_in, rows)[0].rfr)
    # Searching a large corpus takes seconds, and neither a run nor a reference ever changes.
    question = f"{live.record.run.path}:{sha256(rows.tobytes()).hexdigest()}"
    for record in usable_references(user, project):
        with suppress(InputError):
            count = partial(rfr_by_subcorpus, live.run, open_reference(record), rows)
            for part in cache.get_or_set(f"rfr:{record.stored_in}:{question}", count) or []:
                yield part._replace(name=f"{record.name}: {part.name}" if part.name else record.name)
