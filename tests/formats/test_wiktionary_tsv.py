import pytest

from webapp.errors import UserError
from webapp.lexicon.formats.wiktionary_tsv import read
from webapp.lexicon.model import Entry, Link, Sense

ROW = "naust|naustet|eit naust|Old: nøst\t<i>noun</i><br><ol><li>a boat\nshed</li></ol>\n"


def test_a_row_gives_its_entry_and_its_real_forms(tmp_path):
    (path := tmp_path / "a.tsv").write_text(ROW, "utf-8-sig", newline="\r\n")
    assert list(read(path, "nn", "en")) == [
        Entry("naust", "NOUN", (Sense(("boat shed",)),)),
        Link("naustet", "naust", "NOUN"),
    ]


def test_a_cut_row_is_reported(tmp_path):
    (path := tmp_path / "a.tsv").write_text(ROW[:-8], "utf-8")
    with pytest.raises(UserError, match="line 1"):
        list(read(path, "nn", "en"))


def test_a_row_without_an_article_still_gives_its_forms(tmp_path):
    (path := tmp_path / "a.tsv").write_text("naust|naustet\t\n", "utf-8")
    assert list(read(path, "nn", "en")) == [Link("naustet", "naust", "", "pooled")]
