import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.candidates.forms import fold, fold_for_search
from extraction.candidates.lexicon import folded, without_accents
from tests.candidates.support import candidate, row_of, tagged_run, terms


def phrases(tags, forms):
    """A sentence for each form. A form of one word gets the last tag."""
    lines = [zip(form.split(), tags.split()[-len(form.split()) :], strict=True) for form in forms]
    return "\n".join(" ".join(f"{word}/{tag}" for word, tag in line) for line in lines)


@pytest.mark.parametrize(
    ("language", "tags", "forms"),
    [
        ("en", "NN NN", ["wind turbine", "wind turbines", "wind-turbine", "windturbines"]),
        ("en", "NN", ["gearbox", "gearboxes"]),
        ("en", "NN", ["assembly", "assemblies"]),
        ("en", "NN", ["analysis", "analyses"]),
        ("en", "NN", ["vortex", "vortices"]),
        ("en", "NN", ["radius", "radii"]),
        ("en", "NN", ["optimisation", "optimizations"]),
        ("en", "NN NN", ["glass fibre", "glass fibers"]),
        ("en", "NN", ["behaviour", "behaviors"]),
        ("fr", "NOUN ADJ", ["réseau local", "réseaux locaux"]),
        ("fr", "ADJ", ["réactif", "réactive", "réactives"]),
        ("fr", "NOUN", ["éolienne", "Eoliennes"]),
        ("es", "NOUN ADJ", ["tensión nominal", "tensiones nominales"]),
        ("es", "NOUN ADP NOUN", ["luz de aviso", "luces de aviso"]),
        ("es", "NOUN", ["margen", "márgenes"]),
        ("pt", "NOUN ADJ", ["tensão nominal", "tensões nominais"]),
        ("pt", "NOUN", ["projeto", "projectos"]),
        ("nl", "NOUN", ["rotorblad", "rotorbladen"]),
        ("nl", "NOUN", ["wisselstroom", "wisselstromen"]),
        ("nl", "NOUN", ["hoofdas", "hoofdassen"]),
        ("nl", "ADJ NOUN", ["nominaal vermogen", "nominale vermogens"]),
        ("de", "ADJ NOUN", ["elektrischer Strom", "elektrischen Strom", "elektrische Ströme"]),
        ("de", "NOUN", ["Welle", "Wellen"]),
        ("de", "NOUN", ["Ventil", "Ventile", "Ventilen", "Ventils"]),
        ("de", "VERB", ["schließen", "schließt", "schlossen"]),
        ("fr", "VERB", ["galoper", "galope", "galopent"]),
        ("es", "VERB", ["medir", "mide", "midió"]),
        ("pt", "VERB", ["medir", "mede", "mediram"]),
        ("nl", "VERB", ["draaien", "draait"]),
        ("de", "NOUN", ["Zahnrad", "Zahnräder", "Zahnrädern", "Zahnrades"]),
    ],
)
def test_variants_share_a_row_that_is_cited_by_the_base_form(language, tags, forms):
    found = candidate(tagged_run(phrases(tags, [*forms, forms[1]]), language=language), forms[-1])
    assert found["term"] == forms[0]
    assert sorted(found["forms"]) == sorted(forms)
    assert found["count"] == len(forms) + 1


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("en", "bearing/NN", "bear/NN"),
        ("en", "news/NN", "new/JJ"),
        ("en", "aerodynamics/NNS", "aerodynamic/JJ"),
        ("en", "HTTPS/NNP", "HTTP/NNP"),
        ("en", "C++/NNP", "C/NNP"),
        ("en", "L1-2/NN", "L12/NN"),
        ("fr", "éolienne/NOUN\néolienne/ADJ\néolienne/ADJ", "éolien/ADJ"),
        ("es", "puerta/NOUN", "puerto/NOUN"),
        ("de", "Drucker/NOUN", "Druck/NOUN"),
        ("de", "Zähler/NOUN", "Zahl/NOUN"),
        ("de", "Kohle/NOUN", "Kohl/NOUN"),
        ("de", "Masse/NOUN", "Maß/NOUN"),
        ("fr", "pouvoir/NOUN", "peut/VERB"),
        ("fr", "isolé/VERB", "isoler/VERB"),
        ("en", "rated/VBN", "rate/VB"),
        ("de", "Fläche/NOUN", "flach/ADJ"),
    ],
)
def test_different_words_keep_their_own_rows(language, one, other):
    assert len(tagged_run(f"{one}\n{other}", language=language)) == 2


def test_a_phrase_is_cited_in_the_case_that_it_mostly_has():
    run = tagged_run("Wind/NNP Farm/NNP\nwind/NN farm/NN\nwind/NN farm/NN")
    assert candidate(run, "wind farm")["forms"] == ["wind farm"]


def test_only_the_head_is_put_in_the_singular():
    run = tagged_run("emissions/NNS limit/NN\n" * 2 + "emission/NN limit/NN\nemissions/NNS limits/NNS")
    assert candidate(run, "emission limit")["term"] == "emissions limit"


def test_an_occurrence_counts_even_where_the_tagger_erred():
    found = candidate(tagged_run("pitch/NN control/NN\npitch/RB control/IN"), "pitch control")
    assert (found["count"], found["matched"], found["pattern"]) == (2, 0.5, "NN NN")


def test_one_tagging_mistake_makes_no_candidate_of_a_common_word():
    assert terms(tagged_run("in/IN\n" * 30 + "in/NN\nrotor/NN")) == ["rotor"]


def test_auxiliaries_addresses_and_half_words_are_no_candidates():
    assert terms(tagged_run("is/VBZ\nhttp://a.example/NN\npre-/NN\n%/NN\nhub/NN")) == ["hub"]


def test_names_are_flagged_but_acronyms_and_eponyms_are_not():
    run = tagged_run("European/NNP Commission/NNP\nReynolds/NNP number/NN\nHAWT/NNP")
    flags = [candidate(run, form)["is_name"] for form in ("European Commission", "Reynolds number", "HAWT")]
    assert flags == [True, False, False]


@pytest.mark.parametrize(
    ("language", "phrase", "is_name"),
    [
        ("fr", "Parlement/NOUN européen/ADJ", True),
        ("nl", "West-Europa/PROPN", True),
        ("nl", "EU-begroting/PROPN", False),
        ("de", "Rotorblatt/NOUN", False),
        ("de", "Hamburg/PROPN", True),
    ],
)
def test_a_capital_marks_a_name_unless_every_noun_has_one(language, phrase, is_name):
    assert tagged_run(phrase, language=language).table.sort("length")["is_name"][-1] == is_name


def test_a_word_without_its_base_form_is_cited_by_its_shortest():
    run = tagged_run("britischen/ADJ\nbritischen/ADJ\nbritische/ADJ", language="de")
    assert terms(run) == ["britische"]


def test_conjugations_are_counted_together_on_both_sides_of_the_comparison():
    text = "permettre/VERB\npermet/VERB"
    together = candidate(tagged_run(text, language="fr", min_count=2), "permet")
    apart = [tagged_run(line, language="fr").table["general"][0] for line in text.splitlines()]
    assert together["general"] == pytest.approx(sum(apart))


def test_the_number_of_a_figure_is_no_part_of_a_candidate():
    assert set(terms(tagged_run("figure/NN 5/CD\ntype/NN 2/CD"))) == {"figure", "type", "type 2"}


def test_ungrouped_forms_are_a_row_each():
    run = tagged_run("blade/NN\nBlade/NN\nblades/NNS", group_forms=False)
    assert run.table.select("term", "count").rows() == [("blade", 2), ("blades", 1)]


def test_the_least_count_applies_to_a_row_not_to_each_form():
    assert terms(tagged_run("blade/NN\nblades/NNS\nhub/NN", min_count=2)) == ["blade"]


def test_a_large_corpus_drops_candidates_seen_once_unless_they_are_kept(monkeypatch):
    monkeypatch.setattr("extraction.building.LARGE_CORPUS_WORDS", 4)
    text = "blade/NN\nblade/NN\nhub/NN\nnacelle/NN"
    assert terms(tagged_run(text, keep=["Hubs"])) == ["blade", "hub"]
    assert len(tagged_run(text, min_count=1)) == 3


@pytest.mark.parametrize("known", ["gear box", "Gear-Box", "gearbox", "gearboxes"])
@pytest.mark.parametrize("text", ["gear/NN box/NN", "gear-box/NN", "gearbox/NN"])
def test_the_least_count_drops_no_variant_of_a_known_term(known, text):
    assert tagged_run(text, keep=[known], min_count=2).match([known]).tolist() == [0]


def test_a_kept_form_is_a_row_whatever_its_tags_and_length():
    phrase = "on/IN the/DT bit/NN (/-LRB- in/IN the/DT outline/NN )/-RRB-"
    run = tagged_run(f"{phrase}\n{phrase}", keep=["on the bit (in the outline)", "not in the text"])
    assert candidate(run, "on the bit ( in the outline )")["count"] == 2
    assert run.rows_of_forms(["not in the text"]).tolist() == [-1]


def test_keeping_a_word_does_not_bring_in_its_halves():
    run = tagged_run("inflow/NN\nchanges/NNS in/IN flow/NN", keep=["inflow"])
    assert candidate(run, "inflow")["count"] == 1


def test_groups_merge_and_split_rows():
    text = "rotor/NN speed/NN\nspeed/NN of/IN the/DT rotor/NN\nmean/NN\nmeans/NNS\nmeans/NNS"
    run = tagged_run(text, groups=[["Rotor speed", "speed of the rotor", "absent"], ["means"]], min_count=1)
    assert sorted(candidate(run, "rotor speed")["forms"]) == ["rotor speed", "speed of the rotor"]
    assert [candidate(run, form)["count"] for form in ("rotor speed", "mean", "means")] == [2, 1, 2]
    assert run.occurrences.of(row_of(run, "rotor speed"))[1].tolist() == [2, 4]


def test_a_glossary_matches_through_inflection_case_and_hyphens():
    run = tagged_run("yaw/NN drives/NNS\ngearbox/NN\nfibre/NN")
    rows = run.match(["Yaw-Drive", "GEARBOXES", "fibers", "pitch drive", ""])
    assert terms(run, rows[:3]) == ["yaw drives", "gearbox", "fibre"]
    assert rows[3:].tolist() == [-1, -1]
    assert run.rows_of_forms([" YAW  drives", "yaw drive"]).tolist() == [rows[0], -1]


@given(st.lists(st.text("aAéÉe\u0301ßİΣσ’'‑- \u00a0\t\u00ad", max_size=8), min_size=1))
def test_a_column_folds_as_its_strings_do(texts):
    column = pl.DataFrame({"text": texts}).select(folded(pl.col("text")))
    assert column["text"].to_list() == list(map(fold, texts))
    assert column.select(without_accents(pl.col("text")))["text"].to_list() == list(map(fold_for_search, texts))


@pytest.mark.parametrize(("in_lower_case", "is_name"), [(0, True), (1, True), (2, False)])
def test_a_name_has_its_capital_four_times_in_five(in_lower_case, is_name):
    run = tagged_run(phrases("NN", ["Bell"] * (5 - in_lower_case) + ["bell"] * in_lower_case))
    assert candidate(run, "bell")["is_name"] is is_name
