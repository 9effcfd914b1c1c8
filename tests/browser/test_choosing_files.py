"""What the first page does with a chosen file before it is read."""

from playwright.sync_api import expect

GERMAN = "Die Kinder gingen durch den Wald nach Hause, und ihre Mutter wartete schon an der Tür."
CZECH = "Děti šly lesem domů a jejich matka už na ně čekala u dveří, protože se začínalo stmívat."


def choose(page, text, encoding="utf-8"):
    page.locator("#file").set_input_files({"name": "a.txt", "mimeType": "", "buffer": text.encode(encoding)})


def switch_to_german(page):
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("Interface language").select_option("de")
    page.get_by_role("button", name="Switch").click()
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_a_file_gets_a_language_suggestion_and_a_notice_if_it_is_read_anyway(page):
    choose(page, CZECH)
    expect(page.locator("#suggestion")).to_contain_text("This looks like Czech.")
    page.get_by_role("button", name="Read", exact=True).click()
    expect(page.get_by_text("Czech, for which no dictionary is installed")).to_be_visible()


def test_a_named_encoding_is_previewed_and_used(page):
    choose(page, "Blåbær", "mac-roman")
    page.get_by_label("Encoding").select_option("utf-8")
    expect(page.locator("#text-error")).to_contain_text("Choose its encoding")
    page.get_by_label("Encoding").select_option("mac-roman")
    expect(page.locator("#file-preview")).to_contain_text("Blåbær")
    expect(page.locator("#text-error")).to_be_hidden()
    page.get_by_role("button", name="Read", exact=True).click()
    expect(page.locator("#page")).to_have_text("Blåbær")


def test_switching_the_interface_language_keeps_the_text_the_title_and_the_file(page):
    page.locator("#text").fill(GERMAN)
    page.locator("[name=title]").fill("Im Wald")
    choose(page, "Ho las ei bok.")
    switch_to_german(page)
    expect(page.locator("#text")).to_have_value(GERMAN)
    expect(page.locator("[name=title]")).to_have_value("Im Wald")
    expect(page.locator("#file-opening")).to_contain_text("Ho las ei bok.")


def test_switching_the_interface_language_keeps_a_refused_text(page):
    page.locator("#text").fill("?!")
    page.get_by_role("button", name="Read", exact=True).click()
    expect(page.locator("#text-error")).to_contain_text("no words")
    switch_to_german(page)
    expect(page.locator("#text")).to_have_value("?!")
