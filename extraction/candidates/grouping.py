"""From variants to forms, and from forms to rows with a citation form."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.candidates.forms import fold
from extraction.candidates.grammar import NOUNS, load_grammar
from extraction.candidates.lexicon import without_accents
from extraction.candidates.words import join_spans, spell
from extraction.languages import Language
from extraction.text.corpus import Corpus

TALLIES = ("count", "clean_count", "prose_count", "capitalised", "matched")
PART_COUNTS = ("joint", "prefix", "suffix", "middle", "first", "last")
LEAST_CAPITALISED_SHARE_OF_NAME = 0.8
# "West-Europa", but neither "EU-begroting" nor an acronym.
NAME_SHAPE = r"^(?:\p{Lu}.*-)?\p{Lu}[^-]*\p{Ll}{2}[^-]*$"


class Grouping(NamedTuple):
    table: pl.DataFrame  # A candidate a row, the commonest first.
    forms: pl.DataFrame  # form (folded, sorted), key, row, token, length
    row_of_variant: np.ndarray  # -1 where dropped


def group_variants(
    corpus: Corpus,
    words: pl.DataFrame,
    variants: pl.DataFrame,
    min_count: int,
    group_forms: bool,
    groups: Sequence[Sequence[str]],
) -> Grouping:
    row_of_variant = np.full(len(variants), -1, dtype=np.int32)
    variants = variants.filter(pl.col("lettered") | pl.col("kept"))
    # Only to save work. A rare conjugation may yet join its verb's row.
    variants = variants.filter(_is_frequent("key_hash", min_count) | (pl.col("length") == 1))
    spellings = spell(corpus, variants["token"].to_numpy(), variants["length"].to_numpy())
    variants = variants.with_columns(text=spellings, form=spellings.str.to_lowercase())
    forms = _describe_forms(corpus, words, _commonest(_commonest(variants, "text", "matched"), "form", "prose_count"))
    forms = _assign_groups(forms, group_forms, groups).filter(_is_frequent("group", min_count))
    forms = forms.sort("form").with_row_index("alphabetical")
    table = _cite(corpus.language, forms)
    forms = forms.join(table.select("group").with_row_index("row"), on="group", maintain_order="left").cast(
        {"row": pl.Int32}
    )
    placed = variants.select("variant", "form").join(forms.select("form", "row"), on="form")
    row_of_variant[placed["variant"].to_numpy()] = placed["row"].to_numpy()
    return Grouping(table.drop("group"), forms.select("form", "key", "row", "token", "length"), row_of_variant)


def _is_frequent(group: str, min_count: int) -> pl.Expr:
    return (pl.col("count") + pl.col("kept") * min_count).sum().over(group) >= min_count


def _commonest(table: pl.DataFrame, group: str, preference: str) -> pl.DataFrame:
    """One line for each group: its preferred member, with the tallies of all."""
    ordered = table.sort(preference, "count", "token", descending=[True, True, False])
    others = pl.exclude(group, "kept", *TALLIES)
    return ordered.group_by(group).agg(others.first(), pl.col("kept").any(), pl.col(TALLIES).sum())


def _describe_forms(corpus: Corpus, words: pl.DataFrame, forms: pl.DataFrame) -> pl.DataFrame:
    tokens, lengths = forms["token"].to_numpy(), forms["length"].to_numpy()
    tag_names = pl.Series(corpus.language.tags)
    patterns = join_spans(tokens, lengths, lambda at: tag_names.gather(corpus.tags[at]), " ")
    head_offsets = {pattern: _head(corpus.language, pattern) for pattern in patterns.unique()}
    offsets = patterns.replace_strict(head_offsets, return_dtype=pl.UInt8).cast(pl.UInt8)
    head_tokens = tokens + offsets.to_numpy()
    # Case repair has left a capital only where the word has it in running text. That says nothing of a German noun.
    may_be_name = np.isin(corpus.language.word_classes, ["PROPN"] if corpus.language.capitalises_nouns else NOUNS)
    heads = words.select("inflected", "verb", word=corpus.vocabulary)[corpus.words[head_tokens]]
    verb = pl.when(pl.col("length") == 1).then(heads["verb"])
    return forms.with_columns(
        pattern=patterns,
        head=offsets,
        key=join_spans(tokens, lengths, lambda at: words["key"].gather(corpus.words[at])),
        verb=verb,
        inflected=pl.coalesce(verb != pl.col("form"), heads["inflected"]),
        named=heads["word"].str.contains(NAME_SHAPE) & pl.Series(may_be_name[corpus.tags[head_tokens]]),
    )


def _head(language: Language, pattern: str) -> int:
    """The offset of the word that the others depend on: the first or the last noun before any preposition."""
    classes = [language.word_classes[language.tags.index(tag)] for tag in pattern.split()]
    if "ADP" in classes[1:]:
        classes = classes[: classes.index("ADP", 1)]
    nouns = [offset for offset, word_class in enumerate(classes) if word_class in NOUNS] or range(len(classes))
    return nouns[0] if load_grammar(language).head_first else nouns[-1]


def _assign_groups(forms: pl.DataFrame, group_forms: bool, groups: Sequence[Sequence[str]]) -> pl.DataFrame:
    """Forms go together by key or verb, but for those that the user has placed. The later of two places counts."""
    places = {fold(form): place for place, group in enumerate(groups) for form in group}
    placed = pl.DataFrame(
        {"form": list(places), "place": list(places.values())}, schema={"form": pl.String, "place": pl.UInt64}
    )
    conjugated = pl.when(pl.col("verb").is_not_null()).then(pl.col("verb").hash(seed=1))
    automatic = pl.coalesce(conjugated, "key_hash") if group_forms else pl.col("form").hash()
    return forms.join(placed, on="form", how="left").with_columns(group=pl.coalesce("place", automatic)).drop("place")


def _cite(language: Language, forms: pl.DataFrame) -> pl.DataFrame:
    """A row for each group. It is cited by the commonest of its forms that look like a dictionary entry."""
    oblique = load_grammar(language).oblique
    is_oblique = pl.col("text").str.contains(oblique) if oblique else pl.col("length") == 0
    drawbacks = 4 * (pl.col("matched") == 0) + 2 * is_oblique + pl.col("inflected")
    # Where a word's base form is not attested, its shortest form is the nearest.
    letters = (pl.col("inflected") & (pl.col("length") == 1)) * pl.col("text").str.len_chars()
    unfitness = (drawbacks.cast(pl.Int64) * 2**10 + letters) * 2**32 - pl.col("prose_count") - pl.col("count")
    ordered = forms.sort(unfitness, maintain_order=True)
    rows = ordered.group_by("group").agg(
        pl.col("text").first().alias("term"),
        pl.col("text").alias("forms"),
        pl.col("count", "clean_count", "matched", "capitalised").sum(),
        pl.col("pattern", "length", "token", "head", "key", "named", "alphabetical", *PART_COUNTS).first(),
        pl.col("form").alias("folded"),
    )
    shares = pl.col("matched", "capitalised").truediv(pl.col("count")).cast(pl.Float32)
    is_name = pl.col("named") & (pl.col("capitalised") >= LEAST_CAPITALISED_SHARE_OF_NAME)
    return (
        rows.with_columns(shares, without_accents(pl.col("folded").list.join("|")))
        .with_columns(is_name=is_name)
        .drop("named")
        .sort(-pl.col("count"), "alphabetical")
        .drop("alphabetical")
    )
