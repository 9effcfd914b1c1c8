import html
import re

import pytest

from webapp.annotation.decisions import decide
from webapp.annotation.practice import practice_items, question_on
from webapp.annotation.ratings import Item, Showing, item_id, rate

TEXT = "På stranda låg ei dyne av sand."
ITEM = Item("nn", "en", TEXT, 18, 22)
DYNE = "/ui/texts/1/1/word?start=18&end=22"


def settle(teacher, translation, rating):
    card = re.search(r'data-card="([^"]+)"', teacher.get(DYNE).text)[1]
    fields = {"card": card, "other": translation, "rating": rating}
    return teacher.post(DYNE.replace("word", "settle"), data=fields)


def order(panel):
    return re.findall(r'data-translation="([^"]+)"', panel)


def options(page):
    return re.findall(r'name="guess" value="([^"]+)"', page)


@pytest.fixture
def teacher(member):
    teacher = member("Teacher", "teacher")
    teacher.post("/texts", data={"text": TEXT})
    teacher.post("/texts/1/assign")
    return teacher


@pytest.fixture
def learner(member, teacher):
    return member("Ada", "learner")


def test_a_settled_translation_comes_first_and_nothing_contradicts_it(teacher, learner):
    before = learner.get(DYNE).text
    assert (order(before)[0], "certainty" in before, "Supported by" in before) == ("dune", True, True)
    settle(teacher, "duvet", "good")
    panel = learner.get(DYNE).text
    assert order(panel) == ["duvet", *(text for text in order(before) if text != "duvet")]
    assert panel.index("Settled by the teacher") < panel.index('data-translation="duvet"')
    assert ("certainty" in panel, "Supported by" in panel, "data-support='[]'" in panel) == (
        False,
        False,
        True,
    )
    settle(teacher, "duvet", "")
    assert order(learner.get(DYNE).text) == order(before)


def test_a_wrong_one_goes_last_and_a_good_one_needs_no_dictionary(teacher, learner):
    settle(teacher, "dune", "wrong")
    assert "certainty" not in learner.get(DYNE).text
    settle(teacher, "<b>sand  hill", "good")
    panel = learner.get(DYNE).text
    assert (order(panel)[0], order(panel)[-1]) == ("&lt;b&gt;sand hill", "dune")
    assert "Wrong here, says the teacher" in panel


def test_a_decision_holds_for_its_passage_only(teacher, learner):
    settle(teacher, "duvet", "good")
    learner.post("/texts", data={"text": TEXT.replace("sand", "grus")})
    assert "Settled" not in learner.get(DYNE.replace("texts/1", "texts/2")).text


@pytest.mark.parametrize("fields", [(" ", "good"), ("dune", "unknown"), ("x" * 201, "good")])
def test_a_bad_decision_is_refused(teacher, db, fields):
    assert (settle(teacher, *fields).status_code, db.table("decisions").count) == (400, 0)


@pytest.mark.parametrize(
    ("guess", "verdict", "tally"), [("dune", "Right.", 1), ("duvet", "not what it means", 0)]
)
def test_a_round_hides_the_answer_until_the_guess_and_ends_in_a_tally(
    teacher, learner, guess, verdict, tally
):
    settle(teacher, "dune", "good")
    assert "Nothing to practise" in learner.get("/practice").text
    settle(teacher, "duvet", "wrong")
    url = learner.get("/practice").location
    page = learner.get(url).text
    buttons = re.findall(r'<button name="guess".*?</button>', page, re.S)
    assert (sorted(options(page)), "<mark>dyne</mark>" in page) == (["dune", "duvet"], True)
    assert len({re.sub(r"dune|duvet|\d", "", button) for button in buttons}) == 1
    assert page.count("dune") == page.count("duvet")
    answered = learner.get(f"{url}&guess={guess}").text
    assert verdict in answered
    onward = html.unescape(re.search(r'href="(/practice/round[^"]+)"', answered)[1])
    assert f"{tally} of 1 right" in learner.get(onward).text


def test_raters_supply_the_wrong_options_when_the_teacher_has_not(teacher, learner, db):
    showing = Showing(ITEM, "dyne", "NOUN", ())
    for text, rating in [("duvet", "wrong"), ("Dune", "wrong"), ("quilt", "unknown"), ("hill", "wrong")]:
        rate(db, learner.person, showing, text, rating)
    rate(db, teacher.person, showing, "hill", "good")
    settle(teacher, "dune", "good")
    orders = {tuple(question_on(db, 1, str(seed)).options) for seed in range(20)}
    assert orders == {("dune", "duvet"), ("duvet", "dune")}


def test_a_passage_from_a_private_text_is_practised_only_once_it_is_in_a_task(teacher, learner, db):
    private = Item("nn", "en", TEXT.replace("sand", "grus"), 18, 22)
    learner.post("/texts", data={"text": private.passage})
    rate(db, learner.person, Showing(private, "dyne", "NOUN", ()), "duvet", "wrong")
    item = item_id(db, private)
    decide(db, teacher.person, item, "dune", "good")
    assert list(practice_items(db)) == []
    db.execute("INSERT INTO tasks (title, raters_wanted, created_at) VALUES ('Task', 1, '')")
    db.execute("INSERT INTO task_items VALUES (1, ?, 'dyne', 'NOUN', '[]')", [item])
    assert list(practice_items(db)) == [item]


def test_a_teachers_own_reading_is_practised_without_being_assigned(teacher, db):
    teacher.post("/texts/1/take-back")
    settle(teacher, "dune", "good")
    settle(teacher, "duvet", "wrong")
    assert list(practice_items(db)) == [1]


def test_a_round_survives_its_item_being_unsettled_or_its_address_cut(teacher, learner):
    settle(teacher, "dune", "good")
    settle(teacher, "duvet", "wrong")
    url = learner.get("/practice").location
    assert learner.get(url[:-9]).location == "/practice"
    settle(teacher, "dune", "")
    assert "Nothing to practise" in learner.get(url, follow_redirects=True).text
