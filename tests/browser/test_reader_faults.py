"""Double-clicks, failed requests, and what the reader shows after a correction."""

import pytest
from playwright.sync_api import expect
from steps import look_up, paste, rating_button, word

TEXT = "Vinden hadde blåse sanden saman til ei høg dyne, og ho såg ein qwxzy der."


@pytest.fixture
def reading(page):
    paste(page, TEXT)
    look_up(page, "dyne")
    return page


def posts_of(page):
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url.split("/")[-1]))
    return sent


def slow_double_click(page, button, outcome):
    """The second click comes after the first one has changed the page."""
    button.hover()
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(outcome).to_be_visible()


def test_a_double_click_rates_once_and_a_later_click_takes_it_back(reading, db):
    good = rating_button(reading, "dune", "Good")
    good.dblclick()
    expect(reading.locator(".saved")).to_have_text("Saved")
    expect(good).to_have_attribute("aria-pressed", "true")
    assert db["ratings"].count == 1
    good.click()
    expect(reading.locator(".saved")).to_have_text("Taken back")
    assert db["ratings"].count == 0


def test_a_rating_key_that_is_held_down_rates_once(reading):
    reading.keyboard.down("1")
    reading.keyboard.down("1")
    expect(rating_button(reading, "dune", "Good")).to_have_attribute("aria-pressed", "true")


def test_a_double_click_saves_sets_and_removes_once(reading, db):
    sent = posts_of(reading)
    slow_double_click(reading, reading.locator(".keep").first, reading.locator(".kept"))
    reading.locator(".statuses [value=known]").dblclick()
    expect(word(reading, "dyne")).to_have_attribute("data-status", "known")
    slow_double_click(reading, reading.locator(".kept button"), reading.locator(".keep").first)
    expect(reading.locator(".kept")).to_have_count(0)
    assert [name for name in sent if name != "progress"] == ["sense", "status", "remove"]
    expect(reading.locator("#words-problem")).to_be_hidden()


def test_a_sense_that_was_removed_elsewhere_can_be_removed_here(reading, db):
    reading.locator(".keep").first.click()
    expect(reading.locator(".kept")).to_be_visible()
    with db.conn:
        db.execute("DELETE FROM vocabulary")
    reading.locator(".kept button").click()
    expect(reading.locator(".kept")).to_have_count(0)


def test_the_glosses_follow_corrections(reading, db):
    reading.keyboard.press("g")
    reading.keyboard.press("t")
    expect(word(reading, "dyne")).to_have_attribute("data-sentence-gloss", "dune")
    reading.get_by_text("Something wrong?").click()
    reading.get_by_label("The dictionary is wrong about").select_option("")
    reading.get_by_label("It should say").fill("sand hill")
    reading.get_by_role("button", name="Correct it").dblclick()
    expect(word(reading, "dyne")).to_have_attribute("data-gloss", "sand hill")
    expect(word(reading, "dyne")).to_have_attribute("data-sentence-gloss", "sand hill")
    assert db["corrections"].count == 1
    look_up(reading, "qwxzy")
    reading.get_by_text("Something wrong?").click()
    reading.get_by_label("The word here is").fill("hest")
    reading.get_by_role("button", name="Use this lemma").click()
    expect(word(reading, "qwxzy")).to_have_attribute("data-gloss", "horse")


def test_a_word_that_is_no_longer_known_gets_its_gloss(reading):
    reading.keyboard.press("k")
    expect(word(reading, "dyne")).to_have_attribute("data-status", "known")
    reading.keyboard.press("g")
    expect(word(reading, "sanden")).to_have_attribute("data-gloss", "sand")
    reading.locator(".statuses [value=learning]").click()
    expect(word(reading, "dyne")).to_have_attribute("data-gloss", "dune")


def test_a_refused_correction_keeps_the_panel_and_its_form(reading):
    reading.get_by_text("Something wrong?").click()
    reading.get_by_label("The dictionary is wrong about").select_option("quilt")
    reading.get_by_label("It should say").fill(" ")
    reading.get_by_role("button", name="Correct it").click()
    expect(reading.locator("#words-problem")).to_contain_text("Type what the dictionary should say")
    expect(reading.get_by_label("The dictionary is wrong about")).to_have_value("quilt")


@pytest.mark.parametrize("failure", [lambda route: route.abort(), lambda route: route.fulfill(status=502)])
def test_a_failed_request_keeps_the_entry_usable_and_can_be_tried_again(reading, db, failure):
    for address in ("**/word?*", "**/why?*"):
        reading.route(address, failure)
    word(reading, "sanden").click()
    expect(reading.locator("#words-problem")).to_contain_text("not answering")
    expect(reading.locator(".word.current")).to_have_text("dyne")
    reading.keyboard.press("1")
    expect(reading.locator(".saved")).to_have_text("Saved")
    assert db.execute("SELECT lemma FROM ratings").fetchall() == [("dyne",)]
    reading.locator("#words-problem").click()
    reading.keyboard.press("w")
    expect(reading.locator("#words-problem")).to_be_visible()
    reading.unroute_all()
    reading.keyboard.press("w")
    expect(reading.locator("svg.graph")).to_be_visible()
    expect(reading.locator("#words-problem")).to_be_hidden()


def test_selecting_too_many_words_says_so(reading):
    reading.evaluate("getSelection().selectAllChildren(document.getElementById('page'))")
    expect(reading.get_by_text("select at most 8 words")).to_be_visible()
    word(reading, "sanden").click()
    expect(reading.get_by_text("select at most 8 words")).to_be_hidden()


def test_a_search_hit_is_in_view_and_leaves_the_reading_place_alone(page, db):
    filler = "Det var ein fin dag.\n\n"
    paste(page, filler * 30 + "Ein hummar kom.\n\n" + filler * 300)
    with page.expect_response("**/2/progress"):
        page.keyboard.press("]")
    page.goto(page.url.split("/texts/")[0] + "/texts/search?q=hummar")
    sent = posts_of(page)
    page.get_by_role("link", name="Page 1").click()
    expect(page.locator("#page mark")).to_have_text("hummar")
    expect(page.locator("#page mark")).to_be_in_viewport()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".entry h2")).to_have_text("hummar")
    assert (sent, db.execute("SELECT page FROM progress").fetchall()) == ([], [(2,)])


def test_a_click_that_a_busy_server_refuses_is_sent_again(reading):
    busy = {"status": 503, "headers": {"Retry-After": "1"}, "body": '<p class="notice error">Too busy.</p>'}
    reading.route("**/word?*", lambda route: route.fulfill(**busy), times=1)
    reading.clock.install()
    reading.clock.pause_at(reading.evaluate("Date.now() / 1000 + 60"))
    word(reading, "sanden").click()
    expect(reading.locator("#words-problem")).to_have_text("Too busy.")
    reading.clock.run_for(1000)
    expect(reading.locator(".entry[data-card] h2")).to_have_text("sand")
    expect(reading.locator("#words-problem")).to_be_hidden()
