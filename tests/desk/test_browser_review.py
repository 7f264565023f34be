import pytest
from playwright.sync_api import expect

from tests.desk.browsing import Desk, statuses, verdicts
from tests.support_projects import TEXTS

pytestmark = pytest.mark.browser

TMX = """<tmx version="1.4"><header srclang="en"/><body><tu>
<tuv xml:lang="en"><seg>The yaw drive turns the nacelle into the wind.</seg></tuv>
<tuv xml:lang="de"><seg>Der Azimutantrieb dreht die Gondel in den Wind.</seg></tuv>
</tu></body></tmx>"""


@pytest.fixture
def project_id(site):
    return site.create_project("Wind", TEXTS)


def test_verdicts_skips_undo_and_redo_go_by_key_and_a_note_fires_no_shortcut(site, page, project_id):
    desk = Desk(page, project_id)
    accepted, skipped, unsure, rejected = (desk.decide(key) for key in "asu2")
    desk.press("z")
    expect(desk.term).to_have_text(rejected)
    desk.press("z", "z")
    expect(desk.term).to_have_text(skipped)
    desk.press("y", "y", "y", "b")
    expect(desk.term).to_have_text(rejected)
    desk.press("s")
    noted = desk.current
    desk.answer("n", "rare, ask again")
    desk.wait_until_saved()
    assert desk.current == noted
    assert statuses(site, project_id) == {accepted: "accepted", unsure: "unsure", rejected: "rejected"}
    desk.press("h")
    expect(desk.panel).to_contain_text("rare, ask again")
    desk.find(rejected)
    expect(desk.panel).to_contain_text("Rejected · Fragment Undone")
    assert skipped not in desk.ahead


def test_the_concordance_sorts_and_pages_through_every_occurrence(site, page):
    text = "\n\n".join(f"The slip ring wears in test{number:02}." for number in range(45, 0, -1))
    desk = Desk(page, site.create_project("Rings", {"rings.txt": text}), "slip ring")
    seen = []
    for number in (1, 2, 3):
        expect(page.locator(".concordance-bar")).to_contain_text(f"{number} / 3")
        seen += [line.split()[2] for line in desk.lines.locator("b + span").all_text_contents()]
        desk.press("ArrowRight")
    assert sorted(seen) == [f"test{number:02}." for number in range(1, 46)]
    page.get_by_role("button", name="Right", exact=True).click()
    expect(page.locator("#sentence")).to_contain_text("The slip ring wears in test01.")
    desk.press("ArrowDown")
    expect(page.locator("#sentence")).to_contain_text("The slip ring wears in test02.")
    assert len({round(keyword.bounding_box()["x"]) for keyword in desk.lines.locator("b").all()}) == 1
    expect(desk.lines.nth(11)).to_be_in_viewport()


def test_words_selected_after_an_astral_letter_and_a_crlf_are_stored_and_highlighted_exactly(site, page):
    project_id = site.create_project(
        "Pitch", {"pitch.txt": "Let 𝛼 vary.\r\nThe pitch angle rises. A <b>hub</b> turns."}
    )
    desk = Desk(page, project_id, "hub")
    desk.press("v")
    expect(page.locator(".passage .here")).to_have_text("hub")
    desk.select(".passage", "pitch angle")
    desk.press("+", "Enter")
    expect(page.locator(".passage .accepted")).to_have_text(["pitch angle"])
    assert statuses(site, project_id) == {"pitch angle": "accepted"}


def test_corrections_show_at_once_and_survive_the_next_extraction(site, page, project_id):
    desk = Desk(page, project_id, "yaw drive")
    desk.answer("e", "yaw gear")
    expect(desk.term).to_have_text("yaw gear")
    desk.answer("m", "yaw brake")
    expect(desk.lines).to_have_count(5)
    desk.press("a")
    desk.find("wind farm")
    desk.press("x", "Enter", "a")
    expect(desk.term).to_have_text("wind farms")
    expect(desk.lines).to_have_count(1)
    desk.find("chord")
    desk.press("w", "ArrowRight", "Enter")
    desk.answer("+", "facing the wind")
    desk.wait_until_saved()
    site.wait_for_jobs()
    accepted = dict.fromkeys(["yaw gear", "wind farm", "chord line", "facing the wind"], "accepted")
    assert statuses(site, project_id) == accepted | {"chord": "rejected"}
    learnt = "SELECT terms, non_terms FROM review_ranking JOIN review_project ON ranking_id = review_ranking.id"
    assert site.sql(f"{learnt} WHERE review_project.id = {project_id}") == [(4, 1)]
    desk = Desk(page, project_id, "yaw gear")
    expect(desk.lines).to_have_count(5)


def test_a_variant_is_merged_into_the_accepted_term_and_comes_back_on_undo(site, page, project_id):
    desk = Desk(page, project_id, ["rotor blade", "blade", "hub"])
    desk.press("a")
    desk.wait_until_saved()
    desk.answer("m", "rotor blade")
    expect(desk.term).to_have_text("hub")
    desk.wait_until_saved()
    owners = "SELECT text FROM review_term JOIN review_termform ON term_id = review_term.id WHERE folded = 'blade'"
    assert site.sql(f"{owners} AND review_term.project_id = {project_id}") == [("rotor blade",)]
    desk.press("z", "r")
    desk.wait_until_saved()
    assert statuses(site, project_id) == {"rotor blade": "accepted", "blade": "rejected"}


def test_decisions_stand_after_a_new_document_and_only_undecided_candidates_queue(site, page, project_id):
    desk = Desk(page, project_id, ["yaw drive", "next section"])
    desk.press("a", "r")
    expect(page.get_by_role("heading", name="That was the whole list")).to_be_visible()
    desk.wait_until_saved()
    desk = Desk(page, project_id, "yaw drive")
    site.upload(project_id, {"rings.txt": "The slip ring sits on the yaw drive. " + "A slip ring wears. " * 9})
    expect(desk.lines).to_have_count(4)
    expect(desk.badges).to_have_text("Accepted")
    expect(page.locator("#queue")).to_contain_text("slip ring")
    assert not {"yaw drive", "next section"} & set(desk.ahead)
    assert verdicts(site, project_id) == [("yaw drive", "accept"), ("next section", "reject")]


@pytest.mark.parametrize("site", ["team"], indirect=True)
def test_review_goes_on_with_the_last_ranking_when_retraining_is_refused_or_its_worker_dies(site, page, project_id):
    desk, progress = Desk(page, project_id), page.locator("#progress")
    desk.press("a", "a", "a")
    desk.wait_until_saved()
    assert "Review goes on with the current ranking" in site.admin.post(f"/projects/{project_id}/retrain/").text
    expect(progress).to_contain_text("once you have also rejected")
    worker = site.processes[-1]
    for process in [*worker.children(recursive=True), worker]:
        process.kill()
    try:
        desk.press("r", "r")
        desk.wait_until_saved()
        site.sql(f"UPDATE review_job SET created = created - interval '1 minute' WHERE project_id = {project_id}")
        expect(progress).to_contain_text("Review goes on with the last ranking")
        desk.press("a")
        desk.wait_until_saved()
        assert len(verdicts(site, project_id)) == 6
    finally:
        site.start_worker()
    expect(page.locator("#ranker")).to_contain_text("your decisions")


def test_an_entry_is_filled_without_leaving_the_desk(site, page):
    project_id = site.create_project("Wind", TEXTS | {"memory.tmx": TMX})
    desk = Desk(page, project_id, "wind farm")
    desk.press("d", "ArrowDown", "c", "t")
    expect(desk.panel).to_contain_text("A wind farm is a group of wind turbines that share one grid connection.")
    expect(desk.panel).to_contain_text("settles the annual yield of a wind farm")
    desk.press("q")
    expect(page.get_by_label("Language")).to_have_value("")
    page.get_by_label("Language").select_option("es")
    page.get_by_role("combobox", name="Equivalent").fill("parque eólico")
    desk.press("Enter")
    expect(desk.panel).to_contain_text("parque eólico")
    desk.find("yaw drive")
    desk.lines.filter(has_text="into the wind").click()
    desk.drag_over("[data-translation]", "Gondel")
    expect(desk.panel).to_contain_text("Gondel")
    desk.press("z")
    expect(desk.panel).to_contain_text("Accepting the candidate makes its entry.")
    desk.drag_over("[data-translation]", "zimutantr")
    expect(desk.panel.locator("[lang=de]")).to_have_text(["Azimutantrieb"])
    assert statuses(site, project_id) == {"wind farm": "accepted", "yaw drive": "accepted"}
