from playwright.sync_api import expect

from webapp.study.vocabulary import save_word


def test_cards_are_reviewed_by_key_and_by_touch(page, phone, server, db):
    for lemma, translation in (("hus", "house"), ("dyne", "duvet")):
        save_word(db, 1, source="nn", target="en", headword=lemma, lemma=lemma, translation=translation)
    page.goto(server.url + "words/cards")
    page.keyboard.press("1")
    expect(page.get_by_text("duvet")).to_be_hidden()
    page.keyboard.press("Space")
    expect(page.get_by_text("duvet")).to_be_visible()
    page.keyboard.press("3")
    expect(page.get_by_text("1 card left")).to_be_visible()
    phone.goto(server.url + "words/cards")
    phone.get_by_role("button", name="Show the answer").tap()
    phone.get_by_role("button", name="Easy").tap()
    expect(phone.get_by_text("The next card is due in 10 minutes.")).to_be_visible()
    assert db.execute("SELECT grade FROM reviews ORDER BY id").fetchall() == [(3,), (4,)]


def test_the_file_stays_chosen_while_its_language_is_asked_for(page, server):
    page.goto(server.url + "words/import")
    terms = b"term,translation,language\nhuset,the house,Norwegian\n"
    page.set_input_files("[name=file]", {"name": "Terms.csv", "mimeType": "text/csv", "buffer": terms})
    page.get_by_role("button", name="Import words").click()
    page.get_by_label("Which language is").select_option("nn")
    page.get_by_role("button", name="Import words").click()
    page.wait_for_url("**/words")
    expect(page.get_by_text("Words added: 1.")).to_be_visible()
