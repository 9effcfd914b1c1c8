import html
import json
import re

import pytest

from webapp.annotation.ratings import Item, Showing, rate
from webapp.annotation.tasks import Question, create_task, find_task, progress_by_rater

CANDIDATES = ("blanket", "comforter", "dune", "duvet", "eiderdown", "quilt")
ITEMS = [Item("nn", "en", f"Ei dyne nummer {number}.", 3, 7) for number in (1, 2, 3)]


@pytest.fixture(autouse=True)
def task(db):
    return create_task(db, "Bedding", 2, [Question(item, "dyne", "NOUN", CANDIDATES) for item in ITEMS])


class Screen:
    """What a rater sees, and can do there."""

    def __init__(self, client, response=None):
        response = response or client.get("/tasks/1/rate", follow_redirects=True)
        self.client, self.text, self.path = client, response.text, response.request.path
        self.item = int(found[1]) if (found := re.search(r"/rate/(\d+)", self.path)) else None
        self.shown = re.findall(r'data-translation="([^"]+)"', self.text)
        self.pressed = re.findall(r'value="(\w+)" aria-pressed="true"', self.text)

    def rate(self, translation, rating="good", client=None):
        card = html.unescape(re.search(r'data-card="([^"]+)"', self.text)[1])
        form = {"card": card, "translation": translation, "rating": rating}
        return (client or self.client).post(f"/ui{self.path}", data=form).status_code

    def move(self, move):
        return Screen(self.client, self.client.post(self.path, data={"move": move}, follow_redirects=True))

    def finish(self):
        assert {self.rate(translation) for translation in CANDIDATES} == {204}
        return self.move("next")


@pytest.fixture
def teacher(member):
    return member("Teacher", "teacher")


@pytest.fixture
def raters(teacher, member):
    return [member(name, "annotator") for name in ("Ada", "Bo", "Cy")]


def test_the_order_is_each_raters_own_and_is_stored(raters, db):
    screens = [Screen(rater) for rater in raters]
    assert len({tuple(screen.shown) for screen in screens}) == 3
    assert sorted(screens[0].shown) == list(CANDIDATES)
    assert Screen(raters[0]).shown == screens[0].shown
    screens[0].rate("duvet")
    [(shown, place, task)] = db.execute("SELECT shown, place, task FROM ratings")
    assert (json.loads(shown), place, task) == (screens[0].shown, "queue", 1)


def test_no_other_answers_or_reader_ratings_are_shown(raters, db):
    ada, bo, _ = raters
    Screen(ada).rate("duvet")
    Screen(ada).rate("doona")
    for translation in ("quilt", "coverlet"):
        rate(db, bo.person, Showing(ITEMS[0], "dyne", "NOUN", CANDIDATES), translation, "good")
    screen = Screen(bo)
    assert (screen.item, screen.pressed) == (1, [])
    assert not re.search("doona|coverlet|<meter", screen.text)
    assert "doona" in Screen(ada).shown


def test_the_fewest_raters_come_first_and_full_items_not_at_all(raters):
    ada, bo, cy = raters
    Screen(ada).finish()
    screen = Screen(bo)
    assert screen.item == 2
    assert screen.finish().finish().finish().item is None
    assert Screen(cy).finish().finish().item is None
    assert "Items rated: 2. Skipped: 0. Left: 0." in cy.get("/tasks").text


def test_a_begun_item_can_be_finished_though_others_filled_it(raters):
    screens = [Screen(rater) for rater in raters]
    screens[0].rate("duvet")
    screens[1].finish()
    screens[2].finish()
    assert Screen(raters[0]).item == 1


def test_skipped_items_return_only_when_asked_for(client):
    end = Screen(client).move("skip").finish().finish()
    assert end.item is None
    assert "Show the skipped item again" in end.text
    assert Screen(client, client.post("/tasks/1/skipped", follow_redirects=True)).item == 1


def test_back_walks_the_history_with_answers_that_can_change(client, db):
    first = Screen(client).finish().move("skip").move("back").move("back")
    assert (first.item, first.pressed) == (1, ["good"] * 6)
    first.rate("dune", "wrong")
    assert first.move("next").item == 2
    assert db.execute("SELECT rating FROM ratings WHERE translation = 'dune'").fetchall() == [("wrong",)]


def test_a_double_submit_counts_once(client, db):
    screen = Screen(client)
    assert [screen.finish().item, screen.finish().item] == [2, 2]
    assert (db["ratings"].count, db["queue_steps"].count) == (6, 1)


def test_next_says_how_many_translations_are_unrated(client, db):
    screen = Screen(client)
    screen.rate("duvet")
    warned = screen.move("next")
    assert warned.item == 1
    assert "5 translations were not rated." in warned.text
    assert warned.move("anyway").move("anyway").item == 3
    assert [rater[1:] for rater in progress_by_rater(db, find_task(db, 1))] == [(1, 1)]


def test_a_closed_task_is_out_of_reach_until_reopened(teacher, raters, db):
    screen = Screen(raters[0])
    teacher.post("/tasks/1/state", data={"state": "closed"})
    assert "Bedding" not in raters[0].get("/tasks").text
    for path in ("/tasks/1", "/tasks/1/rate", screen.path):
        response = raters[0].get(path)
        assert response.status_code >= 400
        assert "nummer" not in response.text
    assert screen.rate("duvet") == 400
    teacher.post("/tasks/1/state", data={"state": "open"})
    assert screen.rate("duvet") == 204


def test_a_rating_left_by_one_person_is_not_saved_as_anothers(raters):
    assert Screen(raters[0]).rate("duvet", client=raters[1]) == 400


def test_the_teacher_follows_and_changes_a_task_and_ratings_stay(teacher, raters, db):
    second = Screen(raters[0]).finish()
    teacher.post("/tasks/1/settings", data={"title": "Week 3", "raters": 1})
    page = teacher.get("/tasks/1").text
    assert "Week 3" in page
    assert "1 of 3 items have 1 rater." in page
    assert progress_by_rater(db, find_task(db, 1)) == [("Ada", 1, 0), ("Bo", 0, 0), ("Cy", 0, 0)]
    teacher.post("/tasks/1/items/2/remove")
    third = second.move("skip")
    assert third.item == 3
    teacher.post("/tasks/1/delete")
    assert third.rate("duvet") == 404
    assert (db["tasks"].count, db["ratings"].count) == (0, 6)


@pytest.mark.parametrize(
    ("action", "fields", "message"),
    [("state", {"state": "closed"}, "This task is closed"), ("delete", {}, "This task has been deleted")],
)
def test_a_rater_whose_task_has_gone_is_led_to_the_other_tasks(teacher, raters, action, fields, message):
    screen = Screen(raters[0])
    teacher.post(f"/tasks/1/{action}", data=fields)
    page = screen.move("next").text
    assert message in page and 'class="button primary" href="/tasks"' in page


@pytest.mark.parametrize("move", ["next", "skip", "anyway"])
def test_a_move_sent_twice_passes_one_item(raters, db, move):
    screen = Screen(raters[0])
    for translation in CANDIDATES * 2:
        screen.rate(translation)
    assert [screen.move(move).item for _ in range(2)] == [2, 2]
    assert (db["queue_steps"].count, db["ratings"].count) == (1, len(CANDIDATES))
