"""What candidates share within one corpus: spellings, heads, patterns and neighbours. Only labels give them weight."""

import numpy as np
import polars as pl
from scipy import sparse

from extraction.candidates.arrays import factorise, factorise_texts, look_up, marked, tally
from extraction.learning.features.anatomy import Anatomy
from extraction.run import Run

# The prior variance of each kind's effect on the log-odds.
SPELLING, HEAD, PATTERN, NEIGHBOURS = 1.0, 0.4, 0.2, 0.4
PIECE_LETTERS = (3, 5)
LONGEST_SPELLING = 30


def compute_traits(run: Run, anatomy: Anatomy) -> tuple[sparse.csr_array, sparse.csr_array]:
    """Rows by traits, and traits by pieces. A word's pieces are its runs of letters; any other trait is one piece."""
    stems, rows = run.words["stem"].to_numpy(), np.arange(len(run), dtype=np.int32)
    stem_count, words = stems.max() + 1, run.corpus.words
    patterns, _ = factorise_texts(run.table["pattern"])
    content_rows = np.repeat(rows, np.diff(anatomy.content_bounds))
    before, after = (look_up(stems, look_up(words, tokens)) for tokens in (anatomy.starts - 1, anatomy.following))
    kinds = [
        unit_rows(content_rows, stems[anatomy.content], (len(run), stem_count), SPELLING),
        unit_rows(rows, stems[anatomy.heads], (len(run), stem_count), HEAD),
        unit_rows(rows, patterns, (len(run), patterns.max() + 1), PATTERN),
        unit_rows(anatomy.owners, before, (len(run), stem_count), NEIGHBOURS / 2),
        unit_rows(anatomy.owners, after, (len(run), stem_count), NEIGHBOURS / 2),
    ]
    traits = sparse.hstack(kinds, format="csr")
    del kinds, before, after
    spellings, others = _spellings(run, anatomy, stem_count), traits.shape[1] - stem_count
    own_pieces = sparse.eye_array(others, spellings.shape[1] + others, k=spellings.shape[1], dtype=np.float32)
    spellings.resize(stem_count, own_pieces.shape[1])
    return traits, sparse.vstack([spellings, own_pieces.tocsr()], format="csr")


def words_in_common(run: Run, traits: sparse.csr_array, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each of the rows and each of the others, the cosine of their content words."""
    words = slice(run.words["stem"].to_numpy().max() + 1)
    return (traits[rows][:, words] @ traits[others][:, words].T).toarray() / SPELLING


def unit_rows(
    rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int], variance: float, weights: np.ndarray | None = None
) -> sparse.csr_array:
    """A matrix whose entries' squares are in proportion to the weights, and add up to `variance` in each row."""
    weights = np.ones(len(rows), np.float32) if weights is None else weights
    matrix = sparse.csr_array((weights, (rows, columns)), shape)
    scales = (variance / np.maximum(matrix.sum(axis=1), 1e-9)).astype(np.float32)
    matrix.data = np.sqrt(matrix.data * np.repeat(scales, np.diff(matrix.indptr)))
    return matrix


def _spellings(run: Run, anatomy: Anatomy, stem_count: int) -> sparse.csr_array:
    """Rare runs of letters weigh most."""
    is_content = marked(len(run.words), anatomy.content)
    used = run.words.select("stem", "key").filter(is_content).unique("stem", maintain_order=True)
    spelling = pl.col("spelling")
    padded = used.select("stem", spelling=" " + pl.col("key").str.head(LONGEST_SPELLING) + " ")
    pieces = pl.concat(
        padded.with_columns(offset=pl.int_ranges((spelling.str.len_chars().cast(int) - letters + 1).clip(1)))
        .explode("offset")
        .select("stem", piece=spelling.str.slice("offset", letters).hash())
        for letters in PIECE_LETTERS
    )
    stems, (numbers, firsts) = pieces["stem"].to_numpy(), factorise(pieces["piece"].to_numpy())
    rarity = np.log(len(used) / tally(numbers, len(firsts))).clip(0) + 1
    return unit_rows(stems, numbers, (stem_count, len(firsts)), 1, look_up((rarity**2).astype(np.float32), numbers))
