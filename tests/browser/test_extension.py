# ruff: noqa: F811
"""The zip that the app serves, loaded in real Chromium."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect
from website import NEWS_PAGE, site  # noqa: F401

SPLIT = """<!doctype html><html lang="nn"><meta charset="utf-8"><title>Strand</title>
<p>😀 Vinden <em>blæs <a href="/sand">sanden</a></em>
   til ei <a href="/dyne"><b>dy</b><span id="word">ne</span></a><sup><a href="#a">1</a></sup>
   ved havet. Det var fint."""


class Popup:
    """The page cannot see into the popup, and neither can Playwright. A screen reader's view of it can."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def nodes(self):
        return self.session.send("Accessibility.getFullAXTree")["nodes"]

    def find(self, name):
        for _ in range(300):
            if found := [node for node in self.nodes() if node.get("name", {}).get("value") == name]:
                return found[0]
            self.page.wait_for_timeout(50)
        raise AssertionError(
            f"No {name} among {[node.get('name', {}).get('value') for node in self.nodes()]}"
        )

    def press(self, name):
        box = self.session.send("DOM.getBoxModel", {"backendNodeId": self.find(name)["backendDOMNodeId"]})
        left, top, _, _, right, bottom, _, _ = box["model"]["border"]
        self.page.mouse.click((left + right) / 2, (top + bottom) / 2)


def options_page(context, idle_page):
    """The extension opens it on being installed, in a new tab or in any blank one."""
    for _ in range(1200):
        if opened := [tab for tab in context.pages if tab.url.endswith("/options.html")]:
            opened[0].wait_for_load_state()
            return opened[0]
        idle_page.wait_for_timeout(50)
    raise AssertionError(f"No options page among {[tab.url for tab in context.pages]}")


@pytest.fixture
def extended(browser, browser_program, server, page, tmp_path):
    """A browser with the extension, which has been given a token."""
    folder = tmp_path / "extension"
    zipfile.ZipFile(
        io.BytesIO(page.request.get(f"{server.url}connections/ordvis-extension.zip").body())
    ).extractall(folder)
    page.get_by_role("link", name="Connections").click()
    page.get_by_role("button", name="Make a token").click()
    context = browser.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=browser_program,
        ignore_default_args=["--disable-extensions"],
        args=["--disable-background-networking", f"--load-extension={folder}"],
    )
    options = options_page(context, page)
    options.get_by_label("Address of Ordvis").fill(server.url)
    for token, outcome in (
        ("wrong", "token is missing or not valid"),
        (page.locator("#token").input_value(), "Connected"),
    ):
        options.get_by_label("Token").fill(token)
        options.get_by_role("button", name="Save").click()
        expect(options.get_by_role("status")).to_contain_text(outcome)
    yield context
    context.close()


def look_up(context, address, selector):
    page = context.new_page()
    page.goto(address, wait_until="networkidle")
    page.locator(selector).click(modifiers=["Alt"], position={"x": 4, "y": 9})
    return page, Popup(page)


def test_a_word_in_a_sentence_over_inline_elements_is_ranked_saved_and_rated(extended, site, db):
    site.pages["/"] = (
        200,
        {"Content-Type": "text/html", "Content-Security-Policy": "default-src 'none'"},
        SPLIT.encode(),
    )
    page, popup = look_up(extended, site.url, "#word")
    popup.press("Good: dune")
    popup.press("Save dune")
    popup.find("Saved dune")
    [(sentence, start, end)] = db.execute('SELECT sentence, start, "end" FROM vocabulary')
    assert (sentence, sentence[start:end]) == ("😀 Vinden blæs sanden til ei dyne ved havet.", "dyne")
    assert db.execute("SELECT translation, rating, shown ->> 0 FROM ratings").fetchall() == [
        ("dune", "good", "dune")
    ]
    assert page.url == f"{site.url}/"
    assert page.evaluate("document.querySelector('ordvis-popup').shadowRoot") is None
    assert "dune" not in page.evaluate("document.documentElement.innerText")
    page.keyboard.press("Escape")
    expect(page.locator("ordvis-popup")).to_have_count(0)
    # A page that makes up the click gets nothing.
    page.locator("#word").evaluate("""word => {
        const { x, y } = word.getBoundingClientRect();
        const fields = { altKey: true, clientX: x + 4, clientY: y + 9, bubbles: true };
        document.body.dispatchEvent(new MouseEvent("click", fields));
        getSelection().setBaseAndExtent(word.firstChild, 0, word.firstChild, 2);
    }""")
    assert page.locator("ordvis-popup").count() == 0
    page.keyboard.press("Alt+Shift+O")
    popup.find("Saved dune")


def test_dictionary_text_stays_text_and_the_page_opens_in_ordvis(extended, site, ordvis, tmp_path, server):
    (tmp_path / "own.tsv").write_text("word\tpos\ttranslation\nbru\tnoun\tbridge <img src=x>\n")
    ordvis("dictionary", "import", tmp_path / "own.tsv", "--from", "nn", "--to", "en")
    _, popup = look_up(extended, site.publish("/sak", NEWS_PAGE), "h1")
    with extended.expect_page() as opened:
        popup.press("Open this page in Ordvis")
    expect(opened.value.locator("#page")).to_have_text(
        re.compile(r"^\s*Brua er opna\s+Den nye brua.*i fylket\.\s*$", re.S)
    )
    assert "/x" not in [path for path, *_ in site.requests]
    server.kill()
    popup.page.bring_to_front()
    popup.press("Good: bridge")
    popup.find(f"Ordvis is not answering at {server.url[:-1]}. Is it running? ")
