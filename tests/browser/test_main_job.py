import csv

from playwright.sync_api import expect
from steps import look_up, paste, rate, rating_button, word

TEXT = "😀 Vi gjekk ned til stranda.\n\nVinden hadde blåse sanden saman til ei høg dyne."


def test_paste_click_rate_restart_export(page, server):
    paste(page, TEXT)
    look_up(page, "dyne")
    expect(page.locator(".translation .text").first).to_have_text("dune")
    expect(word(page, "sanden")).to_contain_class("support")
    page.locator(".why summary").click()
    expect(page.locator("svg.graph")).to_contain_text("høg")

    rating_button(page, "dune", "Good").click()
    rate(page, "duvet", "Wrong")
    page.get_by_label("Suggest a translation").fill("sand hill")
    page.keyboard.press("Enter")
    expect(page.locator(".unsaved")).to_have_count(0)

    server.kill()
    server.start()
    page.reload()
    look_up(page, "dyne")
    expect(rating_button(page, "dune", "Good")).to_have_attribute("aria-pressed", "true")

    page.get_by_role("link", name="Ratings").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["translation"]: row["score"] for row in rows} == {
        "dune": "1.0",
        "sand hill": "1.0",
        "duvet": "0.0",
    }
    assert {row["text"][int(row["start"]) : int(row["end"])] for row in rows} == {"dyne"}


def test_reading_and_rating_by_keys_alone(page):
    paste(page, "Ei dyne.")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".entry h2")).to_have_text("dyne")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("2")
    expect(page.locator(".saved")).to_have_text("Saved")
    expect(rating_button(page, "quilt", "Acceptable")).to_have_attribute("aria-pressed", "true")


def test_a_failed_save_is_shown_and_sent_when_the_server_is_back(page, server, ordvis):
    paste(page, TEXT)
    look_up(page, "dyne")
    server.kill()
    rating_button(page, "dune", "Good").click()
    expect(page.locator("#unsaved")).to_contain_text("not saved")
    server.start()
    expect(page.locator("#unsaved")).to_be_hidden()
    assert [row["translation"] for row in ordvis("export", "--format", "jsonl").lines()] == ["dune"]


def test_on_a_phone_the_sheet_never_covers_or_moves_the_line(phone):
    phone.get_by_role("button", name="Ei helg ved havet").click()
    for spelling, lemma in [("hytta", "hytte"), ("fisk", "fisk")]:
        word(phone, spelling).scroll_into_view_if_needed()
        line = word(phone, spelling).bounding_box()
        word(phone, spelling).tap()
        expect(phone.locator(".entry h2")).to_have_text(lemma)
        sheet = phone.locator("#sheet").bounding_box()
        assert word(phone, spelling).bounding_box() == line
        assert sheet["y"] >= line["y"] + line["height"] or sheet["y"] + sheet["height"] <= line["y"]
        phone.get_by_role("button", name="Close").tap()
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360
