import re

import pytest

from webapp.library.clicks import most_clicked

TEXT = "På stranda låg ei dyne av sand."
DYNE, SAND, AV = "start=18&end=22", "start=26&end=30", "start=23&end=25"


@pytest.fixture
def teacher(member):
    return member("Teacher", "teacher")


@pytest.fixture
def ada(member, teacher):
    return member("Ada", "learner")


@pytest.fixture
def bo(member, teacher):
    return member("Bo", "learner")


def add(client, text=TEXT, assign=False):
    text_id = int(client.post("/texts", data={"text": text, "title": "Stranda"}).location.split("/")[2])
    if assign:
        client.post(f"/texts/{text_id}/assign")
    return text_id


def card(client, text_id, word=DYNE):
    return re.search(r'data-card="([^"]+)"', client.get(f"/ui/texts/{text_id}/1/word?{word}").text)[1]


def click(client, text_id, word=DYNE):
    return client.post(f"/ui/texts/{text_id}/1/click", data={"card": card(client, text_id, word)})


def statuses(client, text_id):
    ui = f"/ui/texts/{text_id}/1"
    return {
        client.get(f"/texts/{text_id}").status_code,
        client.get(f"{ui}/word?{DYNE}").status_code,
        client.get(f"{ui}/why?{DYNE}").status_code,
        client.post(f"{ui}/lemma?{DYNE}", data={"reset": ""}).status_code,
        client.post(f"{ui}/progress").status_code,
    }


def table(client, path):
    rows = re.findall(r"<tr>\s*(<td>.*?)</tr>", client.get(path).text, re.S)
    return [" ".join(re.sub("<[^>]+>", " ", row).split()) for row in rows]


def how_far(teacher):
    return [re.sub(r" (–|\w{3} \d\d?, \d{4})$", "", row) for row in table(teacher, "/class")]


def test_a_private_text_does_not_exist_for_classmates_or_teachers(teacher, ada, bo):
    text = add(ada)
    assert statuses(ada, text) == {200, 204}
    for other in (bo, teacher):
        assert statuses(other, text) == {404}
        assert other.post(f"/ui/texts/{text}/1/click").status_code == 404
        assert "Stranda" not in other.get("/").text
    for path in (f"/texts/{text}/assign", f"/texts/{text}/take-back", f"/ui/texts/{text}/1/settle"):
        assert teacher.post(path).status_code == 404
    assert teacher.get(f"/class/words?text={text}").status_code == 404
    assert "Stranda" not in teacher.get("/class").text


def test_an_assigned_text_is_readable_until_taken_back(teacher, ada):
    text = add(teacher)
    assert statuses(ada, text) == {404}
    teacher.post(f"/texts/{text}/assign")
    assert ada.post(f"/texts/{text}/delete").status_code == 404
    assert statuses(ada, text) == {200, 204}
    assert "Assigned to you" in ada.get("/").text
    teacher.post(f"/texts/{text}/take-back")
    assert statuses(ada, text) == {404}
    assert "Stranda" not in ada.get("/").text


def test_the_teacher_sees_how_far_everyone_has_been(teacher, ada, bo):
    text = add(teacher, f"{TEXT}\n\n" * 300, assign=True)
    bo.get(f"/texts/{text}/2")
    for page, fields, expected in [
        (3, {"saw_end": 1}, "Reached page 3 of 4"),
        (4, {}, "Reached page 4 of 4"),
        (4, {"saw_end": 1}, "Read 2 of 4 pages"),
        (1, {"saw_end": 1}, "Read 3 of 4 pages"),
        (2, {"saw_end": 1}, "Finished"),
        (2, {}, "Finished"),
    ]:
        ada.post(f"/ui/texts/{text}/{page}/progress", data=fields)
        assert how_far(teacher) == [f"Ada {expected}", "Bo Not started"]
    assert f'href="/texts/{text}/2"' in ada.get("/").text
    assert ada.post(f"/ui/texts/{text}/5/progress").status_code == 404


def test_words_that_most_people_clicked_come_first_without_names(teacher, ada, bo):
    text = add(teacher, assign=True)
    for reader, word in [(ada, SAND)] * 3 + [(ada, DYNE), (bo, DYNE), (teacher, DYNE), (bo, AV)]:
        assert click(reader, text, word).status_code == 204
    assert table(teacher, "/class/words")[:2] == ["dyne noun dune 2 2", "sand noun sand 1 3"]
    page = teacher.get(f"/class/words?text={text}").text
    assert "preposition" in page.partition("1 function word")[2]
    assert "Ada" not in page


def test_several_clicks_can_be_reported_together(teacher, ada, db):
    text = add(teacher, assign=True)
    path, cards = f"/ui/texts/{text}/1/click", [card(ada, text)] * 3
    assert ada.post(path, data={"card": [*cards, "forged"]}).status_code == 400
    assert ada.post(path, data={"card": cards * 34}).status_code == 400
    elsewhere = card(ada, add(ada, "Ei anna bok."), "start=8&end=11")
    assert ada.post(path, data={"card": [elsewhere, *cards]}).status_code == 204
    assert [(word.people, word.clicks) for word in most_clicked(db)] == [(1, 3)]


def test_one_person_counts_once_across_texts(teacher, ada, db):
    first, second = add(teacher, assign=True), add(teacher, assign=True)
    click(ada, first)
    click(ada, second)
    assert [(word.people, word.clicks) for word in most_clicked(db)] == [(1, 2)]
    teacher.post(f"/texts/{first}/take-back")
    assert [(word.people, word.clicks) for word in most_clicked(db)] == [(1, 1)]


def test_clicks_in_a_private_text_are_never_stored(teacher, ada, db):
    assigned, private = add(teacher, assign=True), add(ada, TEXT.replace("sand", "snø"))
    click(ada, private)
    assert ada.post(f"/ui/texts/{assigned}/1/click", data={"card": card(ada, private)}).status_code == 400
    assert db.table("clicks").count == 0
    assert ["Your teacher sees" in ada.get(f"/texts/{t}").text for t in (assigned, private)] == [True, False]


def test_only_teachers_are_offered_corrections_and_settling(teacher, ada):
    panel = f"/ui/texts/{add(teacher, assign=True)}/1/word?{DYNE}"
    for part in ("/corrections", "Correct it", "Settle as good"):
        assert (part in teacher.get(panel).text, part in ada.get(panel).text) == (True, False)
