import pytest

from webapp.lexicon.formats.ding import read
from webapp.lexicon.model import Entry, Sense


@pytest.mark.parametrize(("target", "word"), [("nb", "kirke"), ("nn", "kyrkje")])
def test_the_target_selects_its_written_standard(tmp_path, target, word):
    path = tmp_path / "a.txt"
    path.write_text(
        "church {n} (house) :: [Bokmål] kirke {m}; [Nynorsk] kyrkje {f}\nchurch {n} SEE: chapel ::\n", "utf-8"
    )
    assert list(read(path, "en", target)) == [Entry("church", "NOUN", (Sense((word,), "house"),))]
