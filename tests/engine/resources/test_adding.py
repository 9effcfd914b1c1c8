# ruff: noqa: F811
import hashlib
import sqlite3
import subprocess
import sys

import pytest
from shelf import WELSH, fill_the_disk, shelf, translations  # noqa: F401

from ordvis import limits
from ordvis.lexicon import storage
from ordvis.resources import catalogue
from ordvis.resources.codes import language_code, language_name
from ordvis.resources.installed import Languages
from ordvis.resources.language_detection import guess_language
from ordvis.resources.offers import search
from ordvis.resources.temporary_folders import scratch_folder


def test_a_running_app_sees_a_pair_come_and_go(shelf, ordvis, client):
    assert translations(client, "cathod", "cy") is None
    added = ordvis("add", "cy-en")
    assert added.stdout == "Installed cy-en: 2 entries\n"
    assert "Test authors. Licence: CC0" in added.stderr
    assert translations(client, "cathod", "cy") == ["cat"]
    assert ordvis("remove", "cy-en").exit_code == 0
    assert translations(client, "cathod", "cy") is None
    assert "not installed" in ordvis("remove", "cy-en").stderr


def test_a_mirror_takes_the_place_of_the_network(shelf, ordvis, monkeypatch):
    assert ordvis("add", "cy-en", "--mirror", shelf.mirror).exit_code == 0
    monkeypatch.setenv("ORDVIS_MIRROR", str(shelf.mirror))
    assert ordvis("add", "cy-en").exit_code == 0
    shelf.file.unlink()
    assert "has no “welsh.tsv”" in ordvis("add", "cy-en").stderr
    assert shelf.server.requests == []


def test_a_file_of_unknown_size_is_checked_by_its_git_blob_id(shelf, ordvis, monkeypatch):
    blob = hashlib.sha1(f"blob {len(WELSH)}\0".encode() + WELSH).hexdigest()
    shelf.list(bytes="", checksum=f"git-blob:{blob}")
    assert ordvis("add", "cy-en").exit_code == 0
    monkeypatch.setattr(limits, "DICTIONARY_UPLOAD_BYTES", 10)
    assert ordvis("add", "cy-en").exit_code == 1


def fill_the_database(shelf):
    connect = sqlite3.connect

    def cramped(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA max_page_count = 2")
        return db

    shelf.monkeypatch.setattr(storage.sqlite3, "connect", cramped)


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (lambda shelf: shelf.close(), "Check the network connection"),
        (lambda shelf: shelf.file.unlink(), "404"),
        (lambda shelf: shelf.list("cut"), "closed before the file was complete"),
        (lambda shelf: shelf.file.write_bytes(WELSH.replace(b"cat<", b"dog<")), "wrong checksum"),
        (lambda shelf: shelf.file.write_bytes(WELSH * 2), "wrong checksum"),
        (fill_the_database, "is full"),
        (fill_the_disk, "is full"),
    ],
)
def test_a_failure_is_named_and_leaves_the_installed_pair(shelf, ordvis, instance, mishap, message):
    ordvis("add", "cy-en")
    installed = instance / "languages" / "cy-en" / "catalogue.sqlite"
    before = installed.stat().st_mtime_ns, installed.read_bytes()
    mishap(shelf)
    failed = ordvis("add", "cy-en")
    assert failed.exit_code == 1
    assert message in failed.stderr
    assert (installed.stat().st_mtime_ns, installed.read_bytes()) == before
    assert list((instance / "scratch").iterdir()) == []


def test_scratch_is_swept_after_a_kill_but_not_while_in_use(instance):
    script = (
        "import pathlib, sys; from ordvis.resources.temporary_folders import scratch_folder\n"
        "with scratch_folder(pathlib.Path(sys.argv[1])) as folder: print(folder.name, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script, instance], **pipes) as other:
        theirs = instance / "scratch" / other.stdout.readline().strip()
        assert theirs.parent.name == "scratch"
        with scratch_folder(instance):
            assert theirs.is_dir()
        other.kill()
    assert theirs.is_dir()
    with scratch_folder(instance):
        pass
    assert list((instance / "scratch").iterdir()) == []


def test_the_systems_freedict_fills_a_gap_or_joins_the_catalogues(shelf, ordvis, client):
    assert "dict-freedict-swe-eng" in ordvis("add", "sv-en").stderr
    shelf.freedict("swe-eng", "hund", "dog")
    shelf.freedict("cym-eng", "cath", "puss")
    ordvis("add", "sv-en")
    ordvis("add", "cy-en", "--system")
    assert shelf.server.requests == []
    ordvis("add", "cy-en")
    assert translations(client, "hund", "sv") == ["dog"]
    assert translations(client, "cath", "cy") == ["cat", "puss"]


def test_an_own_dictionary_comes_first_and_is_replaced_by_name(shelf, ordvis, client, tmp_path):
    ordvis("add", "cy-en")
    for translation in ("kitten", "feline"):
        (tmp_path / "mine.csv").write_text(f"word,translation\ncath,{translation}\n")
        ordvis("dictionary", "import", tmp_path / "mine.csv", "--from", "cy", "--to", "en")
    ordvis("add", "cy-en")
    assert translations(client, "cath", "cy") == ["feline", "cat"]


def test_a_pair_without_a_table_says_how_to_build_one(shelf, ordvis):
    shelf.freedict("swe-fin", "hund", "koira")
    assert "ordvis corpus build FILES --language fi" in ordvis("add", "sv-fi").stderr


def test_the_starter_cannot_be_removed(ordvis):
    assert "part of Ordvis" in ordvis("remove", "nn-en").stderr


def test_every_catalogue_pair_has_a_usable_code_and_a_name():
    sources = [source for source, target in catalogue.listings() if target == "en"]
    assert len(sources) == 181
    assert [code for code in sources if language_code(code) != code or language_name(code) == code] == []


@pytest.mark.parametrize(
    ("query", "first"),
    [("german", "de-en"), ("Cymraeg", "cy-en"), ("foroyskt", "fo-en"), ("en-es", "en-es"), ("it", "it-en")],
)
def test_search_puts_the_named_language_first(instance, query, first):
    assert search(Languages(instance), query)[0].name == first


def test_the_list_gives_size_licence_and_thin_support(ordvis):
    assert "written without spaces" in ordvis("languages", "thai").stdout
    faroese = ordvis("languages", "faroese").stdout
    assert all(fact in faroese for fact in ("0.8 MB", "CC BY-SA", "only the inflected forms"))
    assert ordvis("languages", "qqq").exit_code == 1


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Eg veit ikkje kva dei heiter, men dei kjem heim i morgon.", "nn"),
        ("Jeg vet ikke hva de heter, men de kommer hjem etter jul.", "nb"),
        ("Jeg ved ikke, hvad de hedder, men de kommer hjem efter jul.", "da"),
        ("Eg havi ongantíð verið í Føroyum, men eg vil fegin fara hagar.", "fo"),
        ("hei", None),
        ("1234 5678 9012 3456", None),
    ],
)
def test_close_languages_are_told_apart(tmp_path, text, language):
    assert guess_language(tmp_path, text) == language
