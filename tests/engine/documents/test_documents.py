import random
import struct

import docx
import pytest
from books import epub, pdf, saved, xhtml, zipped
from docx.enum.text import WD_BREAK

from ordvis import limits
from ordvis.documents.formats.printed import clean
from ordvis.documents.reader import open_document, read_document
from ordvis.errors import UserError


def text_of(data, name):
    data = data.encode() if isinstance(data, str) else data
    return "\n\n".join(chapter.text for chapter in open_document(data, name).chapters)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text", ["Blåbær på øya", "å", "¿Sí?", "«Ål»", "Où est l’été ? Ça va…", "Größe „Tür“", " Hei du\r\n"]
)
def test_short_plain_text_is_kept_exactly(tmp_path, text, encoding):
    (tmp_path / "a.TXT").write_bytes(text.encode(encoding))
    assert read_document(tmp_path / "a.TXT") == text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("eins<br/>zwei", "eins\nzwei"),
        ("eins<br> <br>zwei", "eins\n\nzwei"),
        ("<p><b>H</b>a<!-- x -->us\n und</p><div>Hof</div>", "Haus und\n\nHof"),
        ("<table><tr><td>eins<td>zwei</table>", "eins\n\nzwei"),
        ("<ruby>Haus<rp>(</rp><rt>house</rt><rp>)</rp></ruby>tür", "Haustür"),
        ("Haus&shy;t&uuml;r", "Haus\u00adtür"),
        (
            "<nav>a</nav><script>b</script><p hidden>c<p style='DISPLAY: none'>d<p>Haus<style>e</style>",
            "Haus",
        ),
        ('Ha<span epub:type="pagebreak">7</span>us', "Haus"),
        pytest.param("<span>" * 3000 + "tief", "tief", id="deep"),
    ],
)
def test_a_page_reads_as_a_browser_shows_it(markup, text):
    assert text_of(markup, "a.html") == text


def test_a_page_is_read_in_its_declared_charset_unless_it_was_saved_again():
    assert text_of('<meta charset="iso-8859-2"><p>Łódź'.encode("iso-8859-2"), "a.htm") == "Łódź"
    assert text_of('<meta charset="iso-8859-1"><p>Grüße', "a.htm") == "Grüße"


def test_markdown_gives_its_prose_in_chapters():
    source = (
        "---\ntitle: 'Reise'\n---\n# Buch\n## Eins\nEin **gro**ßes\n[Haus](http://a.example) ![Bild](b.png)\n"
        "```\ncode\n```\n## Zwei\n- Hof[^1] <http://a.example>\n"
    )
    assert open_document(source.replace("\n", "\r\n").encode(), "a.md") == (
        "Reise",
        [("Eins", "Buch\n\nEins\n\nEin großes Haus"), ("Zwei", "Zwei\n\nHof")],
    )


def test_markdown_between_two_rules_is_not_front_matter():
    assert text_of("---\nEs war einmal.\n\n---\nEnde", "a.md") == "Es war einmal.\n\nEnde"


@pytest.mark.parametrize("name", ["a.SRT", "a.txt", "a"])
def test_srt_gives_what_is_said(name):
    source = (
        "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>Guten Tag</i>\n\n2\n00:00:03,000 --> 00:00:04,000\n\n"
        '3\n00:00:05,000 --> 00:00:06,000\n<font color="red">im Jahr</font>\n1984\n'
    )
    assert text_of(source.encode("utf-16"), name) == "Guten Tag\n\nim Jahr 1984"


def test_vtt_gives_what_is_said():
    source = (
        "WEBVTT Film\n\nSTYLE\n::cue { color: red }\n\nanfang\n00:01.000 --> 00:02.000 align:start\n"
        "<v Anna>Salz &amp; <00:01.500><c.laut>Brot</c>\n\nNOTE nicht\ngesagt\n\nende\n"
        "00:03.000 --> 00:04.000\n<ruby>Haus<rt>house</rt></ruby>\n&lt;Hof&gt;\n"
    )
    assert text_of(source, "a.vtt") == "Salz & Brot\n\nHaus <Hof>"


def test_epub_follows_the_spine_and_its_links():
    book = epub(
        {"a.xhtml": "<h1>Ende</h1><p>drei</p>", "../Text/f%C3%BCr%20b.xhtml": None},
        spine=["../Text/f%C3%BCr%20b.xhtml", "a.xhtml"],
        members={"Text/für b.xhtml": xhtml("<h2>Anfang</h2><p>eins<br/>zwei</p>")},
    )
    assert open_document(book, "a.zip") == (
        "Das Buch",
        [("Anfang", "Anfang\n\neins\nzwei"), ("Ende", "Ende\n\ndrei")],
    )


@pytest.mark.parametrize(
    ("kind", "contents"),
    [
        ('properties="nav"', xhtml('<nav><a href="../a.xhtml">I</a><a href="../a.xhtml#z">II</a></nav>')),
        (
            'media-type="application/x-dtbncx+xml"',
            '<ncx><navPoint><navLabel><text>I</text></navLabel><content src="../a.xhtml"/></navPoint>'
            '<navPoint><navLabel><text>II</text></navLabel><content src="../a.xhtml#z"/></navPoint></ncx>',
        ),
    ],
    ids=["nav", "ncx"],
)
def test_epub_chapters_are_those_of_its_contents(kind, contents):
    book = epub(
        {"a.xhtml": '<p>eins</p><a id="z"/><p>zwei</p>', "b.xhtml": "<p>drei</p>"},
        items=f'<item id="toc" href="meta/toc" {kind}/>',
        members={"OPS/meta/toc": contents},
    )
    assert open_document(book, "a.epub").chapters == [("I", "eins"), ("II", "zwei\n\ndrei")]


def encrypted(algorithm, path):
    listing = f"""<encryption><EncryptedData xmlns="http://www.w3.org/2001/04/xmlenc#">
    <EncryptionMethod Algorithm="{algorithm}"/><CipherData><CipherReference URI="{path}"/></CipherData>
    </EncryptedData></encryption>"""
    return epub({"a.xhtml": "Haus"}, members={"META-INF/encryption.xml": listing})


def test_an_obfuscated_font_is_not_drm():
    assert text_of(encrypted("http://www.idpf.org/2008/embedding", "OPS/a.otf"), "a.epub") == "Haus"


def test_pdf_lines_are_rejoined_across_pages_without_heads_and_numbers():
    book = pdf(
        ["Die Reise 1", "Am Morgen", "Wir gingen früh am Morgen zu dem alten Bahn-", "- 1 -"],
        ["Die Reise 2", "hof und suchten dort lange nach dem Ein-", "und Ausgang.", "- 2 -"],
        ["Die Reise 3", "Dann kam endlich der Zug aus dem fernen Baden-", "Württemberg an.", "- 3 -"],
    )
    assert text_of(book, "a").split("\n\n") == [
        "Am Morgen",
        "Wir gingen früh am Morgen zu dem alten Bahnhof und suchten dort lange nach dem Ein- und Ausgang.",
        "Dann kam endlich der Zug aus dem fernen Baden-Württemberg an.",
    ]


def test_pdf_keeps_a_hyphen_that_the_word_has_elsewhere():
    assert text_of(pdf(["A well-known man is well-", "known."]), "a.pdf") == "A well-known man is well-known."


def test_pdf_space_after_a_full_line_ends_the_paragraph():
    lines = [f"{who} ging am Morgen zu dem alten Bahnhof." for who in ("Anna", "Otto", "Emma", "Paul")]
    assert text_of(pdf([*lines[:2], "", *lines[2:]]), "a.pdf") == "{} {}\n\n{} {}".format(*lines)


def test_ligatures_become_letters():
    assert clean("ﬁnden ﬂach") == "finden flach"


def test_pdf_bookmarks_are_chapters_and_an_empty_password_is_no_lock():
    book = pdf(["Haus"], ["Hof"], bookmarks={"Eins": 0, "Zwei": 1}, password="")
    assert open_document(book, "Buch.pdf") == ("Buch", [("Eins", "Haus"), ("Zwei", "Hof")])


def test_docx_has_chapters_tables_and_breaks():
    file = docx.Document()
    file.add_heading("Eins")
    paragraph = file.add_paragraph("Ha")
    paragraph.add_run("us\tHof\nTür").add_break(WD_BREAK.PAGE)
    paragraph.add_run("geheim").font.hidden = True
    paragraph.add_run("Tor")
    left, right = file.add_table(1, 2).rows[0].cells
    left.text, right.text = "links", "rechts"
    file.add_heading("Zwei")
    file.add_paragraph("Ende")
    assert open_document(saved(file.save), "a.doc").chapters == [
        ("Eins", "Eins\n\nHaus Hof\nTür\nTor\n\nlinks\n\nrechts"),
        ("Zwei", "Zwei\n\nEnde"),
    ]


REFUSED = {
    "scan.pdf": (pdf([]), "scanned"),
    "locked.pdf": (pdf(["Haus"], password="geheim"), "password"),
    "cut.pdf": (pdf(["Haus"])[:200], "damaged"),
    "error-page.pdf": (b"<html>Not found", "not a real PDF"),
    "drm.epub": (encrypted("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "OPS/a.xhtml"), "DRM"),
    "cut.epub": (epub({"a.xhtml": "Haus"})[:-40], "damaged"),
    "gap.epub": (epub({"b.xhtml": None}), "damaged"),
    "pictures.epub": (epub({"a.xhtml": "<img src='a.png'/>"}), "no text"),
    "bare.docx": (zipped({"word/document.xml": "<"}), "damaged"),
    "old.doc": (b"\xd0\xcf\x11\xe0" + bytes(99), "old Office format"),
    "book.mobi": (bytes(60) + b"BOOKMOBI", "Kindle"),
    "files.zip": (zipped({"a.txt": "Haus"}), "archive"),
    "noise.txt": (random.Random(1).randbytes(2000), "not text"),
    "zeros.txt": (bytes(100), "not text"),
    "blank.txt": (b" \n", "no text"),
    "prose.srt": (b"Haus", "not a real SRT"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_its_cause(name):
    data, cause = REFUSED[name]
    with pytest.raises(UserError, match=f"{name} .*{cause}"):
        open_document(data, name)


@pytest.mark.parametrize("lies", [False, True])
@pytest.mark.parametrize("name", ["a.epub", "a.docx"])
def test_a_zip_bomb_is_refused_whatever_size_it_declares(monkeypatch, name, lies):
    monkeypatch.setattr(limits, "DOCUMENT_UNPACKED_BYTES", 10_000)
    filler = " " * 100_000
    data = bytearray(epub({"a.xhtml": filler}) if name == "a.epub" else zipped({"word/document.xml": filler}))
    if lies:
        struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 10)
    with pytest.raises(UserError, match="too large to read safely"):
        open_document(bytes(data), name)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("PDF_PAGE_BYTES", "too large to read safely"),
        ("DOCUMENT_UNPACKED_BYTES", "too large to read safely"),
        ("TEXT_CHARACTERS", "longer than 50 characters"),
        ("DOCUMENT_BYTES", "larger than"),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(UserError, match=cause):
        open_document(pdf(["Haus " * 20]), "a.pdf")
