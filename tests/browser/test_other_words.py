import pytest
from playwright.sync_api import expect
from steps import look_up, paste, rating_button, word

TEXT = "Det var ein vakker dag, og dei ville snakke lenge."
ASKING = "**/substitutes?*"


def held_requests(page):
    held = []
    page.route(ASKING, lambda route: held.append(route))
    return held


def wait_for(page, held, count):
    for _ in range(500):
        if len(held) >= count:
            break
        page.wait_for_timeout(20)
    assert len(held) == count


def test_synonyms_are_rated_by_mouse_while_keys_stay_with_the_translations(page, ordvis):
    paste(page, TEXT)
    look_up(page, "vakker")
    expect(page.locator(".substitutes")).to_contain_text("flott")
    first, second = page.locator(".entry .translation .text").all_text_contents()[:2]
    synonym = page.locator(".substitutes .text").first.text_content()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("o")
    expect(page.locator(".other-words > summary")).to_be_focused()
    rating_button(page, synonym, "Wrong").click()
    page.keyboard.press("2")
    page.get_by_label("Suggest a synonym").fill("ljuv")
    page.keyboard.press("Enter")
    expect(rating_button(page, "ljuv", "Good")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".unsaved")).to_have_count(0)
    rows = ordvis("export", "--format", "jsonl").lines()
    assert {(row["target"], row["translation"], row["score"]) for row in rows} == {
        ("nn", synonym, 0.0),
        ("nn", "ljuv", 1.0),
        ("en", second, 0.5),
    }

    page.get_by_text("Settle a synonym").click()
    page.get_by_label("or another synonym").fill("ljuv")
    page.get_by_role("button", name="Settle as good").click()
    expect(page.locator(".glance bdi")).to_contain_text("ljuv")
    expect(page.locator(".entry .translation .text").first).to_have_text(first)


def test_an_unsent_rating_of_a_synonym_is_shown_again_and_sent_later(page, ordvis):
    paste(page, TEXT)
    page.route("**/ui/ratings", lambda route: route.abort())
    look_up(page, "vakker")
    page.get_by_label("Suggest a synonym").fill("ljuv")
    page.keyboard.press("Enter")
    expect(page.locator("#unsaved")).to_contain_text("not saved")
    page.reload()
    look_up(page, "vakker")
    expect(page.locator(".substitutes .unsaved")).to_contain_text("ljuv")
    page.unroute("**/ui/ratings")
    expect(page.locator(".unsaved")).to_have_count(0)
    assert [row["translation"] for row in ordvis("export", "--format", "jsonl").lines()] == ["ljuv"]


@pytest.mark.parametrize("screen", ["page", "phone"])
def test_the_synonyms_arrive_without_moving_anything(request, screen):
    page = request.getfixturevalue(screen)
    held = held_requests(page)
    paste(page, TEXT)
    look_up(page, "vakker")
    wait_for(page, held, 1)
    watched = [word(page, "vakker"), *page.locator(".entry :is(button, summary):visible").all()]
    before = [each.bounding_box() for each in watched]
    held[0].continue_()
    expect(page.locator(".substitutes")).to_contain_text("flott")
    assert [each.bounding_box() for each in watched] == before
    page.locator(".glance").click()
    expect(page.locator(".substitutes .text").first).to_be_in_viewport()
    assert watched[0].bounding_box() == before[0]


def test_a_word_that_was_left_gets_no_answer_and_a_busy_server_is_asked_again(page):
    held = held_requests(page)
    paste(page, TEXT)
    look_up(page, "vakker")
    wait_for(page, held, 1)
    with page.expect_event("requestfailed"):
        look_up(page, "snakke")
    wait_for(page, held, 2)
    held[1].fulfill(status=202, headers={"Retry-After": "0"})
    wait_for(page, held, 3)
    held[2].continue_()
    expect(page.locator(".substitutes")).to_contain_text("prate")


def test_the_wait_doubles_while_the_server_stays_busy_and_starts_anew_for_the_next_word(page):
    held = held_requests(page)
    paste(page, TEXT)
    # Long waits are noted, and then skipped.
    page.evaluate("""() => {
        const real = window.setTimeout;
        window.waits = [];
        performance.now = () => 0;
        window.setTimeout = (work, ms, ...rest) =>
            real(work, work.name === "load" && ms >= 1000 && waits.push(ms) ? 0 : ms, ...rest);
    }""")
    for spelling, refusals in (("vakker", 5), ("snakke", 1)):
        held.clear()
        look_up(page, spelling)
        for count in range(1, refusals + 1):
            wait_for(page, held, count)
            held[-1].fulfill(status=202, headers={"Retry-After": "5"})
        wait_for(page, held, refusals + 1)
    # The second word waits once before it asks at all, and once after its own refusal.
    assert page.evaluate("waits") == [5000, 10_000, 20_000, 40_000, 60_000, 5000, 5000]


def test_a_failure_stays_inside_the_section(page):
    page.route(ASKING, lambda route: route.abort())
    paste(page, TEXT)
    look_up(page, "vakker")
    expect(page.locator(".other-words")).to_contain_text("not answering")
    rating_button(page, "beautiful", "Good").click()
    expect(page.locator(".saved")).to_have_text("Saved")


def test_a_folded_section_stays_folded_and_asks_for_nothing(page):
    paste(page, TEXT)
    look_up(page, "vakker")
    expect(page.locator(".substitutes")).to_contain_text("flott")
    page.locator(".other-words > summary").click()
    expect(page.locator(".substitutes")).to_be_hidden()
    page.evaluate("new Promise(requestAnimationFrame)")
    asked = []
    page.on("request", lambda request: "/substitutes?" in request.url and asked.append(request.url))
    page.clock.install()
    page.reload()
    look_up(page, "snakke")
    page.clock.run_for(5000)
    expect(page.locator(".glance")).to_be_hidden()
    assert asked == []
    page.locator(".other-words > summary").click()
    expect(page.locator(".substitutes")).to_contain_text("prate")
    assert len(asked) == 1
