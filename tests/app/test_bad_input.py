"""What the fuzzer and benchmarks/bad_input.py have found. Those that were slow would now stall the tests."""

import gzip
import io
import json

import pytest
from books import epub, zipped
from fuzz.fuzzer import Readers, all_packed
from fuzz.seeds import CONLLU, SEEDS, members_of

from ordvis import limits
from ordvis.documents.reader import open_document
from ordvis.errors import UserError
from ordvis.lexicon.formats.glosses import parse_gloss
from ordvis.lexicon.spelling import clean
from ordvis.spreadsheets.sheets import xlsx_bytes
from ordvis.spreadsheets.tables import offsets, records
from ordvis.util.files import decode
from ordvis.util.nesting import check_xml, parse_json

ENTITY = b'<!DOCTYPE a [<!ENTITY b "c">]>'
HUGE_REFERENCE = f"&#{'9' * 5000};"


@pytest.fixture(scope="module")
def readers(tmp_path_factory):
    return Readers(tmp_path_factory.mktemp("bad"))


def read(readers, seed, old, new):
    """Reads a seed with one replacement in each of its files."""

    def replaced(files):
        return {
            name: replaced(data) if isinstance(data, dict) else data.replace(old, new, 1)
            for name, data in files.items()
        }

    assert replaced(SEEDS[seed].files) != SEEDS[seed].files
    readers.read(SEEDS[seed].reader, all_packed(replaced(SEEDS[seed].files)))


@pytest.mark.parametrize(
    ("seed", "mark"),
    [
        *(("TEI", b"<entry>"), ("Apertium", b"<section>"), ("WN-LMF", b"<LexicalEntry>")),
        *(("EPUB", b"<manifest>"), ("DOCX", b"</w:body>"), ("ratings XLSX", b"</sheetData>")),
    ],
)
def test_every_reader_of_xml_refuses_deep_nesting(readers, seed, mark):
    with pytest.raises(UserError, match="more than 100 levels"):
        read(readers, seed, mark, b"<a>" * 100 + b"</a>" * 100 + mark)


@pytest.mark.parametrize(
    ("seed", "root"),
    [
        *(("TEI", b"<TEI"), ("Apertium", b"<dictionary"), ("EPUB", b"<package")),
        *(("DOCX", b"<w:document"), ("ratings XLSX", b"<worksheet")),
    ],
)
def test_every_reader_of_xml_refuses_entities(readers, seed, root):
    with pytest.raises(UserError, match="declares XML entities"):
        read(readers, seed, root, ENTITY + root)


def test_xml_may_nest_to_the_limit_any_number_of_times():
    check_xml(b"<r>" + (b"<a>" * 99 + b"</a>" * 99) * 3 + b"</r>", "a.xml")


@pytest.mark.parametrize("name", ["a.html", "a.md", "a.epub"])
def test_html_that_nests_too_deep_is_refused_before_it_is_parsed(name):
    markup = "<ul><li>" * 100_000 + "Hus"
    with pytest.raises(UserError, match="more than 5000 levels"):
        open_document(epub({"a.xhtml": markup}) if name == "a.epub" else markup.encode(), name)


@pytest.mark.parametrize(
    "markup", ["<p><font size=2>Hus", "<li>Hus<br>", "<div><b>Hus</div>", "<a name=x>Hus<br>", "<tr><td>Hus"]
)
def test_tags_that_a_browser_closes_do_not_count_as_levels(markup):
    page = f"<script>{'a<b>c;' * 6000}</script>{markup * 6000}"
    assert open_document(page.encode(), "a.html").chapters[0].text.count("Hus") == 6000


def test_json_may_nest_to_the_limit_and_brackets_in_strings_do_not_count():
    value = ["\\", '"[' * 200, "]" * 200, "ø{"]
    for level in range(limits.JSON_DEPTH - 1):
        value = {"[": value, "": []} if level % 2 else [{}, value]
    assert parse_json(json.dumps(value).encode("utf-16")) == value
    for deeper in (json.dumps([value]), "[" * 100_000):
        with pytest.raises(UserError, match="more than 100 levels"):
            parse_json(deeper)


@pytest.mark.parametrize(
    ("limit", "seed", "message"),
    [
        *(("WHOLE_FILE_BYTES", seed, "unpacks") for seed in ("Yomitan", "MyThes", "WordNet", "treebank")),
        *(("ENTRY_BYTES", seed, "has an entry of more") for seed in ("TEI", "dictd")),
        *(("DOCUMENT_TAGS", seed, "10 tags") for seed in ("EPUB", "DOCX")),
        *(("MARKDOWN_SIGNS", "Markdown", "10 tags"), ("CUE_CHARACTERS", "SRT", "has a subtitle of more")),
        *(("HTML_TAGS", seed, "10 tags") for seed in ("HTML", "Markdown")),
    ],
)
def test_a_file_past_a_limit_is_refused(readers, monkeypatch, limit, seed, message):
    monkeypatch.setattr(limits, limit, 10)
    with pytest.raises(UserError, match=message):
        readers.read(SEEDS[seed].reader, all_packed(SEEDS[seed].files))


def test_endless_text_outside_any_entry_is_refused(readers):
    with pytest.raises(UserError, match="more than 5 MB"):
        readers.read("dictionary", {"a.tei.gz": gzip.compress(b"<TEI>" + b" " * 6_000_000, 1)})


def test_a_far_cell_is_noticed_in_a_row_with_no_number(readers):
    with pytest.raises(UserError, match="far outside"):
        read(readers, "ratings XLSX", b"</sheetData>", b'<row><c r="XFD1048576"/></row></sheetData>')


def test_a_text_counts_each_time_that_a_sheet_repeats_it(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_TEXT_BYTES", 50_000)

    def rows(count):
        members = members_of(xlsx_bytes({"A": (["a"], [["b"]])}))
        sheet = "<row><c t='s'><v>0</v></c></row>" + "<row><c t='s'><v>1</v></c></row>" * count
        members["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{sheet}</sheetData></worksheet>"
        members["xl/sharedStrings.xml"] = f"<sst><si><t>a</t></si><si><t>{'b' * 1000}</t></si></sst>"
        return list(records(zipped(members), "a.xlsx", ["a"]))

    assert len(rows(40)) == 40
    with pytest.raises(UserError, match="unpacks to more"):
        rows(60)


@pytest.mark.parametrize("seed", ["Yomitan", "StarDict zip", "ratings XLSX", "SemEval zip", "corpus zip"])
@pytest.mark.parametrize("damage", ["content", "method", "password", "offset"])
def test_a_damaged_zip_gets_a_message(readers, seed, damage):
    [(name, data)] = all_packed(SEEDS[seed].files).items()
    data, directory = bytearray(data), data.index(b"PK\x01\x02")
    at = {"content": 30 + data[26] + 2, "method": directory + 10, "password": directory + 8, "offset": -5}
    data[at[damage]] ^= 0x41
    with pytest.raises(UserError, match=r"damaged|password|cannot be read"):
        readers.read(SEEDS[seed].reader, {name: bytes(data)})


@pytest.mark.parametrize(("seed", "word"), [("Wiktionary TSV", b"home"), ("SRT", b"her"), ("SemEval", b"Ei")])
def test_a_character_reference_of_thousands_of_digits_is_read_past(readers, seed, word):
    read(readers, seed, word, word + HUGE_REFERENCE.encode())


@pytest.mark.parametrize(
    "text", [CONLLU.partition("1\tzu")[0], CONLLU.replace("1\tzu", "_\tzu"), CONLLU.replace("3", "3" * 5000)]
)
def test_a_broken_treebank_gets_a_message(readers, text):
    with pytest.raises(UserError, match="is not CoNLL-U"):
        readers.read("treebank", {"a.conllu": text.encode()})


@pytest.mark.parametrize("text", ["<context> huis \u00ad</context>", "a,\u200b,\x85,\uffff", "¡×÷¿"])
def test_utf_8_with_rare_signs_is_not_taken_for_windows_1252(text):
    assert decode(text.encode(), "a") == text


def test_a_flood_of_combining_marks_is_too_long_for_a_word_and_is_not_sorted():
    assert limits.TRANSLATION_CHARACTERS < len(clean("x" + "\u0301\u0323" * 500_000)) < 1000


def test_a_huge_gloss_is_cut():
    sense = parse_gloss("house (" + "(" * 1_000_000, "NOUN", "en")
    assert max(map(len, (sense.gloss, *sense.translations))) <= limits.GLOSS_CHARACTERS


@pytest.mark.parametrize("text", ["a" * 1_000_000, "a" + "\u0301\u0323" * 50_000], ids=["letters", "marks"])
def test_a_huge_word_is_plain_text_and_cannot_be_searched_for(client, text):
    page = client.post("/texts", data={"file": (io.BytesIO(text.encode()), "a.txt")}, follow_redirects=True)
    assert (page.status_code, "data-start" in page.text) == (200, False)
    for path in ("/texts/search", "/words"):
        assert "at most 200 characters" in client.get(path, query_string={"q": text[:1000]}).text


@pytest.mark.parametrize("seed", ["Yomitan", "Wiktextract"])
def test_half_a_character_in_a_json_dictionary_gets_a_message(readers, seed):
    read(readers, seed, b"boat", rb"boat \ud83d\ude00")
    with pytest.raises(UserError, match="JSON"):
        read(readers, seed, b"boat", rb"boat \ud83d")


def test_a_word_list_on_one_line_gets_a_message(readers):
    with pytest.raises(UserError, match="line 1 has more than 1000 cells"):
        readers.read("dictionary", {"a.csv": b"hus,house," * 100_000})


def test_a_corpus_archive_cut_within_its_header_gets_a_message(readers):
    with pytest.raises(UserError, match="damaged or cut short"):
        readers.read("corpus", {"a.tar.gz": b"\x1f\x8b\x08"})


def test_a_request_of_very_many_lists_is_refused_but_its_text_may_have_any_brackets(client):
    click = {"text": "dyne" + "[" * 200_000, "start": 0, "end": 4, "from": "nn", "to": "en"}
    assert client.post("/api/v1/rank", json=click).status_code == 200
    assert (
        "lists and objects" in client.post("/api/v1/rank", json=click | {"a": [[]] * 100_000}).json["error"]
    )


def test_an_empty_cell_is_shown_as_empty_in_a_message():
    with pytest.raises(UserError, match="end must be a number, not “”"):
        offsets(3, None)
