"""A million rows in Chromium: each step's time, the page's longest freeze and the bytes sent."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Locator, Page, sync_playwright

from benchmarks.screen import rest, table_as_csv
from tests.support.server import started

ROWS = 1_000_000
WATCH_FREEZES = """
window.longest = 0
new PerformanceObserver(tasks => {
    for (const { duration } of tasks.getEntries()) longest = Math.max(longest, duration)
}).observe({ type: 'longtask' })
"""
HAS_ANSWERED = """before => document.querySelector('[data-runs]').dataset.runs !== before
    && document.querySelector('[data-test-script-state=notRunning]')"""


class Visit:
    def __init__(self, page: Page, address: str) -> None:
        self.page, self.received = page, list[int]()
        page.set_default_timeout(90_000)
        page.add_init_script(WATCH_FREEZES)
        page.on("websocket", lambda socket: socket.on("framereceived", self._count))
        page.goto(address)
        page.locator(".edge.lit").first.wait_for(state="attached")

    def _count(self, frame: bytes | str) -> None:
        self.received.append(len(frame))

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        rest(self.page)
        runs = self.page.locator("[data-runs]").get_attribute("data-runs")
        self.page.evaluate("longest = 0")
        self.received.clear()
        start = time.perf_counter()
        yield
        self.page.wait_for_function(HAS_ANSWERED, arg=runs)
        seconds = time.perf_counter() - start
        rest(self.page)
        if errors := self.page.get_by_test_id("stAlertContentError").all_inner_texts():
            raise RuntimeError(errors)
        freeze, kilobytes = self.page.evaluate("longest"), sum(self.received) / 1000
        print(f"| {name} | {seconds:.1f} | {freeze:.0f} | {kilobytes:.0f} |", flush=True)

    def widget(self, name: str) -> Locator:
        return self.page.locator(f'[class~="st-key-{name}"], [class*="st-key-{name}--"]')

    def pick(self, setting: str, option: str) -> None:
        self.widget(f"setting-{setting}").get_by_role("combobox").click(delay=60)
        self.page.get_by_role("option", name=option).click()

    def open_view(self, view: str) -> None:
        self.widget("view").get_by_text(view, exact=True).click()


def work_through(visit: Visit, file: Path) -> None:
    page = visit.page
    print("| Step | Seconds | Longest freeze, ms | Sent to the browser, kB |")
    print("|---|---|---|---|")
    with visit.step("Upload, read, grow with `auto` and draw"):
        page.locator("input[type=file]").first.set_input_files(file)
        page.locator(".node", has_text="100% of rows").wait_for()
    with visit.step("Grow in full with `cart`"):
        visit.pick("method", "CART")
    visit.widget("more-settings").locator("summary").click()
    rest(page)
    page.mouse.wheel(0, 600)
    with visit.step("Prune pessimistically"):
        visit.pick("prune", "Pessimistic")
    page.get_by_role("radio", name="Sample").click()
    with visit.step("Change the sample"):
        page.locator("[data-column=x0] [type=range]").press("End")
    with visit.step("Explain the root"):
        visit.open_view("Steps")
        visit.widget("steps-work").locator(".katex").first.wait_for()
    with visit.step("Open the table"):
        visit.open_view("Data")


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder) / "million.csv"
        file.write_bytes(table_as_csv(ROWS))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768}, locale="en-GB")
        with started(Path(folder) / "log.txt") as server:
            work_through(Visit(page, server.address), file)


if __name__ == "__main__":
    main()
