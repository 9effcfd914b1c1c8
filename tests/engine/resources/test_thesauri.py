# ruff: noqa: F811
import hashlib
import io
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from thesaurus_samples import LMF, MYTHES, OMW, OPENTHESAURUS, WORDNET, system, write_wordnet  # noqa: F401

from ordvis.lexicon.thesaurus import ThesaurusFile
from ordvis.resources import catalogue, thesauri
from ordvis.resources.installed import Languages


def names(instance, language):
    return [ThesaurusFile(path).sources[0].name for path in thesauri.thesaurus_files(instance, language)]


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    """A catalogue of one tiny Italian thesaurus, and a folder that has its file."""
    data = OMW.encode()
    (tmp_path / "ita.tab").write_bytes(data)
    header = catalogue.THESAURI.read_text().splitlines()[0]
    checksum = f"sha256:{hashlib.sha256(data).hexdigest()}"
    row = f"it-it\tItalian\tomw\t\tita.tab\t{len(data)}\t{checksum}\tunused\tCC0\tTest authors"
    (tmp_path / "thesauri.tsv").write_text(f"{header}\n{row}\n")
    monkeypatch.setattr(catalogue, "THESAURI", tmp_path / "thesauri.tsv")
    monkeypatch.setenv("ORDVIS_MIRROR", str(tmp_path))
    return tmp_path


@pytest.fixture
def compiles(monkeypatch):
    """The names of the system thesauri that have been compiled. Here that starts no child process."""
    done = []

    def noting(work, found, path):
        done.append(found.about.name)
        return work(found, path)

    monkeypatch.setattr(thesauri, "in_child", noting)
    return done


def outcome(client, language):
    while "<progress" in (text := client.get(f"/ui/languages/jobs/thesaurus-{language}-{language}").text):
        time.sleep(0.01)
    return text


def upload(client, files, **fields):
    sent = [(io.BytesIO(text.encode()), name) for name, text in files.items()]
    return client.post("/languages/upload", data={**fields, "files": sent})


def test_a_system_thesaurus_is_compiled_once_and_again_when_it_changes(system, instance, compiles):
    (system / "openthesaurus.txt").write_text(OPENTHESAURUS, "utf-8")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda _: names(instance, "de"), range(4))) == [["OpenThesaurus"]] * 4
    assert compiles == ["OpenThesaurus"]
    (system / "openthesaurus.txt").write_text("Haus;Heim\n")
    [path] = thesauri.thesaurus_files(instance, "de")
    assert ThesaurusFile(path).headwords() == ["haus", "heim"]
    assert list(instance.glob("cache/thesaurus-*")) == [path]


def test_the_english_mythes_stands_in_for_wordnet_alone(system, instance, monkeypatch):
    (system / "th_en_US_v2.dat").write_text(MYTHES, "latin-1")
    assert names(instance, "en") == ["MyThes"]
    write_wordnet(system / "wordnet")
    assert names(instance, "en") == ["WordNet"]
    monkeypatch.setenv("ORDVIS_SYSTEM_THESAURI", "0")
    assert names(instance, "en") == []


def test_a_broken_system_file_is_tried_once_and_explained(system, instance, client, compiles):
    (system / "openthesaurus.txt").write_text(OPENTHESAURUS, "utf-8")
    (system / "th_de_DE_v2.dat").write_bytes(b"UTF-8\n\xff")
    assert names(instance, "de") == names(instance, "de") == ["OpenThesaurus"]
    assert compiles == ["OpenThesaurus", "MyThes"]
    assert "th_de_DE_v2.dat is not in the encoding" in client.get("/languages").text


def test_listing_compiles_nothing_but_adding_does(system, ordvis, client, compiles):
    assert "wordnet-base" in ordvis("add", "en-en").stderr
    write_wordnet(system / "wordnet")
    assert "English thesaurus: WordNet (on this system, in use)" in ordvis("languages", "en-en").stdout
    assert "Princeton University" in client.get("/languages").text
    assert compiles == []
    assert ordvis("add", "en-en").stdout == "Installed en-en: a thesaurus of 9 words\n"
    assert "belongs to the system" in ordvis("remove", "en-en").stderr


def test_own_thesauri_come_first_and_none_is_a_pair_to_read(system, mirror, ordvis, instance):
    (system / "th_it_IT_v2.dat").write_text(MYTHES, "latin-1")
    assert "Test authors. Licence: CC0" in ordvis("add", "it-it").stderr
    for _ in range(2):
        ordvis("dictionary", "import", mirror / "ita.tab", "--from", "it", "--to", "it")
    assert names(instance, "it") == ["Piccolo", "Open Multilingual Wordnet", "MyThes"]
    assert Languages(instance).pairs() == [("nn", "en")]
    assert ordvis("remove", "it-it").exit_code == 0
    assert names(instance, "it") == ["MyThes"]


def test_a_thesaurus_needs_one_language_and_a_word_list_stays_a_dictionary(ordvis, instance, tmp_path):
    folder = write_wordnet(tmp_path / "dict")
    assert "has one language" in ordvis("dictionary", "import", folder, "--from", "en", "--to", "de").stderr
    ordvis("dictionary", "import", folder, "--from", "en", "--to", "en")
    (tmp_path / "mine.csv").write_text("boat;ship\n")
    ordvis("dictionary", "import", tmp_path / "mine.csv", "--from", "en", "--to", "en")
    assert names(instance, "en") == ["WordNet"]
    assert ("en", "en") in Languages(instance).pairs()
    ordvis("remove", "en-en")
    assert (names(instance, "en"), Languages(instance).pairs()) == ([], [("nn", "en")])


def test_the_page_adds_and_removes_even_a_damaged_thesaurus(mirror, client, instance):
    client.post("/languages/thesauri/it/add")
    assert "The thesaurus for Italian is installed." in outcome(client, "it")
    assert "/thesauri/it/add" not in client.get("/languages").text
    thesauri.catalogue_file(instance, "it").write_bytes(b"not a database" * 100)
    assert "is damaged" in client.get("/languages").text
    assert client.post("/languages/thesauri/it/remove", data={"file": "../../secret-key"}).status_code == 400
    client.post("/languages/thesauri/it/remove", data={"file": "catalogue.sqlite"})
    assert names(instance, "it") == []


@pytest.mark.parametrize(
    ("files", "fields", "language", "name"),
    [
        ({"x.xml": LMF}, {"from": "sv", "to": "Swedish"}, "sv", "Liten"),
        (WORDNET, {"language": "English"}, "en", "WordNet"),
        ({"th_it.idx": "index", "th_it.dat": MYTHES}, {"language": "it"}, "it", "th_it"),
    ],
)
def test_an_uploaded_thesaurus_is_installed(client, instance, files, fields, language, name):
    upload(client, files, **fields)
    assert "is installed" in outcome(client, language)
    assert names(instance, language) == [name]


def test_an_upload_in_the_wrong_form_is_explained(client):
    assert "has one language" in upload(client, {"x.xml": LMF}, **{"from": "sv", "to": "en"}).text
    assert "no thesaurus format" in upload(client, {"x.csv": "a;b\n"}, language="sv").text


def test_learners_see_the_thesauri_in_use_and_no_controls(system, member):
    write_wordnet(system / "wordnet")
    member("Tora", "teacher")
    page = member("Ola", "learner").get("/languages").text
    assert "Princeton University" in page
    assert "MultiWordNet" not in page and "/languages/upload" not in page
