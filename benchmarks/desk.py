"""Key to paint at the desk, in Chromium, on a real site: `python -m benchmarks.desk [CORPUS]`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np
from playwright.sync_api import Page, sync_playwright

from benchmarks.speed.rows import Row
from benchmarks.speed.sites import running_site, wait_until_idle
from tests.support.fixtures import CHROMIUM_FLAGS
from tests.support.programs import require
from tests.support.site import Site

TARGET_MS = 50
LATENCIES_MS = (0, 2000)

# A message posted from an animation frame arrives once that frame has been painted.
STOPWATCH = """() => {
    window.paints = [];
    addEventListener("keydown", (event) => {
        const before = document.getElementById("term").textContent;
        requestAnimationFrame(() => {
            const isNext = document.getElementById("term").textContent !== before;
            const isWhole = isNext && document.querySelector(".concordance-lines") !== null;
            const channel = new MessageChannel();
            channel.port1.onmessage = () => paints.push([performance.now() - event.timeStamp, isWhole]);
            channel.port2.postMessage(null);
        });
    }, true);
}"""


def make_project(site: Site, corpus: Path | None) -> str:
    """Returns its path."""
    if corpus is None:
        return site.admin.post("/projects/demo/", allow_redirects=False).headers["Location"]
    files = {path.name: path.read_bytes() for path in sorted(corpus.rglob("*")) if path.is_file()}
    return f"/projects/{site.create_project(corpus.name, files)}/"


def review(page: Page, latency: int, decisions: int, pause: int) -> Iterator[Row]:
    page.wait_for_selector(".concordance-lines")
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    conditions = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", conditions)
    page.evaluate(STOPWATCH)
    page.wait_for_timeout(2000)
    for number in range(decisions):
        page.keyboard.press("arr"[number % 3])
        page.wait_for_timeout(pause)
    page.wait_for_selector("#saving[data-unsaved='0']")
    milliseconds, whole = zip(*page.evaluate("() => paints"), strict=True)
    server = f"answers {latency / 1000:g} s late" if latency else "answers at once"
    yield Row(f"Key to paint, median; the server {server}", float(np.median(milliseconds)), "ms")
    yield Row("The same, p95", float(np.percentile(milliseconds, 95)), "ms", at_most=TARGET_MS)
    yield Row("Paints without the next candidate and its concordance", whole.count(False), "", at_most=0)


@click.command()
@click.argument("corpus", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--decisions", type=click.IntRange(min=1), default=100, show_default=True, help="At each server speed.")
@click.option("--pause", type=click.IntRange(min=0), default=400, show_default=True, help="Milliseconds between keys.")
def main(corpus: Path | None, decisions: int, pause: int) -> None:
    """Print the timings as a Markdown table. Exits with 1 if a target is missed.

    CORPUS is a folder of English documents. Without it, the demo project is reviewed.
    """
    rows: list[Row] = []
    with TemporaryDirectory() as folder, running_site(Path(folder), False) as site, sync_playwright() as playwright:
        path = make_project(site, corpus)
        wait_until_idle(site)
        browser = playwright.chromium.launch(executable_path=require("chromium"), args=CHROMIUM_FLAGS)
        context = browser.new_context(base_url=site.url, viewport={"width": 1280, "height": 800})
        context.add_cookies([{"name": each.name, "value": each.value, "url": site.url} for each in site.admin.cookies])
        for latency in LATENCIES_MS:
            with context.new_page() as page:
                page.goto(f"{path}desk/")
                rows += review(page, latency, decisions, pause)
    click.echo("\n".join(["| Work | Measured | Target | Verdict |", "|---|---|---|---|", *map(str, rows)]))
    sys.exit(any(row.missed for row in rows))


if __name__ == "__main__":
    main()
