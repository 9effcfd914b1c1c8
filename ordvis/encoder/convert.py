"""Turning the published float model into the small one that Ordvis runs."""

import json
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from ordvis.encoder import graph, layout

_WORDS = "embeddings.word_embeddings.weight"
_ROWS_AT_A_TIME = 8192


def convert(published: Path, folder: Path, progress: Callable[[int, int], None]) -> None:
    """Fill ``folder`` from the files in ``published``.

    ``progress`` is called with the number of vocabulary pieces converted so far, and their total.
    """
    config = json.loads((published / "config.json").read_bytes())
    file = published / "model.safetensors"

    # The file is opened anew for each read, because the mapped parts that were read count as used memory
    # until it is closed.
    def weights(name: str, rows: slice = slice(None)) -> NDArray[np.float32]:
        with safe_open(file, "numpy") as tensors:
            return np.asarray(tensors.get_slice(name)[rows], np.float32)

    count = config["vocab_size"]
    words, scales = np.empty((count, config["hidden_size"]), np.int8), np.empty(count, np.float32)
    for start in range(0, count, _ROWS_AT_A_TIME):
        progress(start, count)
        rows = slice(start, min(start + _ROWS_AT_A_TIME, count))
        words[rows], scales[rows] = graph.quantise_rows(weights(_WORDS, rows), 127)
    np.save(folder / layout.WORDS, words)
    np.save(folder / layout.WORD_SCALES, scales)
    del words
    positions = weights("embeddings.position_embeddings.weight")
    np.save(folder / layout.POSITIONS, positions + weights("embeddings.token_type_embeddings.weight")[0])
    model = graph.build(weights, config["num_attention_heads"], config["layer_norm_eps"])
    (folder / layout.GRAPH).write_bytes(model.SerializeToString())
    shutil.copyfile(published / layout.PIECES, folder / layout.PIECES)
    progress(count, count)
