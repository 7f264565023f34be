import pytest

from extraction.messages import InputError
from review.decisions.state import review_state
from review.exchange.entry import Definition
from review.exchange.exporting import export_termbase
from review.exchange.importing import discard_import, missing_from_corpus
from review.live import load_live
from review.projects.lifecycle import create_project
from review.termbase.editing import create_entry
from tests.exchange.samples import entry, full_entry, written
from tests.support_projects import reloaded, upload
from tests.termbase.steps import concept, edit, entries, import_list, judge, texts

GLOSSARY = (
    "English;Spanish;Do not use\nYaw Drives;sistema de giro;\ngearbox;multiplicadora;\nspar cap;larguero;girder\n"
)


def counts(term_import, *names):
    return tuple(term_import.result["counts"][name] for name in names)


def statuses(project, *terms):
    live = load_live(project)
    rows = live.run.rows_of_forms(terms)
    assert rows.min() >= 0
    return [review_state(project, live).status_of(row) for row in rows]


def test_one_import_labels_the_candidates_trains_and_fills_the_termbase(project, owner, run_jobs):
    import_list(project, owner, run_jobs, "next section\nPEOPLE\n", as_terms=False)
    glossary = import_list(project, owner, run_jobs, GLOSSARY + "turn the energy;;\n")
    assert statuses(project, "yaw drive", "gearbox", "turns the energy") == ["accepted"] * 3
    assert statuses(project, "next section", "people") == ["rejected"] * 2
    assert project.ranking.labels == 5
    assert missing_from_corpus(glossary) == ["spar cap", "girder"]
    assert texts(project)[0] == ["Yaw Drives", "sistema de giro"] and len(entries(project)) == 4

    decisions = project.decisions.count()
    again = import_list(project, owner, run_jobs, GLOSSARY)
    assert counts(again, "added", "completed", "unchanged", "labelled") == (0, 0, 3, 0)
    assert (project.decisions.count(), len(entries(project))) == (decisions, 4)

    in_rotor = export_termbase(project, "deepl", document=project.documents.get(name="nacelle.txt"), target="es")
    assert in_rotor.data == b"Yaw Drives\tsistema de giro\ngearbox\tmultiplicadora\n"


def test_a_list_imported_before_any_document_meets_its_inflected_forms(owner, run_jobs):
    german = reloaded(create_project(owner, "Windkraft", "de"), owner)
    glossary = import_list(german, owner, run_jobs, "Rotorblatt\nGondel\n")
    assert missing_from_corpus(glossary) is None
    upload(german, {"a.txt": "Die Rotorblätter vereisen. Die Spitze des Rotorblatts bricht."})
    run_jobs()
    german = reloaded(german, owner)
    assert statuses(german, "Rotorblätter", "Rotorblatts") == ["accepted"] * 2
    assert missing_from_corpus(german.term_imports.get()) == ["Gondel"]
    assert export_termbase(german).data.count(b'<langSet xml:lang="de">') == 2


def test_a_glossary_completes_an_accepted_terms_entry_and_may_deprecate_it(bare, owner, run_jobs):
    judge(bare, owner, "girder", "gearbox")
    judge(bare, owner, "yaw drives", verdict="reject")
    identifier = concept(bare, "girder").identifier
    assert counts(import_list(bare, owner, run_jobs, GLOSSARY), "added", "completed", "overruled") == (1, 2, 1)
    spar_cap = entries(bare)[0]
    assert [(term.text, term.usage) for term in spar_cap.terms_in("en")] == [
        ("spar cap", "preferred"),
        ("girder", "deprecated"),
    ]
    assert spar_cap.identifier == identifier


def test_importing_again_neither_doubles_nor_reverts_an_edited_entry(bare, owner, run_jobs):
    import_list(bare, owner, run_jobs, GLOSSARY)
    with edit(bare, owner, "gearbox") as gearbox:
        gearbox.terms[1].text = "caja de engranajes"
    before = entries(bare)
    import_list(bare, owner, run_jobs, GLOSSARY)
    assert entries(bare) == before


def test_a_revised_definition_is_kept_beside_the_one_that_stands(bare, owner, run_jobs):
    for definition in ("Old.", "New.", "New."):
        import_list(bare, owner, run_jobs, f"Term,Definition\nhub,{definition}\n")
    assert [(each.definitions, each.note) for each in entries(bare)] == [
        ([Definition("en", "Old.")], "definition (en): New.")
    ]


def test_homonyms_stay_apart_and_repeated_rows_do_not(bare, owner, run_jobs):
    judge(bare, owner, "bank")
    content = "en,es\nbank,banco\nbank,orilla\nBank,Banco\n"
    assert counts(import_list(bare, owner, run_jobs, content), "added", "completed", "repeated") == (1, 1, 1)
    import_list(bare, owner, run_jobs, content)
    assert texts(bare) == [["bank", "banco"], ["bank", "orilla"]]


def test_ids_are_made_valid_and_another_files_same_id_is_another_concept(bare, owner, run_jobs):
    for term in ("hub", "hub", "tower", "tower"):
        import_list(bare, owner, run_jobs, written("tbx2", [entry("17", en=term)])[0], name="a.tbx")
    hub, tower = entries(bare)
    assert hub.identifier == "c17" != tower.identifier and tower.identifier[0] == "c"


@pytest.mark.parametrize("key", ["tbx2", "tbx3"])
def test_a_termbase_exported_and_imported_elsewhere_is_equal(bare, owner, run_jobs, key):
    for each in (full_entry(), entry("a", en="bank"), entry("b", en="bank")):
        create_entry(bare, owner, each)
    judge(bare, owner, "hub", origin="model")
    judge(bare, owner, "year")
    with edit(bare, owner, "year") as year:
        year.note = "Hardly a term"
    judge(bare, owner, "year", verdict="reject")
    elsewhere = reloaded(create_project(owner, "Copy", "en"), owner)
    data = export_termbase(bare, key, status="all").data
    import_list(elsewhere, owner, run_jobs, data, name="a.tbx")
    assert entries(elsewhere) == entries(bare)
    assert dict(elsewhere.terms.filter(text__in=["hub", "year"]).values_list("text", "origin")) == {"hub": "model"}
    assert counts(import_list(bare, owner, run_jobs, data, name="a.tbx"), "added", "completed") == (0, 0)


def test_undoing_an_import_spares_what_people_did_since(bare, owner, run_jobs):
    glossary = import_list(bare, owner, run_jobs, "hub\ntower\nnacelle\n")
    judge(bare, owner, "hub")
    with edit(bare, owner, "tower") as tower:
        tower.note = "Mine"
    discard_import(glossary)
    assert texts(bare) == [["hub"], ["tower"]]
    assert counts(import_list(bare, owner, run_jobs, "nacelle\n"), "added", "labelled") == (1, 1)


def test_an_export_is_limited_by_status_or_to_what_is_new_and_says_so(bare, owner, run_jobs):
    with pytest.raises(InputError, match="nothing to export"):
        export_termbase(bare)
    create_entry(bare, owner, full_entry())
    glossary = import_list(bare, owner, run_jobs, "hub\n")
    judge(bare, owner, "hub", "tower")
    judge(bare, owner, "nacelle", origin="model")

    def sources(**limits):
        export = export_termbase(bare, "omegat", **limits)
        return [line.split("\t")[0] for line in export.data.decode().splitlines()], str(export.left_out[0])[-2:]

    assert sources(status="approved") == (["pitch bearing", "PB", "blade ring"], "3.")
    assert sources(since=glossary) == (["tower", "nacelle"], "2.")
    assert sources(since=glossary, status="checked") == (["tower"], "3.")
