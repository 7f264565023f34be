"""From groups of forms to rows, each with a citation form."""

import numpy as np
import polars as pl

from extraction.candidates.arrays import factorise
from extraction.candidates.grammar import load_grammar
from extraction.candidates.lexicon import without_accents
from extraction.languages import Language

# What a row has from all its forms, and from the one that it is cited by.
SUMMED = ("count", "clean_count", "matched", "capitalised")
CITED = ("pattern", "length", "token", "head", "key", "variant")
LEAST_CAPITALISED_SHARE_OF_NAME = 0.8


def cite(language: Language, forms: pl.DataFrame) -> tuple[pl.DataFrame, np.ndarray]:
    """A row for each group, the commonest first; and each form's row."""
    best_first = forms.select(pl.arg_sort_by(_unfitness(language), "alphabetical")).to_series().to_numpy()
    groups = np.empty(len(forms), np.int32)
    groups[best_first], firsts = factorise(forms["group"].to_numpy()[best_first])
    cited = best_first[firsts]
    totals = pl.DataFrame({name: np.bincount(groups, forms[name].to_numpy()).astype(np.int32) for name in SUMMED})
    order = _order_by(-totals["count"].to_numpy(), forms["alphabetical"].to_numpy()[cited])
    rows = np.argsort(order).astype(np.int32)[groups]

    by_row = best_first[_order_by(rows[best_first], np.arange(len(rows)))]
    texts = forms.select("text", row=rows)[by_row].group_by(pl.col("row").set_sorted(), maintain_order=True).agg("text")
    table = forms.select("named", *CITED, term="text")[cited[order]].hstack(totals[order])
    table = table.with_columns(pl.col("matched", "capitalised").truediv(pl.col("count")).cast(pl.Float32))
    joined = pl.when(pl.col("forms").list.len() == 1).then("term").otherwise(pl.col("forms").list.join("|"))
    table = table.with_columns(forms=texts["text"]).with_columns(folded=joined.str.to_lowercase())
    is_name = pl.col("named") & (pl.col("capitalised") >= LEAST_CAPITALISED_SHARE_OF_NAME)
    return table.select("term", "forms", *SUMMED, *CITED, without_accents(pl.col("folded")), is_name=is_name), rows


def _order_by(first: np.ndarray, then: np.ndarray) -> np.ndarray:
    return np.argsort((first.astype(np.int64) << 32) + then)


def _unfitness(language: Language) -> pl.Expr:
    """A row is cited by the commonest of its forms that look like a dictionary entry."""
    oblique = load_grammar(language).oblique
    is_oblique = pl.col("text").str.contains(oblique) if oblique else pl.col("length") == 0
    drawbacks = 4 * (pl.col("matched") == 0) + 2 * is_oblique + pl.col("inflected")
    # Where a word's base form is not attested, its shortest form is the nearest.
    letters = (pl.col("inflected") & (pl.col("length") == 1)) * pl.col("text").str.len_chars()
    return (drawbacks.cast(pl.Int64) * 2**10 + letters) * 2**32 - pl.col("prose_count") - pl.col("count")
