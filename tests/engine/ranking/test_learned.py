import json

import lightgbm
import numpy as np
import pytest
from helpers import entry, marked, ranking_of, texts, tiny_pair

from ordvis.encoder.runtime import Encoder
from ordvis.ranking.rankers import learned
from ordvis.ranking.rankers.trees import from_lightgbm, load_trees
from webapp.annotation.ratings import Item, Showing, rate
from webapp.reading.reasons import certainty_of, decision_of

BEACH = "På stranda hadde vinden blåse sanden saman til ei høg [dyne]."


def test_trees_score_as_lightgbm_does_and_contributions_add_up(tmp_path):
    rows = np.random.default_rng(0).normal(size=(400, 3)).astype(np.float32)
    data = lightgbm.Dataset(rows, (rows[:, 0] > rows[:, 1]).astype(int), group=[10] * 40)
    booster = lightgbm.train({"objective": "lambdarank", "verbose": -1, "num_threads": 1}, data, 20)
    from_lightgbm(booster.dump_model(), "abc").save(tmp_path / "m.npz")
    scores, contributions = load_trees(tmp_path / "m.npz").explain(dict(zip("abc", rows.T, strict=True)))
    assert scores == pytest.approx(booster.predict(rows))
    assert np.corrcoef(contributions[:, 0], rows[:, 0])[0, 1] > 0.8
    assert np.abs(contributions[:, 2]).mean() < np.abs(contributions[:, 0]).mean() / 5


def test_the_model_serves_a_language_that_it_never_saw(tmp_path, starter):
    records = [
        entry("banc", "NOUN", "bench; bank"),
        entry("arian", "NOUN", "money"),
        entry("llog", "NOUN", "loan"),
    ]
    pair = tiny_pair(tmp_path, "cy", records, table=starter.table)
    assert texts(ranking_of(pair, "arian llog [banc]"))[0] == "bank"


def test_a_pair_without_a_table_keeps_dictionary_order(tmp_path):
    pair = tiny_pair(
        tmp_path, "cy", [entry("banc", "NOUN", "mainc; banc"), entry("arian", "NOUN", "pres")], "br"
    )
    ranking = ranking_of(pair, "arian [banc]")
    assert (texts(ranking), ranking.used_context, ranking.confidence) == (["mainc", "banc"], False, None)


def test_the_encoder_is_left_out_for_a_language_that_it_does_not_know(tmp_path):
    for language, kind in [("fo", learned.PLAIN), ("de", learned.WITH_ENCODER)]:
        pair = tiny_pair(tmp_path, language, [entry("a", "NOUN", "b")])
        pair.encoder = Encoder(tmp_path)
        assert learned.strongest_kind(pair) == kind


def test_why_credits_the_context_when_it_overturns_dictionary_order(starter):
    decision = decision_of(ranking_of(starter, BEACH))
    assert decision.winner == "dune"
    assert decision.reasons[0].group in ("context", "sense", "gloss")
    assert {reason.group: reason.weight for reason in decision.reasons}.get("order", 0) <= 0


def test_a_clear_word_is_confident_and_an_open_one_is_not(starter):
    assert certainty_of(ranking_of(starter, "Regjeringa auka [skatten] på inntekt og formue.")) == "confident"
    assert certainty_of(ranking_of(starter, "Ho likte [laget].")) in ("close", "likely")


def rate_many(db, starter, count, favourite):
    """Rates nouns with three or more translations; ``favourite`` picks the good one."""
    words = (starter.lexicon.word(lemma, "NOUN") for lemma in starter.lexicon.files[0].headwords()[::9])
    for word in [word for word in words if word and len(word.translations) > 2 and word.lemma.isalpha()][
        :count
    ]:
        click = marked(f"Mannen skreiv om ein [{word.lemma}] i avisa.")
        listed = tuple(translation.text for translation in word.translations)
        showing = Showing(Item("nn", "en", *click.values()), word.lemma, "NOUN", listed)
        for text in listed:
            rate(db, 1, showing, text, "good" if text == favourite(listed) else "wrong")


def first_for_house(ordvis):
    click = json.dumps(marked("Mannen skreiv om ein [hest] og eit hus i avisa.") | {"lemma": "hus"})
    return ordvis("rank", "--from", "nn", "--to", "en", input=click).lines()[0]["translations"][0]["text"]


def test_training_says_how_many_ratings_it_needs(db, starter, ordvis):
    rate_many(db, starter, 3, min)
    result = ordvis("train")
    assert (result.exit_code, "least 40" in result.stderr, "there are 3" in result.stderr) == (1, True, True)


def test_a_better_model_is_adopted_and_can_be_undone(db, starter, ordvis):
    rate_many(db, starter, 60, lambda listed: listed[-1])
    assert "now in use" in ordvis("train").stdout
    assert first_for_house(ordvis) != "house"
    assert "comes with Ordvis" in ordvis("train", "--undo").stdout
    assert first_for_house(ordvis) == "house"
    assert ordvis("train", "--undo").exit_code == 1


def test_a_model_that_is_no_better_is_not_adopted(db, starter, ordvis, instance):
    def shipped_choice(listed):
        lemma = next(
            lemma for lemma, pos in starter.lexicon.files[0].listers(listed[0]) if texts_of(lemma) == listed
        )
        return texts(ranking_of(starter, f"Mannen skreiv om ein [{lemma}] i avisa."))[0]

    def texts_of(lemma):
        word = starter.lexicon.word(lemma, "NOUN")
        return word and tuple(translation.text for translation in word.translations)

    rate_many(db, starter, 60, shipped_choice)
    assert "nothing has changed" in ordvis("train").stdout
    assert not (instance / "rankers").exists()
