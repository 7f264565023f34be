from collections import Counter

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.candidates.arrays import FEWEST_SLOTS, factorise, look_up, tally
from extraction.candidates.key_hashes import KeyHashes


def assert_numbered_in_order_of_appearance(keys):
    numbers, firsts = factorise(np.array(keys, np.uint64))
    expected = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    assert numbers.tolist() == [expected[key] for key in keys]
    assert firsts.tolist() == sorted({key: place for place, key in reversed(list(enumerate(keys)))}.values())


@given(st.lists(st.integers(0, 9) | st.integers(0, 2**64 - 1)))
def test_keys_are_numbered_in_order_of_appearance(keys):
    assert_numbered_in_order_of_appearance(keys)


def test_keys_keep_their_numbers_when_the_table_grows():
    keys = np.random.default_rng(0).integers(0, 8 * FEWEST_SLOTS, 20 * FEWEST_SLOTS) << 20
    assert_numbered_in_order_of_appearance(keys.tolist())


@given(st.lists(st.tuples(st.integers(0, 5), st.booleans())))
def test_a_tally_counts_the_chosen_places(places):
    numbers, chosen = np.array([number for number, _ in places], np.int32), np.array([on for _, on in places], bool)
    for where, counted in ((None, numbers), (chosen, numbers[chosen])):
        assert tally(numbers, 7, where).tolist() == [Counter(counted.tolist())[number] for number in range(7)]


@pytest.mark.parametrize("kind", [bool, np.int8, np.int32, np.float32])
def test_looking_up_is_indexing(kind):
    table, indices = np.array([0, -3, 7.5]).astype(kind), np.array([2, 0, -1, 1, 1], np.int32)
    assert look_up(table, indices).dtype == table.dtype
    assert look_up(table, indices).tolist() == table[indices].tolist()


@given(st.lists(st.tuples(st.text("abé水", max_size=3), st.text("abé水", max_size=3)), min_size=1))
def test_joined_keys_hash_alike_just_when_they_spell_alike(pairs):
    firsts = np.arange(0, 2 * len(pairs), 2)
    joined = KeyHashes.of(pl.Series([key for pair in pairs for key in pair])).joined([firsts, firsts + 1])
    spellings = ["".join(pair) for pair in pairs]
    assert joined.tolist() == KeyHashes.of(pl.Series(spellings)).hashes.tolist()
    assert len(set(joined.tolist())) == len(set(spellings))
