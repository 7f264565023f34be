from review.desk.endpoints import Desk
from review.desk.occurrences import concordance_page
from tests.support_projects import reloaded, upload

TEXT = """The slip ring

Table 4: 12 slip ring 0.5 (3); 14, 15, 16 (2); 17 = 18 + 19.

When the machine turns for many years, the slip ring wears down and must be changed by the crew.
"""


def test_the_mixed_order_puts_running_text_before_headings_and_tables(empty_project, owner, run_jobs):
    upload(empty_project, {"rings.txt": TEXT})
    run_jobs()
    desk = Desk.of(reloaded(empty_project, owner))
    page = concordance_page(desk.live.run, desk.candidate("slip ring"))
    assert [line.before for line in page.lines] == [
        "When the machine turns for many years, the ",
        "The ",
        "Table 4: 12 ",
    ]
