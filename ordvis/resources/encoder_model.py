"""Installing and removing the sentence encoder, whose folder is either whole or absent."""

import json
import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from ordvis.encoder import layout
from ordvis.errors import UserError
from ordvis.resources.download import Download, fetch_all
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.util.files import checksum, move
from ordvis.util.optional import require_encoder_packages
from ordvis.util.progress import Report

MODEL = "paraphrase-multilingual-MiniLM-L12-v2"
CREDIT = "Sentence Transformers (Nils Reimers and Iryna Gurevych)"
LICENCE = "Apache-2.0"
_REVISION = "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
_ADDRESS = f"https://huggingface.co/sentence-transformers/{MODEL}/resolve/{_REVISION}"
# The small files come first, so that a wrong mirror is noticed at once.
DOWNLOADS = tuple(
    Download(name, f"{_ADDRESS}/{name}", size, f"sha256:{digest}")
    for name, size, digest in (
        ("config.json", 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
        (layout.PIECES, 5_069_051, "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"),
        (
            "model.safetensors",
            470_641_600,
            "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        ),
    )
)
INSTALLED_BYTES = 125_000_000


def download_bytes() -> int:
    return sum(download.size or 0 for download in DOWNLOADS)


def folder(instance: Path) -> Path:
    return instance / "encoder"


def stamp(instance: Path) -> int | None:
    """Changes with every installation. None when there is no encoder."""
    try:
        return (folder(instance) / layout.GRAPH).stat().st_mtime_ns
    except FileNotFoundError:
        return None


def install(instance: Path, report: Report, mirror: Path | None) -> None:
    """Download and convert the model. A failure leaves the installed one."""
    require_encoder_packages()
    # Only installing needs ONNX's graph builder, which is slow to import.
    from ordvis.encoder.convert import convert

    with scratch_folder(instance) as scratch:
        fetch_all(instance, DOWNLOADS, scratch, report, mirror)
        built = scratch / "built"
        built.mkdir()
        convert(scratch, built, lambda done, total: report("install", done, total))
        checksums = {path.name: checksum(path) for path in built.iterdir()}
        (built / layout.CHECKSUMS).write_text(json.dumps(checksums))
        for path in built.iterdir():
            with path.open("rb+") as written:
                os.fsync(written.fileno())
        with _changing(instance):
            _discard(instance, scratch)
            move(built, folder(instance))


def remove(instance: Path) -> None:
    if stamp(instance) is None:
        raise UserError("%(name)s is not installed.", name="encoder")
    with scratch_folder(instance) as scratch, _changing(instance):
        _discard(instance, scratch)


def _changing(instance: Path) -> FileLock:
    return FileLock(instance / "scratch" / "encoder.lock")


def _discard(instance: Path, scratch: Path) -> None:
    """Move the folder aside. Renaming is atomic, whereas deleting could be stopped halfway."""
    with suppress(FileNotFoundError):
        folder(instance).rename(scratch / "old")
