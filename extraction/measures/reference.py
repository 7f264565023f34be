"""General language, to compare a corpus with: the built-in frequencies, a frequency list, or a tagged corpus."""

from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np
import polars as pl

from extraction.candidates.lexicon import Lexicon
from extraction.candidates.phrases import find_phrases
from extraction.text.corpus import Corpus

# wordfreq's lists go down to one word in a hundred million.
BUILT_IN_SIZE = 100_000_000


class Reference(Protocol):
    @property
    def size(self) -> float: ...

    def count(self, lexicon: Lexicon, phrases: pl.Series) -> np.ndarray:
        """How often each phrase, a list of the lexicon's stems, occurs."""


@dataclass(frozen=True)
class CorpusReference:
    corpus: Corpus

    @property
    def size(self) -> float:
        return self.corpus.word_count

    def count(self, lexicon: Lexicon, phrases: pl.Series) -> np.ndarray:
        counts = find_phrases(self.corpus, lexicon.keys(self.corpus.vocabulary), phrases)["key"].value_counts()
        keys = phrases.list.join("").to_frame("key")
        return (
            keys.join(counts, on="key", how="left", maintain_order="left")["count"]
            .fill_null(0)
            .to_numpy()
            .astype(float)
        )


@dataclass(frozen=True)
class FrequencyList:
    entries: pl.DataFrame  # word (folded; it may be a phrase), count
    size: float

    def count(self, lexicon: Lexicon, phrases: pl.Series) -> np.ndarray:
        """A phrase that isn't listed gets the geometric mean of two bounds on its frequency.

        It is at most as frequent as its rarest word, and a phrase is seldom rarer than its words meet by chance.
        """
        word = pl.col("word")
        relevant = self.entries.filter(word.is_in(lexicon.stems["piece"].implode()) | word.str.contains("[ '-]"))
        listed = relevant.group_by(key=lexicon.keys(relevant["word"])).agg(pl.col("count").sum())
        table = phrases.to_frame("stem").with_row_index("phrase")
        logarithm = (pl.col("count").fill_null(0) / self.size).log()
        estimates = (
            table.explode("stem")
            .filter(pl.col("stem").str.contains(r"\pL"))
            .join(listed, left_on="stem", right_on="key", how="left", maintain_order="left")
            .group_by("phrase")
            .agg(estimate=((logarithm.min() + logarithm.sum()) / 2).exp() * self.size)
        )
        return (
            table.select("phrase", key=pl.col("stem").list.join(""))
            .join(listed, on="key", how="left", maintain_order="left")
            .join(estimates, on="phrase", how="left", maintain_order="left")
            .select(pl.max_horizontal("count", "estimate").fill_null(0))
            .to_series()
            .to_numpy()
        )


@cache
def built_in_reference(language_code: str) -> FrequencyList | None:
    """None for a language that wordfreq lacks."""
    import wordfreq

    path = wordfreq.available_languages().get(language_code)
    if path is None:
        return None
    bands = wordfreq.read_cBpack(path)
    counts = np.repeat(BUILT_IN_SIZE * 10 ** (-np.arange(len(bands)) / 100), [len(band) for band in bands])
    entries = pl.DataFrame({"word": [word for band in bands for word in band], "count": counts})
    # Contractions such as "it's" and "l'" would count towards other words.
    return FrequencyList(entries.filter(~pl.col("word").str.contains("'", literal=True)), BUILT_IN_SIZE)
