"""The kinds of background job. Each queue has its own workers, so a quick job never waits behind a slow one."""

from dataclasses import dataclass

from extraction.messages import translatable

QUICK = "quick"
SLOW = "slow"
QUEUES = (QUICK, SLOW)


@dataclass(frozen=True)
class Kind:
    handler: str
    label: str
    queue: str
    routine: bool = False  # Runs so often that pages show it only when it fails.
    can_wait: bool = False  # Nobody is waiting for it, so other jobs go first.


KINDS = {
    "extract": Kind("review.pipeline.extraction.extract", translatable("Extraction"), SLOW),
    "tag": Kind("review.pipeline.tagging.tag", translatable("Reading and tagging"), SLOW),
    "embed": Kind("review.pipeline.embedding.embed", translatable("Embedding"), SLOW, can_wait=True),
    "train": Kind("review.pipeline.training.train", translatable("Training"), QUICK, routine=True),
    "evaluate": Kind(
        "review.pipeline.evaluation.evaluate", translatable("Cross-validation"), SLOW, routine=True, can_wait=True
    ),
    "compare": Kind("review.comparisons.jobs.compare", translatable("Classifier comparison"), SLOW),
    "import": Kind("review.exchange.importing.import_terms", translatable("Importing terms"), SLOW),
    "reference": Kind("review.references.jobs.build_reference", translatable("Reference corpus"), SLOW),
}
PATIENT_KINDS = [key for key, kind in KINDS.items() if kind.can_wait]
