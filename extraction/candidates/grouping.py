"""From variants to forms, and from forms to the groups that become rows."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import polars as pl

from extraction.candidates.arrays import factorise, factorise_texts, greatest
from extraction.candidates.citing import cite
from extraction.candidates.forms import fold
from extraction.candidates.grammar import NOUNS, load_grammar
from extraction.candidates.words import join_spans, spell
from extraction.languages import Language
from extraction.text.corpus import Corpus

TALLIES = ("kept", "count", "clean_count", "prose_count", "capitalised", "matched")
PART_COUNTS = ("joint", "prefix", "suffix", "middle", "first", "last")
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
    # Only to save work. A rare conjugation may yet join its verb's row.
    may_last = _is_frequent(variants, variants["key_hash"], min_count) | (variants["length"] == 1)
    chosen = variants.select("variant", "token", "length", *TALLIES)
    chosen = chosen.filter(may_last & (variants["lettered"] | variants["kept"]))
    chosen = chosen.with_columns(text=spell(corpus, chosen["token"].to_numpy(), chosen["length"].to_numpy()))
    texts, text_of_chosen = _commonest(chosen, "text", "matched")
    forms, form_of_text = _commonest(texts.with_columns(form=pl.col("text").str.to_lowercase()), "form", "prose_count")
    with ThreadPoolExecutor(1) as beside:
        alphabetical = beside.submit(forms["form"].rank, "ordinal")
        forms = _assign_groups(_describe_forms(corpus, words, forms), group_forms, groups)
        lasts = _is_frequent(forms, forms["group"], min_count)
        forms = forms.with_columns(alphabetical=alphabetical.result()).filter(lasts)
        order = np.argsort(forms["alphabetical"].to_numpy())
        listed = beside.submit(forms.select("form", "key", "token", "length").gather, order)
        table, rows = cite(corpus.language, forms)

    row_of_form, row_of_variant = np.full(len(lasts), -1, dtype=np.int32), np.full(len(variants), -1, dtype=np.int32)
    row_of_form[lasts.to_numpy()] = rows
    row_of_variant[chosen["variant"].to_numpy()] = row_of_form[form_of_text[text_of_chosen]]
    table = table.drop("variant").hstack(variants.select(PART_COUNTS)[table["variant"]])
    return Grouping(table, listed.result().with_columns(row=rows[order]), row_of_variant)


def _is_frequent(table: pl.DataFrame, hashes: pl.Series, min_count: int) -> pl.Series:
    """Whether the lines with each one's hash are frequent enough together, or one of them is kept."""
    groups, _ = factorise(hashes.to_numpy())
    totals = np.bincount(groups, table["count"].to_numpy() + table["kept"].to_numpy() * min_count)
    return pl.Series((totals >= min_count)[groups])


def _commonest(table: pl.DataFrame, spelling: str, preference: str) -> tuple[pl.DataFrame, np.ndarray]:
    """One line for each spelling: its preferred member, with the tallies of all. Then which line each has joined."""
    groups, firsts = factorise_texts(table[spelling])
    merits = table[preference].to_numpy().astype(np.int64) << 32 | table["count"].to_numpy()
    tied = np.flatnonzero(merits == greatest(groups, merits, len(firsts))[groups])
    tokens = table["token"].to_numpy()[tied]
    earliness = np.iinfo(tokens.dtype).max - tokens
    winners = tied[earliness == greatest(groups[tied], earliness, len(firsts))[groups[tied]]]
    firsts[groups[winners]] = winners
    totals = [
        pl.Series(name, np.bincount(groups, table[name].to_numpy()).astype(np.int32)).cast(table[name].dtype)
        for name in TALLIES
    ]
    return table.drop(TALLIES)[firsts].with_columns(totals), groups


def _describe_forms(corpus: Corpus, words: pl.DataFrame, forms: pl.DataFrame) -> pl.DataFrame:
    tokens, lengths = forms["token"].to_numpy(), forms["length"].to_numpy()
    tag_names = pl.Series(corpus.language.tags)
    patterns = join_spans(tokens, lengths, lambda at: tag_names.gather(corpus.tags[at]), " ")
    numbers, firsts = factorise_texts(patterns)
    offsets = np.array([_head(corpus.language, pattern) for pattern in patterns.gather(firsts)], np.uint8)[numbers]
    head_tokens = tokens + offsets
    # Case repair has left a capital only where the word has it in running text. That says nothing of a German noun.
    may_be_name = np.isin(corpus.language.word_classes, ["PROPN"] if corpus.language.capitalises_nouns else NOUNS)
    has_name_shape = corpus.vocabulary.str.contains(NAME_SHAPE)
    heads = words.select("inflected", "verb", named=has_name_shape)[corpus.words[head_tokens]]
    verb = pl.when(pl.col("length") == 1).then(heads["verb"])
    return forms.with_columns(
        pattern=patterns,
        head=offsets,
        key=join_spans(tokens, lengths, lambda at: words["key"].gather(corpus.words[at])),
        verb=verb,
        inflected=pl.coalesce(verb != pl.col("form"), heads["inflected"]),
        named=heads["named"] & pl.Series(may_be_name[corpus.tags[head_tokens]]),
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
    placed = pl.col("form").replace_strict(places, default=None, return_dtype=pl.UInt64)
    conjugated = pl.when(pl.col("verb").is_not_null()).then(pl.col("verb").hash(seed=1))
    automatic = pl.coalesce(conjugated, pl.col("key").hash()) if group_forms else pl.col("form").hash()
    return forms.with_columns(group=pl.coalesce(placed, automatic) if places else automatic)
