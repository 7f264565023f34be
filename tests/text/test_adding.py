"""`termsite add-language`, from a treebank to the candidates of a text."""

import gzip
from itertools import cycle, islice

import pytest
from click.testing import CliRunner

from extraction.languages import available_languages, load_language
from extraction.messages import InputError
from extraction.text.detection import detect_language
from termsite.commands.language import command
from tests.candidates.support import candidate, run_of

SENTENCES = [
    "Il/DET vento/NOUN forte/ADJ muove/VERB la/DET pala/NOUN ./PUNCT",
    "Una/DET turbina/NOUN eolica/ADJ non/ADV produce/VERB l'/DET energia/NOUN senza/ADP vento/NOUN ./PUNCT",
    "La/DET torre/NOUN di/ADP acciaio/NOUN regge/VERB anche/ADV un/DET motore/NOUN elettrico/ADJ ./PUNCT",
]


def treebank(sentences=200):
    lines = []
    for sentence in islice(cycle(SENTENCES), sentences):
        for number, token in enumerate(sentence.split(), start=1):
            word, tag = token.split("/")
            notes = "SpaceAfter=No" if word.endswith("'") else "_"
            lines.append(f"{number}\t{word}\t{word.lower()}\t{tag}\t_\t_\t0\tdep\t_\t{notes}")
        lines.append("")
    return "\n".join(lines) + "\n"


@pytest.fixture
def add(tmp_path, monkeypatch):
    monkeypatch.setenv("TERMSITE_DATA_DIR", str(tmp_path))

    def run(data, *arguments, code="it", name="train.conllu"):
        (tmp_path / name).write_bytes(data)
        return CliRunner().invoke(command, [code, str(tmp_path / name), *arguments], catch_exceptions=False)

    return run


def test_an_added_language_is_offered_detected_and_extracted(add, tmp_path):
    (tmp_path / "test.conllu").write_text(treebank(3), encoding="utf-8")
    result = add(treebank().encode(), "--name", "Italian", "--test", str(tmp_path / "test.conllu"))
    assert "annotated words: 1.0000" in result.output
    assert available_languages()["it"] == "Italian"
    text = "Il vento non muove la turbina eolica. Anche un motore di acciaio produce l'energia senza turbine eoliche."
    assert detect_language(text) == "it"
    run = run_of(text, language="it")
    assert candidate(run, "turbine eoliche")["term"] == "turbina eolica"
    assert candidate(run, "energia")["rfr"] > 1


def test_a_language_that_no_dictionary_knows_is_extracted_without_the_usage_measures(add):
    add(treebank().encode(), "--name", "Local", code="qaa")
    found = candidate(run_of("Il vento forte muove la pala.", language="qaa"), "vento forte")
    assert (found["count"], found["rfr"]) == (1, None)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.conllu.gz", gzip.compress(treebank().encode(), mtime=0)),
        ("a.conllu", treebank().replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.txt", treebank().rstrip().encode("utf-16")),
    ],
    ids=["gzipped", "from Notepad", "UTF-16"],
)
def test_a_treebank_gives_the_same_model_however_it_was_saved(add, name, data):
    add(treebank().encode(), "--name", "Italian")
    lexicon = load_language("it").folder / "lexicon.tsv.gz"
    clean = lexicon.read_bytes()
    lexicon.unlink()
    add(data, name=name)
    assert lexicon.read_bytes() == clean


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Plain prose, with no columns.", "can't be used"),
        (treebank(3).encode(), "needs at least"),
        (treebank().replace("NOUN", "S").encode(), "for a part of speech"),
    ],
    ids=["prose", "too small", "other tags"],
)
def test_a_bad_treebank_is_refused_and_leaves_the_language_as_it_was(add, data, cause):
    add(treebank().encode(), "--name", "Italian")
    folder = load_language("it").folder
    before = {path.name: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(InputError, match=cause):
        add(data)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(("code", "cause"), [("../it", "not a language code"), ("it", "needs a name")])
def test_a_new_language_needs_a_code_and_a_name(add, code, cause):
    with pytest.raises(InputError, match=cause):
        add(treebank().encode(), code=code)


@pytest.mark.parametrize("line", ["head_first = yes", "head_frist = true", "spellings = [['(a', 'b']]"])
def test_a_mistake_in_a_grammar_is_named_with_its_file(add, line):
    add(treebank().encode(), "--name", "Italian")
    (load_language("it").folder / "grammar.toml").write_text(line, encoding="utf-8-sig")
    with pytest.raises(InputError, match="grammar.toml has a mistake"):
        run_of("Il vento muove la pala.", language="it")


def test_an_unknown_language_is_refused_with_the_way_to_add_it():
    with pytest.raises(InputError, match="add-language"):
        load_language("xx")
