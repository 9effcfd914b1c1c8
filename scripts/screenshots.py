"""Take the manual's screenshots anew: python scripts/screenshots.py. Needs Chromium on PATH."""

import shutil
import tempfile
import threading
from pathlib import Path

import waitress
from playwright.sync_api import sync_playwright

from webapp.app import create_app

_IMAGES = Path(__file__).parent.parent / "docs" / "images"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        server = waitress.create_server(create_app(Path(folder)), host="127.0.0.1", port=0)
        threading.Thread(target=server.run, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 860})
        page.goto(f"http://127.0.0.1:{server.effective_port}/")
        page.get_by_role("button", name="Ei helg ved havet").click()
        page.locator(".word", has_text="dyne").last.click()
        page.locator(".why summary").click()
        page.wait_for_selector("svg.graph")
        page.screenshot(path=_IMAGES / "reader.png")


if __name__ == "__main__":
    main()
