# ruff: noqa: F811
import gzip
import socket

import pytest
from website import NEWS_PAGE, STORY, site  # noqa: F401

from ordvis import limits
from ordvis.documents import address
from ordvis.documents.reader import open_address, open_document, text_of
from ordvis.errors import UserError

MENU = "<nav>" + "".join(f'<a href="/{n}">Side {n}</a>' for n in range(6)) + "</nav>"
PROSE = "".join(f"<p>{text}" for text in STORY * 2)


def paragraphs(document):
    return text_of(document).split("\n\n")


def test_an_article_comes_without_menus_comments_notices_or_footnote_marks(site):
    document = open_address(site.publish("/sak", NEWS_PAGE))
    assert (document.title, paragraphs(document)) == ("Brua er opna", ["Brua er opna", *STORY])


def test_a_saved_page_gets_the_same_treatment():
    opening = "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n"
    saved = f"{opening}--b\nContent-Type: text/html\n\n{NEWS_PAGE}\n--b--"
    for data, name in ((NEWS_PAGE, "sak.html"), (saved, "sak.mhtml")):
        assert paragraphs(open_document(data.encode(), name))[1:] == STORY


@pytest.mark.parametrize(
    ("body", "kept"),
    [
        (f"{MENU}<h1>Ord</h1><ul><li>hus<li>båt</ul><footer>Slutt</footer>", ["Ord", "hus", "båt", "Slutt"]),
        (
            f"<div class=comments>Kjære Ola</div>{PROSE}",
            ["Kjære Ola", *STORY * 2],
        ),
        (
            MENU
            + "".join(f"<article><h2><a href=/{n}>Sak</a></h2><p>{STORY[n % 3]}</article>" for n in range(6)),
            [text for n in range(6) for text in ("Sak", STORY[n % 3])],
        ),
        (
            f"<link rel=canonical href=https://avis.test/>{MENU}<div class=menu>Vêret</div>{PROSE}",
            ["Vêret", *STORY * 2],
        ),
    ],
    ids=["list", "letter", "teasers", "front page"],
)
def test_a_page_that_is_no_article_keeps_all_its_text(body, kept):
    assert paragraphs(open_document(f"<!doctype html><meta charset=utf-8>{body}".encode(), "a.html")) == kept


def test_a_file_is_read_in_its_own_format_and_declared_encoding(site):
    cue = "1\n00:00:01,000 --> 00:00:02,000\nØl\n".encode("cp865")
    document = open_address(
        site.publish("/film%20%C3%A9n.srt", cue, "text/plain; charset=cp865").replace("%C3%A9", "é")
    )
    assert (document.title, text_of(document)) == ("film én", "Øl")


def test_a_redirect_is_followed_with_its_cookie_and_a_compressed_answer_is_unpacked(site):
    site.pages["/a"] = 302, {"Location": "/b", "Set-Cookie": "seen=1"}, b""
    site.pages["/b"] = 200, {"Content-Encoding": "gzip"}, gzip.compress(b"Hei")
    assert text_of(open_address(f"{site.url}/a")) == "Hei"
    assert site.requests[-1][1]["Cookie"] == "seen=1"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ((403, {}, b""), "error 403"),
        ((302, {"Location": "/a"}, b""), "error 302|redirects more than"),
        ((302, {"Location": "ftp://127.0.0.1/a"}, b""), "not an http or https address"),
        ((302, {"Location": "file:///a.txt"}, b""), "error 302"),
        ((200, {"Content-Length": "2000001"}, b""), "limit of 1 MB"),
        ((200, {}, b"a " * 500_001), "limit of 1 MB"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b"a " * 500_001)), "limit of 1 MB"),
        ((200, {"Content-Length": "10"}, b"Hei"), "closed before"),
    ],
    ids=range(8),
)
def test_a_failure_names_its_cause(site, monkeypatch, answer, message):
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 1_000_000)
    site.pages["/a"] = answer
    with pytest.raises(UserError, match=message):
        open_address(f"{site.url}/a")


def test_redirects_are_limited(site):
    site.pages |= {f"/{n}": (302, {"Location": f"/{n + 1}"}, b"") for n in range(20)}
    with pytest.raises(UserError, match="redirects more than"):
        open_address(f"{site.url}/0")
    assert len(site.requests) == limits.REDIRECTS + 1


def test_a_server_that_trickles_is_cut_off(site, monkeypatch):
    def trickle():
        while not site.ended.wait(0.02):
            yield b"a"

    monkeypatch.setattr(limits, "FETCH_SECONDS", 0.3)
    site.pages["/a"] = 200, {}, trickle()
    with pytest.raises(UserError, match="did not answer within"):
        open_address(f"{site.url}/a")


@pytest.mark.parametrize(
    "typed", ["http://", "http://[::1", "http://a:b/", "http://a..b/", "http://kari:x@127.0.0.1/"]
)
def test_a_broken_address_is_refused(typed):
    with pytest.raises(UserError, match="address"):
        open_address(typed)


@pytest.fixture
def resolver(monkeypatch):
    """Each lookup gives the next of a name's loopback addresses. 127.0.0.1 counts as public."""
    names, real = {}, socket.getaddrinfo

    def resolve(host, port, *rest, **named):
        found = names[host].pop(0) if host in names else [host]
        assert all(one.startswith("127.") for one in found)
        return [row for one in found for row in real(one, port, *rest, **named)]

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setattr(address, "is_public", lambda found: found == "127.0.0.1")
    return names


def test_loopback_is_not_public(site):
    with pytest.raises(UserError, match="not a public address"):
        open_address(site.publish("/a", "Hei"), public_only=True)
    assert site.requests == []


def test_the_address_that_was_checked_is_the_one_connected_to(site, resolver, monkeypatch):
    resolver["avis.test"] = [["127.0.0.1"], ["127.0.0.2"]]
    monkeypatch.setenv("http_proxy", "http://127.0.0.2:1")
    site.publish("/a", "Hei")
    assert text_of(open_address(f"http://avis.test:{site.server_port}/a", public_only=True)) == "Hei"
    assert resolver["avis.test"] == [["127.0.0.2"]]


@pytest.mark.parametrize("second", [["127.0.0.2"], ["127.0.0.1", "127.0.0.2"]])
def test_each_redirect_is_checked_anew(site, resolver, second):
    resolver["avis.test"] = [["127.0.0.1"], second]
    site.pages["/a"] = 302, {"Location": "/b"}, b""
    with pytest.raises(UserError, match="not a public address"):
        open_address(f"http://avis.test:{site.server_port}/a", public_only=True)
    assert [path for path, *_ in site.requests] == ["/a"]
