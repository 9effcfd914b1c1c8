from planted import MARKUP, plant
from playwright.sync_api import expect
from steps import look_up, paste, rating_button

ALIVE = "planted, [onclick]"


def test_planted_markup_adds_no_element_and_runs_nothing(instance, db, member, stopped_server, new_page):
    teacher = member(MARKUP, "teacher")
    addresses = plant(instance, db, teacher, member(f"{MARKUP}2", "annotator"))
    stopped_server.start("--classroom")
    page = new_page(stopped_server.url)
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_label("Password").fill(teacher.password)
    page.keyboard.press("Enter")
    page.wait_for_url(stopped_server.url)
    for address in addresses:
        if not address.startswith("/ui/"):
            page.goto(stopped_server.url + address[1:])
            assert page.locator(ALIVE).count() == 0, address

    # What scripts put together: the panel, the drawing, synonyms, a saved sense and a suggestion.
    page.goto(f"{stopped_server.url}texts/1")
    look_up(page, "dyne")
    page.locator(".why summary").click()
    expect(page.locator("svg.graph")).to_contain_text("<planted>")
    expect(page.get_by_role("group", name="teppe", exact=True)).to_be_attached()
    page.get_by_label("Suggest a translation").fill(f"{MARKUP} typed")
    page.keyboard.press("Enter")
    expect(page.locator(".entry")).to_contain_text(f"{MARKUP} typed")
    assert page.locator(ALIVE).count() == 0


def test_a_rating_that_comes_too_fast_is_kept_and_sent_again(page, ordvis):
    paste(page, "Ho låg under ei dyne.")
    look_up(page, "dyne")
    refusal = {"status": 429, "headers": {"Retry-After": "1"}, "json": {"error": "Too many requests"}}
    # Refused until the notice has been seen, however slow the machine.
    seen = []
    page.route("**/ui/ratings", lambda route: route.continue_() if seen else route.fulfill(**refusal))
    rating_button(page, "dune", "Good").click()
    expect(page.locator("#unsaved")).to_contain_text("not saved")
    seen.append(True)
    expect(page.locator("#unsaved")).to_be_hidden()
    assert [row["translation"] for row in ordvis("export", "--format", "jsonl").lines()] == ["dune"]
