import gzip
import math
import random
import zipfile
from collections import Counter

import numpy as np
import pytest

from ordvis.corpus import disk_counter, distribution, sources
from ordvis.corpus.build import build_table
from ordvis.corpus.chunks import read_piece
from ordvis.corpus.statistics import Statistics
from ordvis.corpus.table import Table, decode_counts, encode_counts
from ordvis.corpus.terms import keys_of, ngram_keys
from ordvis.errors import UserError

CONTENT = [f"q{a}{b}x" for a in "bcdf" for b in "bcdfgh"]
DICE = random.Random(3)
SENTENCES = [DICE.choices([*CONTENT, *["the", "of", ","] * 4], k=DICE.randint(1, 9)) for _ in range(300)]
# Model-written and model-labelled: ID, form, lemma, head, relation.
TREES = """
1 Horses horse 2 nsubj | 2 went go 0 root | 3 to to 5 case | 4 the the 5 det |
5 Beaches beach 2 obl:arg | 6 . . 2 punct

1 Mice rodent 2 nsubj | 2 ran run 0 root | 2.1 ran run _ _ | 3-4 onto _ _ _ |
3 on on 5 case | 4 to to 5 case | 5 sand _ 2 obl
"""
ROW = "{}\t{}\t{}\tX\t_\t_\t{}\t{}\t_\t_\n"
CONLLU = "".join(
    "# text = x\n" + "".join(ROW.format(*word.split()) for word in tree.split("|")) + "\n"
    for tree in TREES.split("\n\n")
)


def built(folder, *texts):
    files = [folder / f"{number}.txt" for number in range(len(texts))]
    for file, text in zip(files, texts, strict=True):
        file.write_text(text, "utf-8")
    build_table(files, folder / "en.assoc", "en", 100_000, with_statistics=True)
    return Statistics(folder / "en.stats")


def count(statistics, terms):
    return statistics.ngram_counts(ngram_keys(keys_of(terms), len(terms)), len(terms))[0]


def context_id(statistics, relation, term):
    return statistics.context_ids(statistics.word_ids([term]), statistics.about["relations"].index(relation))[
        0
    ]


def contexts_of(statistics, term):
    word = statistics.word_ids([term])
    top = statistics.top_contexts(word)
    counts, pmi = statistics.association(word[top.owners], top.ranks)
    return dict(zip(top.entries.tolist(), zip(counts, pmi, strict=True), strict=True))


@pytest.fixture(scope="module")
def statistics(tmp_path_factory):
    halves = ("\n".join(" ".join(words) + "!" for words in half) for half in (SENTENCES[:99], SENTENCES[99:]))
    return built(tmp_path_factory.mktemp("random"), *halves)


@pytest.fixture(scope="module")
def parsed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parsed")
    return built(folder, CONLLU), Table(folder / "en.assoc")


@pytest.mark.parametrize("length", [2, 3, 4, 5])
def test_ngram_counts_are_those_of_a_plain_loop(statistics, length):
    padded = [[".", *words, "."] for words in SENTENCES]
    expected = Counter(tuple(row[n : n + length]) for row in padded for n in range(len(row) - length + 1))
    found = [count(statistics, ngram) for ngram in expected]
    assert found == decode_counts(encode_counts(np.array(list(expected.values())))).tolist()
    for ngram in (tuple(DICE.choices([*CONTENT, "."], k=length)) for _ in range(200)):
        assert count(statistics, ngram) == expected[ngram]


def test_top_contexts_are_those_of_a_plain_loop(statistics):
    pairs = Counter()
    for words in SENTENCES:
        row = [".", *words, "."]
        content = [word for word in words if word in CONTENT]
        for step in (1, 2):
            for terms, back, on in ((row, f"-{step}", f"+{step}"), (content, "<", ">")):
                for left, right in zip(terms, terms[step:], strict=False):
                    pairs.update([(right, back, left), (left, on, right)])
    for word in CONTENT:
        own = {pair[1:]: n for pair, n in pairs.items() if pair[0] == word}
        expected = {}
        for context, n in own.items():
            everywhere = sum(pairs[(other, *context)] for other in [*CONTENT, "the", "of", ",", "."])
            if (pmi := math.log2(n * pairs.total() / everywhere / sum(own.values()))) > 0:
                expected[context_id(statistics, *context)] = (n, pytest.approx(pmi, abs=1e-4))
        found = contexts_of(statistics, word)
        assert found == expected
        lmi = [n * pmi for n, pmi in found.values()]
        assert lmi == pytest.approx(sorted(lmi, reverse=True), abs=1e-4)


def test_similar_words_are_sorted_by_shared_contexts_and_cut(monkeypatch):
    for name, value in {"TOP_SIMILAR": 7, "_DENSE_CONTEXTS": 5, "_BLOCK": 8}.items():
        monkeypatch.setattr(distribution, name, value)
    dice = random.Random(1)
    lists = [dice.sample(range(40), dice.randint(0, 9)) for _ in range(30)]
    columns = np.array([context for own in lists for context in own])
    found = distribution.similar_words(
        distribution.Ranked(np.cumsum([0, *map(len, lists)]), columns, columns), 40
    )
    for word, own in enumerate(lists):
        shared = sorted((-len({*own} & {*other}), n) for n, other in enumerate(lists) if n != word)
        expected = [n for overlap, n in shared[:7] if overlap]
        assert found.columns[found.starts[word] : found.starts[word + 1]].tolist() == expected


@pytest.mark.parametrize("most", [1, 40, 150, 1000])
def test_a_tally_on_disk_keeps_exact_counts_of_the_commonest_keys(tmp_path, monkeypatch, most):
    monkeypatch.setattr(disk_counter, "_KEYS_AT_ONCE", 100)
    keys = np.random.default_rng(0).zipf(1.4, 3000).astype(np.uint64) * np.uint64(2**61 + 1)
    counts = Counter(keys.tolist())
    floor = [*sorted(counts.values(), reverse=True), *[0] * 1000][most]
    found = disk_counter.tally(np.array_split(keys, 70), len(keys), most, tmp_path)
    assert list(zip(*found, strict=True)) == sorted(item for item in counts.items() if item[1] > floor)


def test_conllu_gives_dependency_contexts_with_prepositions_collapsed(parsed):
    statistics, _ = parsed
    assert statistics.about["contexts"] == "dependency"
    expected = {
        "go": [(">nsubj", "horse"), (">obl:to", "beach")],
        "beach": [("<obl:to", "go"), (">det", "the")],
        "run": [(">nsubj", "rodent"), (">obl:on", "sand")],
        "to": [],
    }
    for term, contexts in expected.items():
        assert set(contexts_of(statistics, term)) == {context_id(statistics, *c) for c in contexts}


def test_conllu_lemmas_feed_the_ngrams_and_the_table(parsed):
    statistics, table = parsed
    assert count(statistics, ["rodent", "run", "onto", "sand", "."]) == 1
    assert (table.about["words"], table.per_million("mouse")) == (9, 0)
    found = table.between(np.array(table.ids(["rodent"])), np.array(table.ids(["sand", "beach"])))
    assert found.together.tolist() == [1, 0]


def test_sentences_without_trees_make_the_contexts_positional(tmp_path):
    statistics = built(tmp_path, CONLLU, "1\tCats\tfeline\tX\t_\t_\t_\t_\t_\t_\n" * 3, "Dogs chase cats.")
    assert statistics.about["contexts"] == "positional"
    assert context_id(statistics, "-1", "rodent") in contexts_of(statistics, "run")
    assert [count(statistics, [term]) for term in ("feline", "cat")] == [3, 1]


def read(path):
    readings = [read_piece("en", piece) for piece in sources.pieces(path, "utf-8", lambda _: None)]
    texts = [reading.running for reading in readings]
    arcs = [(t.keys[head], t.relations[name], t.keys[word]) for t in texts for head, name, word in t.arcs]
    return [key for text in texts for key in text.keys[text.sequence[1:]]], arcs


SAVED = {
    "windows.conllu": b"\xef\xbb\xbf" + CONLLU.replace("\n", "\r\n").encode(),
    "packed.CONLLU.gz": gzip.compress(CONLLU.encode()),
    "no-empty-lines.txt": CONLLU.replace("\n\n", "\n").strip().encode(),
}


@pytest.mark.parametrize("name", [*SAVED, "treebank.zip"])
def test_conllu_reads_the_same_however_it_is_saved_and_cut(tmp_path, monkeypatch, name):
    (tmp_path / "c.conllu").write_text(CONLLU)
    expected = read(tmp_path / "c.conllu")
    assert len(expected[1]) == 5
    if name in SAVED:
        (tmp_path / name).write_bytes(SAVED[name])
    else:
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            archive.writestr("ud/c.conllu", CONLLU)
    for size in range(250, 450, 7):
        monkeypatch.setattr(sources, "_CHUNK_BYTES", size)
        assert read(tmp_path / name) == expected


@pytest.mark.usefixtures("real_costs")
def test_a_broken_conllu_row_is_quoted_and_nothing_is_written(ordvis, tmp_path):
    (tmp_path / "c.conllu").write_text(CONLLU.replace("\tthe\tthe\t", " the the "))
    result = ordvis("corpus", "build", tmp_path / "c.conllu", "--lang", "en", "-o", tmp_path / "out" / "t")
    assert result.exit_code != 0 and "c.conllu is not CoNLL-U: the row “4 the the X" in result.stderr
    assert list((tmp_path / "out").iterdir()) == []


def test_table_only_gives_the_same_table_and_removes_old_statistics(ordvis, instance, tmp_path):
    (tmp_path / "c.txt").write_text("Horses eat hay.")
    command = ("corpus", "build", tmp_path / "c.txt", "--language", "en")
    assert "en.stats: n-grams, thesaurus and embeddings, with positional contexts" in ordvis(*command).stdout
    table = (instance / "tables" / "en.assoc").read_bytes()
    assert ordvis(*command, "--table-only").exit_code == 0
    assert {path.name: path.read_bytes() for path in (instance / "tables").iterdir()} == {"en.assoc": table}


def test_table_only_spares_another_programs_file(tmp_path):
    (tmp_path / "c.txt").write_text("Horses eat hay.")
    (tmp_path / "en.stats").write_text("my notes")
    build_table([tmp_path / "c.txt"], tmp_path / "en.assoc", "en", 100_000)
    assert (tmp_path / "en.stats").read_text() == "my notes"


def test_parsing_without_a_model_says_how_to_add_one(ordvis, tmp_path):
    (tmp_path / "c.txt").write_text("Horses eat hay.")
    result = ordvis("corpus", "build", tmp_path / "c.txt", "--language", "en", "--parse")
    assert result.exit_code != 0 and "ordvis add stanza-en --model" in result.stderr


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:-200],
        lambda data: b"",
        lambda data: data.replace(b"statistics 1", b"statistics 2"),
        lambda data: data.replace(b"top_starts", b"top_stArts"),
    ],
    ids=["cut short", "empty", "newer", "array missing"],
)
def test_damaged_statistics_are_reported(tmp_path, statistics, damage):
    (tmp_path / "bad.stats").write_bytes(damage(statistics.path.read_bytes()))
    with pytest.raises(UserError, match=r"bad\.stats is damaged or from a newer"):
        Statistics(tmp_path / "bad.stats")
