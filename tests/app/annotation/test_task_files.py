"""``ordvis task create``."""

import json

import pytest

from ordvis.spreadsheets.sheets import xlsx_bytes
from webapp import limits
from webapp.annotation.tasks import all_tasks, questions_of

TEXT = "Ho las ei bok på øya."
LINE = json.dumps({"id": 1, "text": TEXT, "start": 10, "end": 13})


@pytest.fixture
def create(ordvis, tmp_path):
    def run(content, *options):
        (tmp_path / "books.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
        return ordvis("task", "create", tmp_path / "books.txt", "--from", "nn", "--to", "en", *options)

    return run


def questions(db):
    (task,) = all_tasks(db)
    return list(questions_of(db, task).values())


@pytest.mark.parametrize(
    "content",
    [
        LINE,
        f"\r\n{LINE}\r\n\r\n".encode("utf-8-sig"),
        f"text,start,end\n{TEXT},10,13\n",
        f"Week 3\r\nWord;Text\r\n;\r\nBOK;{TEXT}\r\n".encode("utf-16"),
        f"text\tword\tstart\tend\tcandidates\n {TEXT} \t bok \t\t\t\n",
        xlsx_bytes({"Words": (["text", "start", "end"], [[TEXT, 10, 13]])}),
    ],
    ids=["jsonl", "saved jsonl", "csv", "saved csv", "tsv", "xlsx"],
)
def test_a_file_becomes_a_task_with_the_dictionarys_translations(create, db, content):
    assert create(content).stdout == "1\n"
    (question,) = questions(db)
    assert (question.item.columns, question.lemma) == (("nn", "en", TEXT, 10, 13), "bok")
    assert "book" in question.candidates


def test_the_task_can_be_opened_and_running_again_makes_no_second_one(create, db, client):
    for _ in range(2):
        create(LINE, "--title", "Reading", "--raters", 2)
    assert [task[1:] for task in all_tasks(db)] == [("Reading", 2, True)]
    assert "Reading" in client.get("/tasks/1").text


def test_rows_on_one_word_pool_their_candidates(create, db):
    create(f"text,word,candidates\n{TEXT},bok,tome; book\n{TEXT},bok,book|beech\n")
    assert [question.candidates for question in questions(db)] == [("beech", "book", "tome")]


def test_a_word_with_no_translation_is_named_and_left_out(create, db):
    assert "nothing to rate: xqzzy" in create(f"text,word\n{TEXT},bok\nei xqzzy,xqzzy\n").stderr
    assert len(questions(db)) == 1


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{LINE}\n{LINE[:-5]}", "line 2: Expected one whole JSON object"),
        (f"text,start,end\n{TEXT},10,13\n{TEXT},10,12", "line 3: “start” and “end” mark “bo”"),
        (f"text,start,end\n{TEXT},10,99", "must mark a part of the text"),
        (f"text,start,end\n{TEXT},10,", "end must be"),
        (f"text,word\n{TEXT},", "Give the word"),
        (f"text,word\n{TEXT},bo", "occurs 0 times"),
        ("text,word\n,bok", "“text” is missing"),
        ("text,word\nbok og bok,bok", "occurs 2 times"),
        ("sentence,word\nei bok,bok", "text"),
        ("text,word\n", "no task was made"),
        (f"{LINE}\n" * (limits.TASK_ITEMS + 1), "Make several tasks"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_file_makes_no_task(create, db, content, message):
    result = create(content)
    assert (result.exit_code, result.stdout, all_tasks(db)) == (1, "", [])
    assert message in result.stderr
