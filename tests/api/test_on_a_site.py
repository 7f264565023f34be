"""The API of a running site."""

import os
import re
import subprocess
import sys
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.reading.samples import zipped
from tests.support.programs import require
from tests.support.site import ROOT
from tests.support_projects import TEXTS


def new_token(site):
    return re.search(r"termsite_[\w-]{40,}", site.admin.post("/tokens/", data={"name": "tests"}).text)[0]


def test_the_example_in_the_docs_runs_the_whole_loop(site, tmp_path):
    [example] = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL)
    (tmp_path / "documents.zip").write_bytes(zipped(TEXTS))
    folders = [os.path.dirname(require(program)) for program in ("curl", "jq")]  # noqa: PTH120
    variables = {"URL": site.url, "TOKEN": new_token(site), "PATH": os.pathsep.join([*folders, os.environ["PATH"]])}
    command = [require("bash"), "-euo", "pipefail", "-c", example]
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, encoding="utf-8", timeout=240)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert '{"name":"documents.zip/rotor.txt","words":1' in done.stdout
    assert "The rotor blade is the largest part" in done.stdout
    assert '"non_terms":2' in done.stdout
    assert "<term>motor de orientación</term>" in (tmp_path / "terms.tbx").read_text(encoding="utf-8")
    assert b"next section" in zipfile.ZipFile(tmp_path / "project.termsite.zip").read("tables/terms.jsonl")


@pytest.mark.parametrize("site", ["team"], indirect=True)
def test_schemathesis_finds_no_server_error(site, tmp_path):
    """Calls go to a real project, or they would all stop at 404. Deleting it is left to the other tests."""
    project_id = site.create_project("Fuzzed", TEXTS)
    headers = {"Authorization": f"Bearer {new_token(site)}"}
    for verdict, terms in {"accept": ["rotor blade", "yaw drive"], "reject": ["example"]}.items():
        path = f"/api/v1/projects/{project_id}/decisions/{verdict}"
        site.admin.put(path, json={"terms": terms, "verdict": verdict}, headers=headers).raise_for_status()
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\nproject_id = {project_id}\n", encoding="utf-8")
    options = "--checks not_a_server_error,response_schema_conformance --phases examples,fuzzing --max-examples 12"
    options += " --suppress-health-check all"
    options += " --generation-deterministic --exclude-operation-id review_api_projects_delete_project"
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{site.url}/api/v1/openapi.json", *options.split()]
    command += ["--header", f"Authorization: {headers['Authorization']}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    site.admin.delete(f"/api/v1/projects/{project_id}", headers=headers).raise_for_status()
    assert done.returncode == 0, done.stdout
    assert int(re.search(r"(\d+) generated", done.stdout)[1]) > 200


@pytest.mark.browser
def test_a_new_token_works_on_the_reference_page(page):
    page.goto("/tokens/")
    page.get_by_label("What it is for").fill("Trying it out")
    page.get_by_role("button", name="Make a token").click()
    secret = page.locator("#secret").inner_text()
    assert not [each for each in Axe().run(page).response["violations"] if each["impact"] in ("serious", "critical")]
    page.get_by_role("link", name="API reference").click()
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.get_by_label("auth-bearer-value").fill(secret)
    page.get_by_label("Apply credentials").click()
    page.get_by_role("button", name="Close", exact=True).last.click()
    page.get_by_text("List Projects").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table tbody .response-col_status")).to_have_text("200")
