import gc
import weakref

import numpy as np

from ordvis.encoder.row_file import RowFile
from ordvis.resources.installed import Languages
from ordvis.util.caches import SharedCache


class Dictionary:
    def __init__(self, cache, prefix):
        self.prefix, self.asked = prefix, []
        self.word = cache.around(self._word)

    def _word(self, key):
        self.asked.append(key)
        return self.prefix + key


def test_objects_share_a_caches_limit_but_not_its_entries():
    cache = SharedCache(2)
    first, second = Dictionary(cache, "1"), Dictionary(cache, "2")
    assert [first.word("a"), second.word("a"), first.word("a")] == ["1a", "2a", "1a"]
    second.word("b")
    second.word("a")
    assert (first.asked, second.asked) == (["a"], ["a", "b", "a"])


def test_an_object_lives_as_long_as_its_cached_method_and_no_longer():
    cache = SharedCache(2)
    dictionary = Dictionary(cache, "1")
    word, alive = dictionary.word, weakref.ref(dictionary)
    del dictionary
    gc.collect()
    assert word("a") == "1a"
    del word
    gc.collect()
    assert alive() is None


def test_pairs_into_one_language_share_its_table(instance, starter):
    assert Languages(instance).pair("nn", "en").table is starter.table


def test_rows_read_from_a_file_equal_those_of_the_matrix(tmp_path):
    matrix, numbers = np.arange(60, dtype=np.int16).reshape(12, 5), np.array([[11, 0], [3, 3]])
    np.save(tmp_path / "matrix.npy", matrix)
    assert RowFile(tmp_path / "matrix.npy").rows(numbers).tolist() == matrix[numbers].tolist()
