"""What somebody who reads Spanish gets."""

from html import unescape
from uuid import uuid4

import pytest
from django.urls import reverse
from django.utils import translation
from playwright.sync_api import expect

from extraction.messages import Message
from review.corpus_languages import corpus_language_name
from review.jobs.running import run
from review.models.jobs import Job
from review.pipeline import embedding
from tests.support_projects import TEXTS, upload

IN_SPANISH = {"Accept-Language": "es-MX,es;q=0.9,en;q=0.5"}


@pytest.fixture(autouse=True)
def english_afterwards():
    """A request leaves its language active in the thread that served it."""
    with translation.override("en"):
        yield


def spanish_page(client, route, *arguments):
    return unescape(client.get(reverse(route, args=arguments), headers=IN_SPANISH).text)


def test_the_browsers_language_chooses_spanish(project, owner_client):
    expected = {
        "projects:index": ["Empezar a revisar", "Inglés", "Aceptados", "Modelo inicial"],
        "projects:settings": ["Idioma de los documentos", ">Francés<"],
        "projects:documents": ["palabras leídas"],
        "candidates:index": ["Puntuación", "Cualquier estado"],
        "dashboards:corpus": ["La ley de Zipf"],
        "termbase:index": ["La base terminológica está vacía"],
    }
    for route, texts in expected.items():
        page = spanish_page(owner_client, route, project.pk)
        assert [text for text in ['<html lang="es">', *texts] if text not in page] == [], route


def test_what_a_worker_stored_is_read_in_each_users_language(empty_project, owner_client, run_jobs):
    upload(empty_project, {"rotor.txt": TEXTS["rotor.txt"], "same.txt": TEXTS["rotor.txt"]})
    run_jobs()

    assert "Es un duplicado: «rotor.txt»" in spanish_page(owner_client, "projects:documents", empty_project.pk)
    assert (
        "It is a duplicate: “rotor.txt”"
        in owner_client.get(reverse("projects:documents", args=[empty_project.pk])).text
    )


def test_a_stage_with_values_is_translated(project, owner_client, monkeypatch):
    pages = []

    def announce_and_look(run, prepared, announce):
        announce(Message("The folder %(folder)s holds no embedding model. Ranking without it.", folder="100%"))
        pages.append(spanish_page(owner_client, "jobs:status", project.pk))

    monkeypatch.setattr(embedding, "embed_candidates", announce_and_look)
    Job.objects.create(kind="embed", project=project)

    run(Job.objects.claim_next("tests", uuid4()))

    assert "La carpeta 100% no contiene ningún modelo de vectores." in pages[0]


def test_an_added_language_with_a_code_of_its_own_keeps_its_name(monkeypatch):
    monkeypatch.setattr("review.corpus_languages.available_languages", lambda: {"it": "Italian", "qaa": "Aranese"})

    with translation.override("es"):
        assert [corpus_language_name(code) for code in ("it", "qaa")] == ["Italiano", "Aranese"]


@pytest.mark.browser
def test_the_switch_turns_pages_and_scripts_to_spanish_and_back(site, page):
    project = site.create_project("Eólica", TEXTS)
    page.goto(f"/projects/{project}/desk/")

    page.locator("header summary").click()
    page.get_by_role("button", name="Español").click()
    page.get_by_role("button", name="Aceptar").first.click()

    expect(page.get_by_text("Guardado", exact=True)).to_be_visible(timeout=60_000)
    page.locator("header summary").click()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("button", name="Reject").first).to_be_visible(timeout=60_000)
