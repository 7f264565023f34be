import pytest

from extraction.messages import InputError
from review.exchange.entry import Definition
from review.live import load_live
from review.models.documents import Document
from review.pipeline.uploads import remove_documents
from review.termbase.adopting import add_equivalent, adopt_context, adopt_definition
from review.termbase.citations import cite, update_citations
from review.termbase.editing import create_entry
from tests.exchange.samples import entry
from tests.support_projects import reloaded
from tests.termbase.steps import concept, entries, judge, texts

DEFINING = "A wind farm is a group of wind turbines that share one grid connection."


def occurrences(project, text):
    run = load_live(project).run
    return run.corpus, run.occurrences.of(run.rows_of_forms([text])[0])[0].tolist()


def test_an_adopted_sentence_follows_its_documents_title_and_outlives_it(project, owner, run_jobs):
    [term], _ = judge(project, owner, "wind farm")
    corpus, tokens = occurrences(project, "wind farm")
    adopt_definition(project, owner, term, corpus, tokens[0])
    adopt_context(project, owner, term, corpus, tokens[1])
    document = project.documents.get(name="site.txt")
    former = cite(document)
    document.title, document.author, document.year = "Siting", "Ode, A.", 2020
    document.save()
    update_citations(document, former, owner)
    remove_documents(project, project.documents.filter(pk=document.pk))
    run_jobs()
    [farm] = entries(project)
    assert farm.definitions == [Definition("en", DEFINING, "Ode, A. (2020). Siting")]
    assert farm.terms[0].context == "The wind speed at hub height settles the annual yield of a wind farm."
    assert (farm.terms[0].context_source, farm.terms[0].part_of_speech) == ("Ode, A. (2020). Siting", "noun")


def test_a_colleagues_definition_is_replaced_only_by_someone_who_has_seen_it(project, owner, teammate):
    [term], _ = judge(project, owner, "wind farm")
    corpus, tokens = occurrences(project, "wind farm")
    for token in (tokens[1], tokens[0], tokens[0]):
        adopt_definition(project, owner, term, corpus, token)
    theirs = reloaded(project, teammate)
    with pytest.raises(InputError, match="somebody else"):
        adopt_definition(theirs, teammate, term, corpus, tokens[1], version=1)
    assert entries(project)[0].definitions[0].text == DEFINING
    adopt_definition(theirs, teammate, term, corpus, tokens[1], version=concept(project, "wind farm").version)
    assert entries(project)[0].definitions[0].text.startswith("The wind speed")


def test_a_citation_has_the_parts_that_are_known():
    assert cite(Document(name="a.pdf"), 3) == "a.pdf, p. 3"
    assert cite(Document(name="a.pdf", title="Rotors", author="Ode, A.")) == "Ode, A. Rotors"


def test_an_equivalent_is_added_once_or_links_the_entry_that_has_it(bare, owner):
    create_entry(bare, owner, entry("spanish", es="buje", de="Nabe"))
    create_entry(bare, owner, entry("taken", en="mast", es="torre"))
    (hub, tower), _ = judge(bare, owner, "hub", "tower")
    for _ in range(2):
        add_equivalent(bare, owner, hub, "es", "Buje")
        add_equivalent(bare, owner, tower, "ES", " torre\n")
    assert texts(bare) == [["Nabe", "hub", "buje"], ["mast", "torre"], ["tower", "torre"]]
    assert entries(bare)[0].identifier == "spanish"


def test_work_on_a_term_that_is_not_accepted_waits_for_its_acceptance(bare, owner):
    [hub], _ = judge(bare, owner, "hub", verdict="unsure")
    add_equivalent(bare, owner, hub, "de", "Nabe")
    assert [each.status for each in entries(bare)] == ["unaccepted"]
    judge(bare, owner, "hub")
    assert ([each.status for each in entries(bare)], texts(bare)) == (["draft"], [["Nabe", "hub"]])
