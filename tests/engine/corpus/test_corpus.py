import bz2
import gzip
import io
import json
import lzma
import math
import random
import tarfile

import numpy as np
import pytest
from helpers import marked

from ordvis.corpus.build import build_table
from ordvis.corpus.sources import chunks
from ordvis.corpus.table import Table
from ordvis.errors import UserError

TEXT = "The dunes of the beach.\nA dune on a windy beach.\nPillows and quilts.\n"


def read(path):
    return "".join(chunks(path, "utf-8", lambda _: None)).split()


def leipzig():
    data = "".join(f"{number}\t{line}\n" for number, line in enumerate(TEXT.splitlines(), 1)).encode()
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name in ("eng/eng-words.txt", "eng/eng-sentences.txt"):
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


FILES = {
    "windows.txt": b"\xef\xbb\xbf" + TEXT.replace("\n", "\r\n").encode(),
    "wiki.txt": f'<doc id="1" title="Sand">\n{TEXT}</doc>\n'.encode(),
    "c.txt.gz": gzip.compress(TEXT.encode()),
    "C.TXT.BZ2": bz2.compress(TEXT.encode()),
    "c.xz": lzma.compress(TEXT.encode()),
    "eng.tar.gz": leipzig(),
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_corpus_file_gives_the_same_words(tmp_path, name):
    (tmp_path / name).write_bytes(FILES[name])
    assert read(tmp_path / name) == TEXT.split()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [("cut.gz", FILES["c.txt.gz"][:-12], "cut short"), ("old.txt", "blåbær".encode("cp1252"), "--encoding")],
    ids=["cut", "encoding"],
)
def test_a_bad_corpus_file_is_named_with_the_cause(tmp_path, name, data, message):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(UserError, match=f"{name}.*{message}"):
        read(tmp_path / name)


@pytest.mark.usefixtures("real_costs")
def test_counts_and_pmi_are_those_worked_out_by_hand(tmp_path):
    (tmp_path / "c.txt").write_text(TEXT)
    build_table([tmp_path / "c.txt"], tmp_path / "t", "en", 100_000)
    table = Table(tmp_path / "t")
    found = table.between(np.array(table.ids(["dune"])), np.array(table.ids(["beach", "windy", "quilt"])))
    assert found.together.tolist() == [2, 1, 0]
    # Five pairs make ten ends; dune and beach are three of them each.
    assert found.pmi[0] == pytest.approx(math.log2(2 * 10 / (3 * 3)))
    assert table.per_million("dune") == pytest.approx(2e6 / 14)


def test_a_larger_corpus_is_cut_to_size_and_gets_vectors(tmp_path):
    dice = random.Random(1)
    topics = [[f"{t}q{a}{b}x" for a in "bcdfghjklmnp" for b in "bcdfghjklmnpr"] for t in "vz"]
    (tmp_path / "c.txt").write_text(
        "\n".join(" ".join(dice.choices(topics[n % 2], k=9)) for n in range(4000))
    )
    build_table([tmp_path / "c.txt"], tmp_path / "t", "en", 200_000)
    table = Table(tmp_path / "t")
    assert (tmp_path / "t").stat().st_size <= 200_000
    first, second = (table.vectors(table.ids(topic)) for topic in topics)
    assert np.abs(first @ first.T).mean() > 10 * np.abs(first @ second.T).mean()


def test_a_built_table_takes_the_place_of_the_bundled_one(ordvis, tmp_path):
    (tmp_path / "c.txt").write_text("The horse ate a comforter.\nCats drink milk.\n")
    assert ordvis("corpus", "build", tmp_path / "c.txt", "--language", "en").exit_code == 0
    result = ordvis(
        "rank",
        "--from",
        "nn",
        "--to",
        "en",
        "--ranker",
        "pagerank-pmi",
        input=json.dumps(marked("ein hest og ei [dyne]")),
    )
    assert result.lines()[0]["translations"][0]["text"] == "comforter"


def test_a_damaged_table_is_reported(tmp_path):
    (tmp_path / "t").write_bytes(b"ordvis associations 1\n{")
    with pytest.raises(UserError, match="damaged"):
        Table(tmp_path / "t")
