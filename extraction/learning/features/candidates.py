"""Features of a candidate as a whole: its measures, its shape, and how it nests."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from extraction.candidates.arrays import greatest
from extraction.learning.features.anatomy import Anatomy
from extraction.learning.features.scales import as_share
from extraction.run import Run

SHAPES = {
    "hyphen": "-",
    "digit": r"\d",
    "opens with a digit": r"^\d",
    "acronym": r"^\p{Lu}{2,6}s?$",
    "capital": r"\p{Lu}",
    "symbol": r"[^\pL\d '-]",
    "short word": r"(?:^| )\S\S?$|^\S\S? ",
    "mixed case": r"\p{Ll}\p{Lu}",
    "rare letter": r"[\u0180-\u024f\p{Greek}]",
}


def candidate_features(run: Run, anatomy: Anatomy) -> Iterator[tuple[str, np.ndarray]]:
    count, length, term = pl.col("clean_count"), pl.col("length").cast(pl.Int32), pl.col("term")
    forms = pl.col("forms").list.len()
    amounts = {
        "count": count.log1p(),
        "forms": forms.log(),
        "length": length.clip(1, 6),
        "letters": term.str.len_chars().log(),
        "rfr": pl.col("rfr").log1p(),
        "general frequency": (pl.col("general") + 1e-9).log(),
        "usage g2": pl.col("usage_g2").sign() * pl.col("usage_g2").abs().log1p(),
        "ridf": pl.col("ridf"),
        "gmi": pl.col("gmi"),
        "longer candidates": pl.col("nested_in").log1p(),
        "c-value an occurrence": pl.col("c_value") / (length + 1).log(2) / count,
    }
    shares = {
        "seen once": count <= 1,
        "forms an occurrence": (forms - 1) / count.clip(1),
        "documents an occurrence": pl.col("documents") / pl.col("count"),
        "outside clutter": count / pl.col("count"),
        "one word": length == 1,
        "two words": length == 2,
        "head is last": (pl.col("head") == length - 1) & (length > 1),
        "fits a pattern": pl.col("matched"),
        "name": pl.col("is_name"),
        "left entropy": pl.col("entropy_left") / (count + 2).log(2),
        "right entropy": pl.col("entropy_right") / (count + 2).log(2),
        **{name: term.str.contains(shape) for name, shape in SHAPES.items()},
    }
    for column in run.table.select(**amounts, **shares).cast(pl.Float32):
        yield column.name, as_share(column.to_numpy()) if column.name in shares else column.to_numpy()
    counts, lengths = run.table["clean_count"].to_numpy(), run.table["length"].to_numpy()
    yield "linking words", lengths - np.diff(anatomy.content_bounds)
    longer, shorter = run.nesting["longer"].to_numpy(), run.nesting["shorter"].to_numpy()
    yield "share in one longer candidate", as_share(greatest(shorter, counts[longer], len(run)) / (counts + 0.01))
    yield "commonest phrase inside", np.log1p(greatest(longer, (counts * (lengths > 1))[shorter], len(run)))
