"""Finds given phrases in a corpus, whatever their tags, inflection, case and hyphens."""

import numpy as np
import polars as pl

from extraction.candidates.arrays import marked
from extraction.text.corpus import SENTENCE_START, Corpus

LONGEST_PHRASE = 30


def find_phrases(corpus: Corpus, word_keys: pl.Series, phrases: pl.Series) -> pl.DataFrame:
    """The `start`, `length` and `key` of every occurrence within a sentence.

    `word_keys` are the lexicon's keys for the vocabulary, and each phrase is a list of stems. A word may cover
    several of a phrase's stems ("wind-turbine" for "wind turbine"), but not a part of one ("in flow" for "inflow").
    """
    phrases = phrases.filter(phrases.list.len().is_between(1, LONGEST_PHRASE))
    beginnings, steps = _build_trie(phrases, word_keys)
    is_phrase = beginnings.is_in(phrases.list.join("").implode()).to_numpy()
    has_key = (word_keys != "").to_numpy()
    first_steps = steps.filter(pl.col("node") == 0)
    node_of_word = np.zeros(len(word_keys), dtype=np.int32)
    node_of_word[first_steps["word"].to_numpy()] = first_steps["next"].to_numpy()
    starts = np.flatnonzero((node_of_word > 0)[corpus.words]).astype(np.int32)
    nodes = node_of_word[corpus.words[starts]]
    goes_on = marked(len(beginnings), steps["node"].to_numpy())
    may_follow = marked(len(word_keys), steps.filter(pl.col("node") > 0)["word"].to_numpy())
    found = []
    for length in range(1, LONGEST_PHRASE + 1):
        ends = is_phrase[nodes] & has_key[corpus.words[starts + length - 1]]
        found.append(
            pl.DataFrame({"start": starts[ends], "node": nodes[ends]}).with_columns(length=pl.lit(length, pl.UInt8))
        )
        following = corpus.words.take(starts + length, mode="clip")
        alive = np.flatnonzero(goes_on[nodes] & may_follow[following] & (starts + length < len(corpus)))
        alive = alive[corpus.flags[starts[alive] + length] & SENTENCE_START == 0]
        if not len(alive):
            break
        walk = pl.DataFrame({"start": starts[alive], "node": nodes[alive], "word": following[alive]})
        walk = walk.join(steps, on=["node", "word"], maintain_order="left")
        starts, nodes = walk["start"].to_numpy(), walk["next"].to_numpy()
    return pl.concat(found).select("start", "length", key=pl.lit(beginnings).gather(pl.col("node")))


def _build_trie(phrases: pl.Series, word_keys: pl.Series) -> tuple[pl.Series, pl.DataFrame]:
    """The phrases' beginnings, sorted, as nodes; and the steps by which a `word` leads from a `node` to the `next`."""
    stems = pl.col("stems")
    cuts = (
        phrases.to_frame("stems")
        .with_row_index("phrase")
        .with_columns(cut=pl.int_ranges(stems.list.len() + 1))
        .explode("cut")
        .select(
            "phrase",
            "cut",
            text=stems.list.head(pl.col("cut")).list.join(""),
            inner=pl.col("cut").is_between(1, stems.list.len() - 1),
        )
        .with_columns(node=pl.col("text").rank("dense").cast(pl.Int32) - 1)
    )
    # A word with an empty key, such as the "'s" of a possessive, steps from an inner node to the same node.
    steps = (
        cuts.join(cuts, on="phrase")
        .filter(pl.col("cut") < pl.col("cut_right") + pl.col("inner"))
        .unique(["node", "node_right"])
        .select("node", next="node_right", key=pl.col("text_right").str.strip_prefix(pl.col("text")))
        .join(word_keys.to_frame("key").with_row_index("word"), on="key")
        .select("node", "next", pl.col("word").cast(pl.Int32))
    )
    return cuts.unique("node").sort("node")["text"], steps
