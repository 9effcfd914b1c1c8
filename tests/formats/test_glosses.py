from webapp.lexicon.formats.glosses import Pointer, parse_gloss, records


def test_articles_and_notes_are_kept_out_of_translations():
    assert parse_gloss("a hut, a shed (for boats).", "NOUN", "en").translations == ("hut", "shed")


def test_inflections_point_to_their_lemma():
    assert parse_gloss("plural of hus", "NOUN", "en") == Pointer("hus", "form")


def test_old_spelling_does_not_join_a_living_word():
    [entry] = records("a", "VERB", ["to glare", "(archaic) alternative form of b"], "en")
    assert [sense.translations for sense in entry.senses] == [("glare",)]


def test_one_infinitive_is_a_variant_of_the_other():
    assert parse_gloss("e-infinitive form of hoppa", "VERB", "en") == Pointer("hoppa", "variant")


def test_a_pointer_after_a_translation_is_no_translation():
    assert parse_gloss("eaten, past participle of eta", "ADJ", "en").translations == ("eaten",)
