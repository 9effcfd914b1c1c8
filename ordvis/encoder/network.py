"""The converted model, which splits text into pieces and computes their hidden states."""

import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ordvis.encoder import layout
from ordvis.encoder.row_file import RowFile
from ordvis.util.files import checksum

# The model numbers its pieces as XLM-R does: four special ones, then SentencePiece's own, shifted by one.
_START, _END, _UNKNOWN = 0, 2, 3


def _check(folder: Path) -> None:
    """Damaged weights would load, and rank badly with no sign of why."""
    listed = folder / layout.CHECKSUMS
    for name, expected in json.loads(listed.read_bytes()).items() if listed.exists() else ():
        if checksum(folder / name) != expected:
            raise ValueError(f"{name} is damaged")


class Network:
    def __init__(self, folder: Path) -> None:
        _check(folder)
        # ONNX Runtime reads this variable when it is imported, before telemetry can be turned off by a call.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        import sentencepiece

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # With memory patterns, ONNX Runtime would keep an allocation plan for every shape of batch.
        options.enable_mem_pattern = False
        # The arena would keep as much memory as the longest sentence so far has needed.
        options.enable_cpu_mem_arena = False
        self._session = onnxruntime.InferenceSession(folder / layout.GRAPH, options, ["CPUExecutionProvider"])
        self._splitter = sentencepiece.SentencePieceProcessor(
            model_proto=(folder / layout.PIECES).read_bytes()
        )
        self._words = RowFile(folder / layout.WORDS)
        self._scales = np.load(folder / layout.WORD_SCALES)
        self._positions = np.load(folder / layout.POSITIONS)
        self.width: int = self._words.row_shape[0]
        self.most_pieces = len(self._positions) - 2

    def split(self, text: str) -> tuple[list[int], list[tuple[int, int]]]:
        """The pieces' numbers, and their code-point offsets without the space before a word."""
        # Half of a surrogate pair becomes one question mark, so the offsets hold.
        found = self._splitter.encode(text.encode(errors="replace").decode(), return_type="offset_mapping")
        numbers = [number + 1 if number else _UNKNOWN for number in found["ids"]]
        return numbers, [(end - len(text[start:end].lstrip()), end) for start, end in found["offsets"]]

    def states(self, batch: Sequence[Sequence[int]]) -> NDArray[np.float32]:
        """[texts, pieces, layers, width] for equally long texts of at most ``most_pieces``."""
        numbers = np.array([[_START, *pieces, _END] for pieces in batch])
        embedded = self._words.rows(numbers) * self._scales[numbers, None]
        embedded += self._positions[: numbers.shape[1]]
        rows: NDArray[np.float32] = self._session.run(None, {"embedded": embedded})[0]
        return rows.reshape(*numbers.shape, *rows.shape[1:])[:, 1:-1]
