"""Working the desk in Chromium, as a reviewer would."""

from urllib.parse import urlencode

from playwright.sync_api import expect

expect.set_options(timeout=25_000)

SELECT_WORDS = """(element, words) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(words));
    const start = texts.currentNode.data.indexOf(words);
    getSelection().setBaseAndExtent(texts.currentNode, start, texts.currentNode, start + words.length);
    return getSelection().getRangeAt(0).getBoundingClientRect().toJSON();
}"""


class Desk:
    """Without a project, the desk that the page shows already."""

    def __init__(self, page, project_id=None, term=None):
        self.page = page
        self.term = page.locator("#term")
        self.badges = page.locator("#badges")
        self.lines = page.get_by_role("listbox", name="Concordance").get_by_role("option")
        self.panel = page.get_by_role("tabpanel")
        if project_id:
            page.goto(f"/projects/{project_id}/desk/?{urlencode({'term': term} if term else {}, doseq=True)}")
        expect(self.lines.first).to_be_visible()

    @property
    def current(self):
        expect(self.term).to_be_visible()
        return self.term.text_content()

    @property
    def ahead(self):
        return self.page.locator("#queue li:has([aria-current]) ~ li").all_text_contents()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def decide(self, key):
        """Returns the candidate that the key was pressed on."""
        decided = self.current
        self.press(key)
        return decided

    def answer(self, key, text):
        """Opens a dialog, types into it and confirms."""
        self.press(key)
        self.page.keyboard.type(text)
        self.press("Enter")

    def find(self, text):
        self.answer("/", text)
        expect(self.term).to_have_text(text)
        expect(self.lines.first).to_be_visible()

    def select(self, selector, words):
        return self.page.locator(selector).evaluate(SELECT_WORDS, words)

    def drag_over(self, selector, words):
        box, mouse = self.select(selector, words), self.page.mouse
        self.page.evaluate("() => getSelection().removeAllRanges()")
        middle = box["top"] + box["height"] / 2
        mouse.move(box["left"] + 1, middle)
        mouse.down()
        mouse.move(box["right"] - 1, middle, steps=2)
        mouse.up()

    def wait_until_saved(self):
        expect(self.page.locator("#saving")).to_have_attribute("data-unsaved", "0")


def statuses(site, project_id):
    return dict(site.sql(f"SELECT text, status FROM review_term WHERE project_id = {project_id} AND status != 'open'"))


def verdicts(site, project_id):
    return site.sql(
        "SELECT text, verdict FROM review_decision JOIN review_term ON term_id = review_term.id "
        f"WHERE review_term.project_id = {project_id} AND verdict != '' ORDER BY review_decision.id"
    )
