"""Saving senses, tints and the gloss line, as a reader meets them."""

from playwright.sync_api import expect
from steps import look_up, paste, word

TEXT = "Ho las ei bok om Kari. Bøkene ligg i huset.\n\nHan såg ein blorf."


def test_a_saved_sense_tints_every_form_and_keeps_its_note(page):
    paste(page, TEXT)
    look_up(page, "bok")
    page.keyboard.press("Enter")
    expect(word(page, "Bøkene")).to_have_attribute("data-status", "learning")
    page.get_by_label("Note", exact=True).fill("kik <b>")
    page.keyboard.press("Enter")
    expect(page.locator(".kept.noted")).to_be_visible()
    page.reload()
    look_up(page, "Bøkene", "bok")
    expect(page.locator(".sense .kept input")).to_have_value("kik <b>")
    page.keyboard.press("k")
    expect(word(page, "bok")).to_have_attribute("data-status", "known")
    page.locator(".kept").get_by_role("button", name="Remove").click()
    expect(word(page, "bok")).to_have_attribute("data-status", "new")


def test_an_unknown_word_is_saved_with_a_typed_translation(phone):
    paste(phone, TEXT)
    look_up(phone, "blorf")
    phone.get_by_label("Your own translation").fill("a made-up beast")
    phone.keyboard.press("Enter")
    expect(phone.locator(".kept bdi")).to_have_text("a made-up beast")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_failed_save_says_so_and_changes_no_tint(page, server):
    paste(page, TEXT)
    look_up(page, "bok")
    server.kill()
    page.keyboard.press("k")
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    expect(word(page, "bok")).to_have_attribute("data-status", "new")


def test_marking_the_rest_known_can_be_undone(page):
    paste(page, TEXT)
    page.get_by_role("button", name="Mark the rest").click()
    expect(word(page, "huset")).to_have_attribute("data-status", "known")
    page.get_by_role("button", name="Undo").click()
    expect(word(page, "huset")).to_have_attribute("data-status", "new")


def test_glosses_are_printed_but_are_no_part_of_the_text(page):
    paste(page, TEXT)
    page.keyboard.press("g")
    expect(word(page, "bok")).to_have_attribute("data-gloss", "book")
    page.evaluate("getSelection().selectAllChildren(document.getElementById('page'))")
    assert page.evaluate("getSelection().toString()") == TEXT
    assert "book" not in page.locator("#page").aria_snapshot()
    page.emulate_media(media="print")
    assert "book" in word(page, "bok").evaluate("word => getComputedStyle(word, '::after').content")
    expect(word(page, "bok")).to_have_css("text-decoration-line", "none")
    expect(page.locator("#sheet")).to_be_hidden()


def test_one_sentence_is_glossed_by_touch_and_brackets_turn_pages(phone):
    paste(phone, "\n\n".join([TEXT] * 80))
    look_up(phone, "bok")
    phone.get_by_role("button", name="Gloss this sentence").tap()
    expect(word(phone, "bok").first).to_have_attribute("data-sentence-gloss", "book")
    assert word(phone, "huset").first.get_attribute("data-sentence-gloss") is None
    phone.keyboard.press("]")
    phone.wait_for_url("**/texts/*/2")
