"""Finding candidates at the desk, to open them or to merge them."""

from extraction.candidates.relatives import relatives
from extraction.run import Run
from review.candidates.listing import Criteria, matching_rows, page_of_rows
from review.decisions.state import ReviewState
from review.live import Live
from review.models.projects import Project

HITS = 20


def search_rows(project: Project, live: Live, state: ReviewState, text: str) -> list[int]:
    """The candidate that was typed, then the likeliest terms among those that contain it."""
    containing = page_of_rows(live, matching_rows(project, live, state, Criteria(text=text)), "-score", 0, HITS)
    return [row for row in dict.fromkeys([*live.run.match([text]).tolist(), *containing.tolist()]) if row >= 0]


def likely_variants(run: Run, row: int) -> list[int]:
    return [suggestion.row for suggestion in relatives(run, row).suggested]
