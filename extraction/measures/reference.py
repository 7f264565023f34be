"""General language, to compare a corpus with: the built-in frequencies, a frequency list, or a tagged corpus."""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from os.path import commonprefix

import numpy as np
import polars as pl

from extraction.candidates.lexicon import Lexicon
from extraction.candidates.phrases import find_phrases
from extraction.measures.usage import ABSENT_COUNT
from extraction.text.corpus import Corpus
from extraction.text.words import intern, positions_in

# wordfreq's lists go down to one word in a hundred million.
BUILT_IN_SIZE = 100_000_000
MOST_SUBCORPORA = 50
OUTSIDE_FOLDERS = "/"


@dataclass(frozen=True, eq=False)
class CorpusReference:
    """Its `count`, like a list's, takes phrases as lists of the lexicon's stems."""

    corpus: Corpus

    @property
    def size(self) -> float:
        return self.corpus.word_count

    @cached_property
    def subcorpora(self) -> dict[str, int]:
        """Words by name, in order."""
        words = self.corpus.documents.group_by(self._folders).agg(pl.col("word_count").sum())
        return dict(words.sort("folder").iter_rows())

    def count(self, lexicon: Lexicon, phrases: pl.Series) -> np.ndarray:
        found = self._find(lexicon, phrases)
        return _count_keys(phrases, found["key"])

    def count_by_subcorpus(self, lexicon: Lexicon, phrases: pl.Series) -> np.ndarray:
        """A row for each subcorpus."""
        found = self._find(lexicon, phrases)
        folders = self._folders.gather(self.corpus.document_of(found["start"].to_numpy()))
        return np.stack([_count_keys(phrases, found["key"].filter(folders == name)) for name in self.subcorpora])

    def _find(self, lexicon: Lexicon, phrases: pl.Series) -> pl.DataFrame:
        return find_phrases(self.corpus, _vocabulary_keys(lexicon, self.corpus), phrases)

    @cached_property
    def _folders(self) -> pl.Series:
        """Each document's subcorpus: its folder at the first level where the folders differ."""
        paths = [name.split("/")[:-1] for name in self.corpus.documents["name"]]
        level = len(commonprefix([path for path in paths if path]))
        folders = pl.Series(
            "folder", [path[level].removesuffix(".zip") if path[level:] else OUTSIDE_FOLDERS for path in paths]
        )
        return folders if folders.n_unique() <= MOST_SUBCORPORA else pl.Series("folder", [OUTSIDE_FOLDERS] * len(paths))


@lru_cache(maxsize=4)
def _vocabulary_keys(lexicon: Lexicon, corpus: Corpus) -> pl.Series:
    return lexicon.keys(corpus.vocabulary)


def _count_keys(phrases: pl.Series, found: pl.Series) -> np.ndarray:
    counts = (
        phrases.list.join("").to_frame("key").join(found.value_counts(), on="key", how="left", maintain_order="left")
    )
    return counts["count"].fill_null(0).to_numpy().astype(float)


@dataclass(frozen=True, eq=False)
class FrequencyList:
    entries: pl.DataFrame  # word (folded; it may be a phrase), count
    size: float

    def count(self, lexicon: Lexicon, phrases: pl.Series) -> np.ndarray:
        """A phrase that isn't listed gets the geometric mean of two bounds on its frequency.

        It is at most as frequent as its rarest word, and a phrase is seldom rarer than its words meet by chance.
        A word that isn't listed gets half the count of the rarest one that is, as lists are cut off somewhere.
        """
        keys, counts = _counts_by_key(self, lexicon)
        distinct, numbers = intern(phrases.explode().drop_nulls())
        unlisted = ABSENT_COUNT * self.entries["count"].to_numpy().min()
        logarithms = np.log(np.append(counts, unlisted)[positions_in(keys, distinct)] / self.size)
        lettered = distinct.str.contains(r"\pL").to_numpy()[numbers]
        owners = np.repeat(np.arange(len(phrases)), phrases.list.len().to_numpy())[lettered]
        logarithms = logarithms[numbers[lettered]]
        rarest = np.full(len(phrases), np.inf)
        np.minimum.at(rarest, owners, logarithms)
        estimates = np.exp((rarest + np.bincount(owners, logarithms, len(phrases))) / 2) * self.size
        listed = np.append(counts, 0)[positions_in(keys, phrases.list.join(""))]
        return np.maximum(listed, np.where(np.isfinite(estimates), estimates, 0))


@lru_cache(maxsize=2)
def _counts_by_key(frequencies: FrequencyList, lexicon: Lexicon) -> tuple[pl.Series, np.ndarray]:
    word = pl.col("word")
    relevant = frequencies.entries.filter(word.is_in(lexicon.stems["piece"].implode()) | word.str.contains("[ '-]"))
    keys, places = intern(lexicon.keys(relevant["word"]))
    return keys, np.bincount(places, relevant["count"].to_numpy(), len(keys))


Reference = CorpusReference | FrequencyList


def with_other_forms(
    lexicon: Lexicon, table: pl.DataFrame, forms: pl.DataFrame, rows: np.ndarray, cited: pl.Series
) -> tuple[np.ndarray, pl.Series]:
    """The owners and stems of all that a reference must count for these rows: what is `cited`, and conjugations."""
    others = forms.filter(np.isin(forms["row"].to_numpy(), rows))
    others = others.filter(pl.col("key") != table["key"].gather(others["row"]))
    others = others.unique(["row", "key"], keep="first", maintain_order=True)
    return np.append(rows, others["row"].to_numpy()), pl.concat([cited, lexicon.stem(others["form"])])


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
