"""Follow the walk-throughs in docs/start/ and take the manual's screenshots: python scripts/screenshots.py.

Needs Chromium and pngquant on PATH. A step that no longer works as the manual says stops the script.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

_IMAGES = Path(__file__).parent.parent / "docs" / "images"
_PORT = 8300
_URL = f"http://127.0.0.1:{_PORT}/"
_SAMPLE = "Ei helg ved havet"
# The keys that two simulated raters press for each item. Their one conflict is "quilt" in the second.
_TEACHER = (
    {"duvet": "1", "quilt": "1", "comforter": "2"},
    {"dune": "1"},
)
_ANNOTATOR = (
    {"duvet": "1", "quilt": "2", "comforter": "1"},
    {"dune": "1", "quilt": "1"},
)


@contextmanager
def _serving(*options: str) -> Iterator[str]:
    """Runs Ordvis on an empty instance, and gives what it printed while starting."""
    command = [sys.executable, "-m", "webapp", "serve", "--no-browser", "--port", str(_PORT), *options]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"ORDVIS_INSTANCE": folder, "ORDVIS_SYSTEM_THESAURI": "0"}
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
            try:
                printed = ""
                for line in server.stderr or ():
                    printed += line
                    if _URL in line and "/setup/" not in line:
                        break
                else:
                    sys.exit(printed)
                yield printed
            finally:
                server.terminate()


def _shoot(name: str, *parts: Locator, margin: int = 12) -> None:
    """Saves the rectangle around these parts of a page."""
    page, path = parts[0].page, _IMAGES / f"{name}.png"
    page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    boxes = [box for part in parts if (box := part.bounding_box())]
    left, top = min(box["x"] for box in boxes) - margin, min(box["y"] for box in boxes) - margin
    right = max(box["x"] + box["width"] for box in boxes) + margin
    bottom = max(box["y"] + box["height"] for box in boxes) + margin
    page.screenshot(path=path, clip={"x": left, "y": top, "width": right - left, "height": bottom - top})
    subprocess.run(["pngquant", "--force", "--strip", "--nofs", "--output", path, "64", path], check=True)


def _new_page(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1100, "height": 1400})
    page.goto(url)
    return page


def _go(page: Page, name: str) -> None:
    page.get_by_role("navigation", name="Main").get_by_role("link", name=name).click()


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()
    page.wait_for_load_state("networkidle")


def _learner(page: Page) -> None:
    _press(page, _SAMPLE)
    words, answer = page.locator(".word", has_text="dyne"), page.locator("#panel .translation").first
    words.first.click()
    expect(answer).to_contain_text("quilt", timeout=60_000)
    words.last.click()
    expect(answer).to_contain_text("dune")
    page.wait_for_selector(".substitutes")
    _shoot("reader", page.locator(".brand"), page.locator("#show-help"), page.get_by_text("model-written"))
    page.locator(".why summary").click()
    _shoot("why", page.get_by_text("Supported by"), page.locator("svg.graph"), margin=2)
    _press(page, "Save this sense: dune")
    expect(words.first).to_have_attribute("data-status", "learning")
    _go(page, "Words")
    _press(page, "Review 1 due card")
    page.keyboard.press("Space")
    _shoot("card", page.locator("main .card"), page.get_by_role("button", name="Easy"))
    page.keyboard.press("3")
    expect(page.get_by_text("No cards are due")).to_be_visible()
    _go(page, "Texts")
    page.get_by_placeholder("Paste an article").fill(
        "Der Zug kommt um acht Uhr an. Wir warten auf dem Bahnsteig."
    )
    expect(page.get_by_text("This looks like German")).to_be_visible(timeout=60_000)
    page.get_by_role("button", name="Read", exact=True).click(timeout=60_000)
    page.locator(".word", has_text="kommt").click(timeout=60_000)
    expect(page.locator("#panel")).to_contain_text("ankommen", timeout=60_000)


def _create_account(page: Page, name: str) -> None:
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password").fill("a long password")
    _press(page, "Create account")


def _rate(page: Page, answers: tuple[dict[str, str], ...], picture: str = "") -> None:
    """Whatever ``answers`` does not name is rated wrong."""
    _go(page, "Tasks")
    page.get_by_role("link", name="Rate", exact=True).click()
    for number, keys in enumerate(answers):
        page.wait_for_load_state("networkidle")
        for row in page.locator(".candidates .translation").all():
            page.keyboard.press(next((key for word, key in keys.items() if word in row.inner_text()), "3"))
            expect(row.locator("[aria-pressed=true]")).to_be_visible()
        if picture and number == 0:
            _shoot(picture, page.locator(".passage"), page.locator("#moves"))
        with page.expect_navigation():
            page.keyboard.press("Enter")
    expect(page.get_by_text("Nothing left to rate")).to_be_visible()


def _teacher_and_annotator(browser: Browser, setup_link: str) -> None:
    teacher = _new_page(browser, setup_link)
    _create_account(teacher, "Teacher")
    _go(teacher, "People")
    teacher.get_by_label("Invite as").select_option(label="Annotator")
    _press(teacher, "Create invitation")
    code = teacher.locator(".code").inner_text()
    _go(teacher, "Texts")
    _press(teacher, _SAMPLE)
    _go(teacher, "Class")
    _press(teacher, f"Assign {_SAMPLE}")
    _go(teacher, "Tasks")
    _press(teacher, "New task")
    teacher.get_by_label("Lemmas, one on each line").fill("dyne")
    teacher.get_by_label("Raters per item").fill("2")
    _shoot("task", teacher.locator("form .fields").first, teacher.get_by_role("button", name="Make the task"))
    _press(teacher, "Make the task")
    _rate(teacher, _TEACHER)

    annotator = _new_page(browser, _URL)
    _press(annotator, "Join with a class code")
    annotator.get_by_label("Class code").fill(code)
    _press(annotator, "Continue")
    _create_account(annotator, "Annotator")
    expect(annotator.get_by_role("heading", name="Assigned to you")).to_be_visible()
    _rate(annotator, _ANNOTATOR, picture="queue")

    _go(teacher, "Agreement")
    _shoot("agreement", teacher.locator("h1"), teacher.locator(".card", has_text="Krippendorff"))
    _press(teacher, "Settle 1 conflict")
    _press(teacher, "Wrong")
    expect(teacher.get_by_text("Settled: ")).to_be_visible()
    _go(teacher, "Ratings")
    with teacher.expect_download() as download:
        _press(teacher, "Export CSV")
    assert "duvet" in download.value.path().read_text("utf-8")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        with _serving():
            _learner(_new_page(browser, _URL))
        with _serving("--classroom") as printed:
            _teacher_and_annotator(browser, re.findall(r"http\S+/setup/\S+", printed)[0])


if __name__ == "__main__":
    main()
