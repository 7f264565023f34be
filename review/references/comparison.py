from contextlib import suppress

import numpy as np
from django.contrib.auth.models import User
from django.utils.translation import gettext_lazy

from extraction.measures.comparison import Ratios, rfr_by_subcorpus
from extraction.measures.reference import built_in_reference
from extraction.messages import InputError
from extraction.run import Run
from review.models.projects import Project
from review.references.access import open_reference, usable_references

BUILT_IN = gettext_lazy("Built-in frequencies")


def rfr_by_reference(project: Project, user: User, run: Run, rows: np.ndarray) -> list[Ratios]:
    """The rows' RFR against the built-in frequencies, of no stated size, then each usable reference and subcorpus."""
    ratios = []
    if built_in := built_in_reference(run.corpus.language.code):
        ratios.append(Ratios(str(BUILT_IN), 0, rfr_by_subcorpus(run, built_in, rows)[0].rfr))
    for record in usable_references(user, project):
        with suppress(InputError):
            parts = rfr_by_subcorpus(run, open_reference(record), rows)
            ratios += [
                part._replace(name=f"{record.name}: {part.name}" if part.name else record.name) for part in parts
            ]
    return ratios
