"""Files of named arrays that are mapped into memory: a magic line, a line of JSON, and the arrays."""

import json
import mmap
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ordvis.errors import UserError
from ordvis.util.files import checksum, replacing

_ALIGNMENT = 64


def write_arrays(
    path: Path, magic: bytes, about: Mapping[str, object], arrays: Mapping[str, NDArray[Any]]
) -> None:
    stored = {name: np.ascontiguousarray(a, a.dtype.newbyteorder("<")) for name, a in arrays.items()}
    layout, offset, total = {}, 0, 0
    blocks = []
    for name, array in stored.items():
        layout[name] = {"dtype": array.dtype.str, "shape": array.shape, "offset": offset}
        offset += array.nbytes + -array.nbytes % _ALIGNMENT
        blocks += [array.reshape(-1).view(np.uint8).data, memoryview(bytes(-array.nbytes % _ALIGNMENT))]
    for block in blocks:
        total = zlib.crc32(block, total)
    header = magic + json.dumps({**about, "arrays": layout, "crc32": total}).encode()
    with replacing(path) as scratch, scratch.open("wb") as file:
        file.write(header + b" " * (-(len(header) + 1) % _ALIGNMENT) + b"\n")
        file.writelines(blocks)


def map_arrays(path: Path, magic: bytes) -> tuple[dict[str, Any], dict[str, NDArray[Any]]]:
    try:
        with path.open("rb") as file:
            if file.readline(len(magic)) != magic:
                raise ValueError("not a file of this version")
            about: dict[str, Any] = json.loads(file.readline())
            origin = file.tell()
            # Files from earlier releases have no checksum.
            if "crc32" in about and about.pop("crc32") != checksum(path, origin):
                raise ValueError("the checksum differs")
            memory = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        arrays: dict[str, NDArray[Any]] = {
            name: np.ndarray(place["shape"], place["dtype"], memory, origin + place["offset"])
            for name, place in about.pop("arrays").items()
        }
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        raise damaged(path) from error
    return about, arrays


def damaged(path: Path) -> UserError:
    return UserError(
        "%(path)s is damaged or from a newer Ordvis. Delete it, or build it again with "
        "`ordvis corpus build`.",
        path=path,
    )


def find(ascending: NDArray[Any], wanted: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Where each wanted value is in the sorted array, and whether it is there.

    The wanted values are cast to the array's type, since NumPy would otherwise copy the whole array.
    """
    if not len(ascending):
        return np.zeros(wanted.shape, np.intp), np.zeros(wanted.shape, np.bool_)
    places = np.minimum(np.searchsorted(ascending, wanted.astype(ascending.dtype)), len(ascending) - 1)
    return places, ascending[places] == wanted
