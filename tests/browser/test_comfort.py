"""Settings, the list of keys, and speech."""

import pytest
from playwright.sync_api import expect

LOOK = """() => {
  const page = getComputedStyle(document.documentElement);
  const type = getComputedStyle(document.querySelector(".specimen"));
  return [page.backgroundColor, type.fontSize, type.lineHeight];
}"""
VOICES = """
window.voices = [];
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
Object.defineProperty(window, "speechSynthesis", { value: Object.assign(new EventTarget(), {
  getVoices: () => voices, cancel() {}, speak: ({ text, voice }) => spoken.push([text, voice.lang]),
}) });
"""


def test_settings_apply_at_once_and_are_drawn_without_a_script_later(phone, new_page, server):
    usual = phone.evaluate(LOOK)
    phone.get_by_role("button", name="Settings").tap()
    for choice in ("Largest", "Loose", "Dark"):
        with phone.expect_response("**/ui/settings"):
            phone.get_by_role("radio", name=choice).tap()
    chosen = ["rgb(25, 26, 27)", "28.8px", "64.8px"]
    assert phone.evaluate(LOOK) == chosen != usual
    later = new_page(server.url, storage_state=phone.context.storage_state(), java_script_enabled=False)
    assert later.evaluate(LOOK) == chosen


def test_the_language_is_switched_before_logging_in(stopped_server, new_page):
    stopped_server.start("--classroom")
    page = new_page(stopped_server.url, locale="de-DE")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.locator("[popovertarget=settings]").click()
    page.locator("#interface-language").select_option("es")
    page.locator("#switch-language").click()
    expect(page.locator("html")).to_have_attribute("lang", "es")


def test_a_setting_that_is_not_saved_says_so(page, server):
    server.kill()
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="Dark").click()
    expect(page.locator("#settings").get_by_role("alert")).to_contain_text("not saved")


def test_help_opens_by_key_but_not_while_typing_and_keeps_keys_from_the_page(page):
    dialog, box = page.get_by_role("dialog", name="Keyboard help"), page.get_by_label("Text", exact=True)
    box.press("?")
    expect(box).to_have_value("?")
    expect(dialog).to_be_hidden()
    page.get_by_role("link", name="Ordvis").press("?")
    expect(dialog).to_be_visible()
    page.evaluate("window.heard = []; document.addEventListener('keydown', ({ key }) => heard.push(key))")
    page.keyboard.press("1")
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    assert page.evaluate("heard") == []
    expect(page.get_by_role("link", name="Ordvis")).to_be_focused()


@pytest.fixture
def speaking(page):
    page.add_init_script(VOICES)
    page.reload()
    return page


def swap_in(page, *languages):
    buttons = "".join(
        f'<button data-speak="dyne" data-speak-lang="{code}" hidden>{code}</button>' for code in languages
    )
    page.evaluate("html => htmx.swap('#main', html, { swapStyle: 'innerHTML' })", buttons)


def test_only_a_local_voice_of_the_language_or_its_kin_speaks(speaking):
    swap_in(speaking, "nn", "de", "es")
    shown = speaking.locator("[data-speak]:visible")
    expect(shown).to_have_count(0)
    voices = [{"lang": "nb_NO", "localService": True}, {"lang": "de-DE", "localService": False}]
    speaking.evaluate(
        "found => { voices = found; speechSynthesis.dispatchEvent(new Event('voiceschanged')); }", voices
    )
    expect(shown).to_have_text(["nn"])
    swap_in(speaking, "de", "no", "nn")
    expect(shown).to_have_text(["no", "nn"])
    shown.last.click()
    assert speaking.evaluate("spoken") == [["dyne", "nb_NO"]]
