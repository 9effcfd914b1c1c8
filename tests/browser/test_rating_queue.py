from playwright.sync_api import expect
from steps import paste, rating_button, word

STORY = "Ho låg under dyna. Vi kastar ballen."


def new_task(page, server, text=STORY):
    paste(page, text)
    page.goto(server.url + "tasks/new")


def start_rating(page, server):
    new_task(page, server)
    page.get_by_label("Lemmas, one on each line").fill("dyne, ball")
    page.get_by_role("button", name="Make the task").click()
    page.get_by_role("link", name="Rate", exact=True).click()
    page.wait_for_load_state()
    expect(page.locator("h1")).to_have_text("dyne")
    return page.locator(".candidates .text").all_inner_texts()


def press(page, key, heading):
    with page.expect_navigation():
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text(heading)


def stored(db):
    return dict(db.execute("SELECT translation, rating FROM ratings").fetchall())


def test_a_task_is_rated_by_keys(page, server, db):
    shown = start_rating(page, server)
    page.keyboard.press("2")
    press(page, "Enter", "dyne")
    expect(page.locator("#unrated")).to_contain_text(f"{len(shown) - 1} translations were not rated")
    # One press too many, which must not take the last rating back.
    page.keyboard.type("3" * len(shown) + "sbedcover 1\n")
    press(page, "Enter", "ball")
    wrong = dict.fromkeys(shown[1:], "wrong")
    assert stored(db) == {shown[0]: "acceptable", **wrong, "bedcover 1": "good"}
    press(page, "b", "dyne")
    page.keyboard.press("4")
    press(page, "Enter", "ball")
    press(page, "k", "Nothing left to rate")
    assert stored(db)[shown[0]] == "unknown"


def test_an_unsaved_rating_holds_the_rater_and_keys_can_be_turned_off(page, server, db):
    shown = start_rating(page, server)
    page.get_by_role("switch", name="Single-key shortcuts").uncheck()
    page.keyboard.press("3")
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    page.route("**/ui/**", lambda route: route.abort())
    rating_button(page, shown[1], "Good").dblclick()
    page.get_by_role("button", name="Skip").click()
    expect(page.locator("#held")).to_be_visible()
    page.unroute("**/ui/**")
    page.get_by_role("button", name="Skip").click()
    expect(page.locator("h1")).to_have_text("ball")
    assert stored(db) == {shown[1]: "good"}


def test_picks_are_kept_across_pages(phone, server):
    new_task(phone, server, STORY + "\n\nDei gjekk heim og åt middag saman." * 100 + " Taket lek.")
    phone.get_by_label("Title").fill("Week 3")
    phone.get_by_label("Click words in the text").check()
    phone.get_by_role("button", name="Open the text").tap()
    phone.wait_for_load_state()
    for spelling in ("dyna", "kastar", "kastar"):
        word(phone, spelling).tap()
    phone.keyboard.press("ArrowRight")
    phone.keyboard.press("Space")
    phone.get_by_role("link", name="Next").tap()
    expect(phone.locator("output")).to_have_text("2")
    word(phone, "Taket").tap()
    phone.get_by_role("button", name="Make the task").tap()
    expect(phone.locator("h1")).to_have_text("Week 3")
    expect(phone.locator(".task-items mark")).to_have_text(["dyna", "ballen", "Taket"])
    phone.wait_for_url(server.url + "tasks/1")
    phone.goto(server.url + "tasks/pick/1/1")
    expect(phone.locator("output")).to_have_text("0")


def test_a_rater_goes_on_after_rating_a_removed_item_or_a_closed_task(page, server, db):
    shown = start_rating(page, server)
    db.execute("DELETE FROM task_items WHERE lemma = 'dyne'")
    rating_button(page, shown[0], "Good").click()
    expect(page.locator("#unsaved")).to_contain_text("no longer in the task")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("h1")).to_have_text("ball")
    page.wait_for_load_state()
    db.execute("UPDATE tasks SET is_open = 0")
    page.keyboard.press("1")
    expect(page.locator("#unsaved")).to_contain_text("closed")
    press(page, "k", "This task is closed")
    page.get_by_role("link", name="All tasks").click()
    expect(page.locator("h1")).to_have_text("Tasks")


def test_a_task_from_a_book_opens_when_it_is_ready(page, server):
    new_task(page, server, STORY + "\n\nDei gjekk heim og åt middag saman." * 500)
    page.get_by_label("Lemmas, one on each line").fill("dyne, ball")
    page.get_by_role("button", name="Make the task").click()
    expect(page.get_by_text("Made a task of 2 items.")).to_be_visible()
