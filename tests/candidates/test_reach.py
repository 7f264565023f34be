"""How much of the public gold lists the candidates cover, and how cleanly."""

from statistics import mean

import pytest

from extraction.building import build_run
from extraction.candidates.forms import fold
from termsite.commands.corpus import load_corpus


@pytest.mark.parametrize("language", ["en", "fr", "nl"])
def test_candidates_reach_the_gold_terms_in_rows_of_true_variants(shared_data, language):
    reaches = []
    for folder in (shared_data / "gold" / f"{domain}-{language}" for domain in ("corp", "equi", "wind")):
        gold = {fold(line.split("\t")[0]) for line in (folder / "terms.tsv").read_text("utf-8").splitlines()}
        rows = [
            list(map(fold, forms))
            for forms in build_run(load_corpus(folder / "texts", language)).table["forms"].to_list()
        ]
        forms = [form for row in rows for form in row]
        hits = [row for row in rows if not gold.isdisjoint(row)]
        covered, in_hits = len(gold.intersection(forms)), sum(map(len, hits))
        assert len(forms) == len(set(forms))
        assert covered / in_hits >= 0.93
        assert in_hits / len(hits) <= 1.4
        reaches.append(covered / len(gold))
    assert mean(reaches) >= 0.95
