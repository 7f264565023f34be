from tests.api.test_on_a_site import new_token
from tests.archive.contents import contents
from tests.support_projects import TEXTS


def api_of(site):
    headers = {"Authorization": f"Bearer {new_token(site)}"}

    def call(method, path, **options):
        response = site.admin.request(method, f"/api/v1/projects/{path}", headers=headers, **options)
        assert response.ok, response.text
        return response

    return call


def test_a_project_moves_from_sqlite_to_postgresql(running_sites):
    laptop, server = running_sites("embedded"), running_sites("team")
    here, there = api_of(laptop), api_of(server)
    first = laptop.create_project("Éoliennes", TEXTS)
    here("PUT", f"{first}/decisions/1", json={"terms": ["yaw drive"], "verdict": "accept", "note": "𝛼"})
    here("PUT", f"{first}/decisions/2", json={"terms": ["example"], "verdict": "reject", "drawn": 1 / 3})
    here("POST", f"{first}/imports", files={"file": ("glossary.csv", "en,de\nyaw drive,Azimutantrieb\nhub,Nabe\n")})
    laptop.wait_for_jobs()
    archive = here("GET", f"{first}/archive").content

    second = there("POST", "restore", files={"file": archive}).json()["project"]["id"]
    server.wait_for_jobs()
    before, after = contents(archive), contents(there("GET", f"{second}/archive").content)
    assert before["decisions"] and before["revisions"]
    for history in "runs", "rankings":
        del after[history][len(before[history]) :]
    assert after == before
    assert there("GET", f"{second}/termbase").json() == here("GET", f"{first}/termbase").json()
    accepted = there("GET", f"{second}/candidates?status=accepted&sort=term").json()["items"]
    assert [candidate["term"] for candidate in accepted] == ["hub", "yaw drive"]
