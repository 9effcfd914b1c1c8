"""The measures on running text, with a dictionary small enough to check by eye."""

import json
import unicodedata

import pytest
from helpers import entry

from ordvis import UserError, load
from ordvis.lexicon.model import Source
from ordvis.lexicon.storage import write_dictionaries
from ordvis.resources.installed import Languages

# Czech has no bundled dictionary, so these entries are all there is.
ENTRIES = [
    entry("pes", "NOUN", "dog"),
    entry("zámek", "NOUN", "castle; lock"),
    entry("a", "CCONJ", "and"),
    entry("kočka", "NOUN", "cat"),
    entry("vzdát", "VERB", "give up"),
]
LINKS = (
    "Prague : the dogs and the lock , xyz .\tPraha : pes a zámek , qqq 12 nic\t"
    "0-0 2-2 3-2 4-3 6-4 8-6 8-7 9-8\n"
    "Give up the kitten\tvzdát kočka ano\t0-0 1-0 3-1\n"
)


@pytest.fixture
def evaluate(instance, tmp_path):
    write_dictionaries(Languages(instance).catalogue_file("cs", "en"), [(Source("Tiny"), ENTRIES)])

    def run(*contents, pair=("cs", "en"), **options):
        paths = [tmp_path / f"file{number}" for number in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(*pair).evaluate(*paths, **{"rankers": ["dictionary"]} | options)

    return run


def scores(evaluation, group="all", system="dictionary"):
    return evaluation.to_dict()["scores"][system][group]


def test_each_linked_lower_case_word_is_a_click_with_its_outcome(evaluate):
    assert [(i["word"], i["expected"], i["group"], i["outcome"]) for i in evaluate(LINKS).items()] == [
        ("pes", "the dogs", "content", "right"),
        ("a", "and", "function", "right"),
        ("zámek", "lock", "content", "listed but not first"),
        ("qqq", "xyz", "content", "not listed"),
        ("vzdát", "Give up", "content", "right"),
        ("kočka", "kitten", "content", "not listed"),
    ]


def test_content_and_function_words_are_scored_apart(evaluate):
    evaluation = evaluate(LINKS)
    assert evaluation.to_dict()["words"] == {"all": 6, "content": 5, "function": 1}
    assert [scores(evaluation, group)["right"]["value"] for group in ("all", "content", "function")] == [
        50,
        40,
        100,
    ]
    assert scores(evaluation, "content")["errors"] == {
        "wrong analysis": 0,
        "not listed": 40,
        "listed but not first": 20,
    }
    assert "dictionary, content 0.0 40.0 20.0" in " ".join(str(evaluation).split())


def test_only_best_and_dictionary_are_scored_unless_others_are_named(evaluate):
    assert list(evaluate(LINKS, rankers=[]).to_dict()["scores"]) == ["dictionary", "best"]
    assert list(evaluate(LINKS, rankers=["random"]).to_dict()["scores"]) == ["random"]


def test_confident_answers_and_answers_that_the_dictionary_has_but_the_list_lacks(evaluate, tmp_path):
    answers = {"pes": (["dog"], 0.9), "a": (["but"], 0.95), "zámek": (["lock"], 0.89)}
    lines = [
        dict(
            zip(("translations", "confidence"), answers.get(item["word"], ([], None)), strict=True),
            id=item["id"],
        )
        for item in evaluate(LINKS).items()
    ]
    (tmp_path / "mine").write_text("\n".join(map(json.dumps, lines)))
    evaluation = evaluate(LINKS, predictions=[tmp_path / "mine"])
    whole = scores(evaluation, system="predictions")
    assert (whole["confident"], whole["confident_right"]) == (pytest.approx(100 / 3, abs=1e-3), 50)
    assert scores(evaluation, "function", "predictions")["errors"]["wrong analysis"] == 100


def test_english_comes_first_in_a_line_whichever_way_it_is_scored(evaluate, instance):
    write_dictionaries(
        Languages(instance).catalogue_file("en", "cs"), [(Source("Tiny"), [entry("dog", "NOUN", "pes")])]
    )
    (item,) = evaluate("the dog\tpes\t1-0", pair=("en", "cs")).items()
    assert (item["word"], item["expected"], item["outcome"]) == ("dog", "pes", "right")


@pytest.mark.parametrize(
    "saved",
    [
        LINKS.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        ("English\tCzech\tLinks\n" + LINKS.replace("\n", "\t\t\n\t\t\n")).encode("utf-16"),
        "".join('"' + line.replace("\t", '"\t"') + '"\n' for line in LINKS.splitlines()),
        LINKS + "No links\tžádné\t\n",
        unicodedata.normalize("NFD", LINKS),
        "Gold, 2026;;\nen;cs;links\n;;\n" + LINKS.replace("\t", ";"),
        "".join('"' + line.replace("\t", '","') + '"\n' for line in LINKS.splitlines()),
        LINKS.replace("\n", "\tchecked 3-12\n"),
    ],
    ids=[
        "windows",
        "header and empty cells",
        "quoted",
        "nothing linked",
        "split accents",
        "semicolons",
        "commas",
        "notes",
    ],
)
def test_alignments_as_people_save_them(evaluate, saved):
    assert list(evaluate(saved).items()) == list(evaluate(LINKS).items())


TEXT = "pes a zámek\n\nvzdát kočka\n"
ENGLISH = "The dogs and a lock in Prague\n\nWe gave up the cat\n"


def test_words_recovered_counts_the_translations_rarer_lower_case_words(evaluate):
    evaluation = evaluate(TEXT, ENGLISH, format="words-recovered")
    # Of dogs, lock, gave and cat, only lock is not in a first answer.
    assert (evaluation.to_dict()["words"], scores(evaluation)["right"]["value"]) == ({"all": 4}, 75)


def test_in_translation_looks_for_each_content_words_first_answer_in_the_line(evaluate):
    outcomes = {i["word"]: i["outcome"] for i in evaluate(TEXT, ENGLISH, format="in-translation").items()}
    assert outcomes == {"pes": "right", "zámek": "listed but not first", "vzdát": "right", "kočka": "right"}


@pytest.mark.parametrize(
    ("contents", "options", "message"),
    [
        ([LINKS + "dog\tpes\t0-1"], {}, "line 3: The link 0-1 points past the end"),
        ([LINKS + "dog\tpes\t0:0"], {}, "line 3: Expected two sentences and links"),
        (["dog\tpes\t0:0\n" + LINKS], {}, "line 1: Expected two sentences and links"),
        ([LINKS], {"candidates": "given"}, "give no candidates"),
        (["Dog\tPes\t0-0"], {}, "no item for cs-en"),
        ([TEXT, "The dog"], {"format": "in-translation"}, "3 lines and its translation 1"),
        (["pes", "The"], {"format": "words-recovered"}, "no word that can be scored"),
    ],
)
def test_bad_running_text_is_refused_with_its_cause(evaluate, contents, options, message):
    with pytest.raises(UserError, match=message):
        evaluate(*contents, **options)
