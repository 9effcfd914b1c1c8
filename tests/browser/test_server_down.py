import pytest
from playwright.sync_api import expect
from steps import look_up, paste, rate, rating_button
from test_rating_queue import start_rating, stored

TEXT = "Vinden hadde blåse sanden saman til ei høg dyne."


def rate_a_translation(page, server):
    paste(page, TEXT)
    look_up(page, "dyne")
    return "dune"


def rate_a_synonym(page, server):
    paste(page, "Det var ein vakker dag.")
    look_up(page, "vakker")
    return page.locator(".substitutes .text").first.text_content()


def rate_in_a_task(page, server):
    return start_rating(page, server)[0]


def rate_without_server(page, server, translation="dune"):
    server.kill()
    rate(page, translation, "Good")
    expect(page.locator("#unsaved")).to_contain_text("not saved yet")
    expect(page.locator(".translation.unsaved")).to_contain_text(translation)


@pytest.mark.parametrize("prepare", [rate_a_translation, rate_a_synonym, rate_in_a_task])
def test_any_page_sends_what_a_closed_tab_left(page, server, db, prepare):
    translation = prepare(page, server)
    rate_without_server(page, server, translation)
    later = page.context.new_page()
    page.close()
    server.start()
    with later.expect_response(lambda answer: answer.status == 204):
        later.goto(server.url + "words")
    assert stored(db) == {translation: "good"}


def test_a_full_disk_is_named_and_the_rating_outlasts_a_reload(page, server, db):
    rate_a_translation(page, server)
    page.route("**/ui/ratings", lambda route: route.fulfill(status=503, json={"error": "The disk is full."}))
    rating_button(page, "dune", "Good").click()
    page.reload()
    expect(page.locator("#unsaved")).to_contain_text("tries again. The disk is full.")
    look_up(page, "dyne")
    expect(page.locator(".translation.unsaved")).to_contain_text("dune")
    page.unroute("**/ui/ratings")
    expect(page.locator(".unsaved")).to_have_count(0)
    expect(page.locator("#unsaved")).to_be_hidden()
    assert stored(db) == {"dune": "good"}


def test_a_rating_sent_by_another_tab_shows_as_saved(page, server, db):
    rate_a_translation(page, server)
    page.route("**/ui/ratings", lambda route: route.abort())
    rating_button(page, "dune", "Good").click()
    expect(page.locator("#unsaved")).to_be_visible()
    page.context.new_page().goto(server.url)
    expect(page.locator(".unsaved")).to_have_count(0)
    expect(page.locator("#unsaved")).to_be_hidden()
    assert stored(db) == {"dune": "good"}


def test_a_lost_cookie_loses_no_rating(page, server, db):
    rate_a_translation(page, server)
    # The synonyms' form has a token, so a late answer with them would set a cookie of its own.
    page.wait_for_selector(".substitutes")
    page.context.clear_cookies()
    rating_button(page, "dune", "Good").click()
    expect(page.locator("#unsaved")).to_contain_text("Reload")
    with page.expect_response(lambda answer: answer.url.endswith("/ui/ratings") and answer.ok):
        page.reload()
    assert stored(db) == {"dune": "good"}


def test_a_refusal_is_not_hidden_by_the_next_success(page, server, db):
    rate_a_translation(page, server)
    rate_without_server(page, server)
    rate(page, "duvet", "Wrong")

    def refuse_dune(route):
        if "translation=dune" in route.request.post_data:
            route.fulfill(status=400, json={"error": "The task is closed."})
        else:
            route.continue_()

    page.route("**/ui/ratings", refuse_dune)
    server.start()
    expect(page.locator(".unsaved")).to_have_count(1)
    expect(page.locator("#unsaved")).to_have_text("Your rating was not saved. The task is closed.")
    assert stored(db) == {"duvet": "wrong"}


def test_in_a_shared_browser_a_rating_waits_for_its_rater(new_page, stopped_server, member, db):
    people = {name: member(name, role) for name, role in [("Teacher", "teacher"), ("Pupil", "learner")]}
    stopped_server.start("--classroom")
    page = new_page(stopped_server.url)

    def log_in(name):
        page.context.clear_cookies()
        page.goto(stopped_server.url + "login")
        page.locator("[name=name]").fill(name)
        page.locator("[name=password]").fill(people[name].password)
        with page.expect_navigation():
            page.keyboard.press("Enter")

    log_in("Pupil")
    rate_a_translation(page, stopped_server)
    rate_without_server(page, stopped_server)
    page.goto("about:blank")
    stopped_server.start("--classroom")
    log_in("Teacher")
    page.evaluate("import('/static/annotation/outbox.js').then((outbox) => outbox.flush())")
    expect(page.locator("#unsaved")).to_be_hidden()
    with page.expect_response("**/ui/ratings"):
        log_in("Pupil")
    assert db.execute("SELECT person, translation FROM ratings").fetchall() == [
        (people["Pupil"].person, "dune")
    ]


def test_an_unsaved_note_says_so_until_enter_saves_it(page, server, db):
    rate_a_translation(page, server)
    page.keyboard.press("l")
    note = page.locator(".kept input")
    note.fill("by the sea")
    server.kill()
    note.press("Enter")
    expect(page.locator("#words-problem")).to_contain_text("not saved")
    expect(page.locator(".note-unsaved")).to_be_visible()
    server.start()
    note.press("Enter")
    expect(page.locator(".note-unsaved")).to_be_hidden()
    assert db.execute("SELECT note FROM vocabulary").fetchall() == [("by the sea",)]
