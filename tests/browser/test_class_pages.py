from playwright.sync_api import expect
from steps import look_up, paste, word

TEXT = "På stranda låg ei dyne av sand."
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def log_in(new_page, server, name, client, **options):
    page = new_page(server.url, **options)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(client.password)
    page.get_by_role("button", name="Log in").click()
    return page


def settle(page, translation, rating):
    page.get_by_text("Something wrong?").click()
    page.get_by_label("Settle for this passage").select_option(translation)
    page.get_by_role("button", name=f"Settle as {rating}").click()
    expect(page.locator(f".settled-{rating} .text")).to_have_text(translation)


def test_reading_an_assigned_text_is_reported(member, stopped_server, new_page, db):
    teacher, ada = member("Teacher", "teacher"), member("Ada", "learner")
    teacher.post("/texts", data={"text": TEXT + "\n" + "Ja.\n" * 60, "title": "Stranda"})
    teacher.post("/texts/1/assign")
    stopped_server.start("--classroom")
    page = log_in(new_page, stopped_server, "Ada", ada)
    page.clock.install()
    with page.expect_response("**/progress"):
        page.get_by_role("link", name="Stranda").click()
    assert db.execute("SELECT furthest FROM progress").fetchall() == [(1,)]

    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    with page.expect_response("**/click"):
        look_up(page, "dyne")
    for passed in ("av", "sand"):
        page.keyboard.press("ArrowRight")
        expect(page.locator(".entry[data-card] h2")).to_have_text(passed)
    with page.expect_response("**/click"):
        page.clock.run_for(10_000)
    assert db.execute("SELECT lemma, count FROM clicks ORDER BY 1").fetchall() == [("dyne", 1), ("sand", 1)]

    with page.expect_response("**/progress"):
        word(page, "Ja").last.evaluate("word => word.scrollIntoView()")
    page.get_by_role("link", name="Ordvis").click()
    expect(page.locator(".how-far")).to_have_text("Finished")


def test_what_is_settled_in_the_panel_is_practised_by_key_and_by_touch(page, new_page, server):
    paste(page, TEXT)
    look_up(page, "dyne")
    settle(page, "dune", "good")
    settle(page, "duvet", "wrong")

    page.goto(f"{server.url}practice")
    page.keyboard.press(page.get_by_role("button", name="dune").locator("kbd").inner_text())
    expect(page.locator("#outcome")).to_contain_text("Right.")
    expect(page.get_by_role("link", name="See the result")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".tally")).to_have_text("1 of 1 right")

    phone = new_page(f"{server.url}practice", **PHONE)
    phone.get_by_role("button", name="duvet").tap()
    expect(phone.locator("#outcome")).to_have_text(
        "That is not what it means here. The teacher’s choice: dune"
    )
