import shutil
import struct

import pytest

from webapp.errors import UserError
from webapp.lexicon.formats.stardict import read, title
from webapp.lexicon.model import Entry, Link, Sense


@pytest.fixture
def ifo(tmp_path):
    (folder := tmp_path / "set").mkdir()
    (folder / "a.dict").write_bytes(b"a dog, hound")
    (folder / "a.idx").write_bytes(b"Hund\0" + struct.pack(">II", 0, 12))
    (folder / "a.syn").write_bytes(b"Hunde\0" + struct.pack(">I", 0))
    (folder / "a.ifo").write_text("bookname=Pets\nwordcount=1\nsametypesequence=m\n")
    return folder / "a.ifo"


@pytest.mark.parametrize("packing", ["", "zip", "gztar", "bztar"])
def test_loose_and_packed_sets_read_alike(ifo, tmp_path, packing):
    path = tmp_path / shutil.make_archive(tmp_path / "a", packing, ifo.parent) if packing else ifo
    assert title(path) == "Pets"
    assert list(read(path, "de", "en")) == [
        Entry("Hund", "", (Sense(("dog", "hound")),)),
        Link("Hunde", "Hund"),
    ]


def test_cut_articles_are_reported(ifo):
    ifo.with_suffix(".dict").write_bytes(b"a d")
    with pytest.raises(UserError, match="cut short"):
        list(read(ifo, "de", "en"))
