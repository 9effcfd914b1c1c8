"""Reading single rows of a large NumPy array from its file.

Mapping the file would be shorter. But the system maps a row's neighbours along with it, so after a few
hundred clicks nearly all 96 MB of the encoder's word vectors would count as the server's memory.
"""

import threading
import weakref
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray


class RowFile:
    def __init__(self, path: Path) -> None:
        mapped = np.load(path, mmap_mode="r")
        self.row_shape: tuple[int, ...] = mapped.shape[1:]
        self._dtype, self._origin, self._row_bytes = mapped.dtype, mapped.offset, mapped.strides[0]
        self._lock = threading.Lock()
        self._file = path.open("rb", buffering=0)
        weakref.finalize(self, self._file.close)

    def rows(self, numbers: NDArray[np.int64]) -> NDArray[Any]:
        """The same as ``array[numbers]``."""
        found = []
        with self._lock:
            for number in numbers.ravel().tolist():
                self._file.seek(self._origin + number * self._row_bytes)
                found.append(self._file.read(self._row_bytes))
        return np.frombuffer(b"".join(found), self._dtype).reshape(*numbers.shape, *self.row_shape)
