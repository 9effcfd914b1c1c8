"""Decoding text files, and writing files atomically."""

import glob
import html
import lzma
import os
import re
import secrets
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import chardet

from ordvis.errors import UserError

# Every exception that zipfile raises for a damaged or encrypted file.
ZIP_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)

# The encodings that a form offers, each with the name to show. `decode` takes any that Python knows.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    **{f"cp{number}": f"Windows-{number}" for number in (874, *range(1250, 1259))},
    **{f"iso8859-{part}": f"ISO-8859-{part}" for part in (2, 5, 7, 15)},
    "koi8-r": "KOI8-R",
    "koi8-u": "KOI8-U",
    "mac-roman": "Mac Roman",
    "gb18030": "GBK, GB18030",
    "cp950": "Big5",
    "cp932": "Shift JIS",
    "euc-jp": "EUC-JP",
    "cp949": "EUC-KR",
}
# These are excluded from detection. Nobody saves files in them, and ordinary text with ~{ or + in it can be
# mistaken for them.
_LIKE_ASCII = ("hz", "utf-7")


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of a file. ``encoding`` is the one that the user chose or that came with the file.

    Without one, chardet follows a byte order mark or a declaration in HTML or XML, or else detects it.
    """
    found = (
        encoding
        or chardet.detect(
            data, max_bytes=len(data) or 1, prefer_superset=True, exclude_encodings=_LIKE_ASCII
        )["encoding"]
    )
    if found is None:
        raise UserError("%(name)s is not text in any known encoding. Save it as UTF-8.", name=name)
    try:
        text = data.decode(found).removeprefix("\ufeff")
        # Some encodings can give lone surrogates, which cannot be stored. Encoding the text raises an error
        # for those.
        text.encode()
    except UnicodeError:
        raise _not_text(name, found) from None
    except (LookupError, ValueError):
        raise UserError(
            "No encoding is called %(encoding)s. Use a name such as utf-8 or windows-1252.",
            encoding=found[:40],
        ) from None
    if "\0" in text:
        raise _not_text(name, found)
    return text


def _not_text(name: str, encoding: str) -> UserError:
    return UserError(
        "%(name)s is not text in %(encoding)s. Choose its encoding, or save it as UTF-8.",
        name=name,
        encoding=encoding,
    )


def unescape(markup: str) -> str:
    """Like ``html.unescape``, but without failing on a character reference with thousands of digits."""
    return html.unescape(re.sub(r"&#\d{100,};?", "\ufffd", markup)) if "&" in markup else markup


@contextmanager
def replacing(path: Path, private: bool = False) -> Iterator[Path]:
    """Yield a scratch path that becomes ``path`` once the block has succeeded."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        scratch.touch(0o600 if private else 0o666)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        move(scratch, path)
    except OSError as error:
        # A failed write names no file, and the scratch file's name would mean nothing to the user.
        if error.errno and error.filename in (None, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            scratch.unlink()


def delete_parts_of(path: Path) -> None:
    """Delete the scratch files that ``replacing`` left for this path when its process was killed."""
    for left in path.parent.glob(f".{glob.escape(path.name)}.{'[0-9a-f]' * 8}.part*"):
        left.unlink()


def move(finished: Path, path: Path) -> None:
    """Rename a file that is already synced, and sync its folder so that the new name survives a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    finished.replace(path)
    # Windows and some network disks cannot sync a folder.
    with suppress(OSError):
        for folder in path.absolute().parents[:2]:
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def checksum(path: Path, start: int = 0) -> int:
    """The CRC-32 of the file from this byte on. It finds damage, at about a millisecond a megabyte."""
    total = 0
    with path.open("rb") as file:
        file.seek(start)
        while block := file.read(1 << 20):
            total = zlib.crc32(block, total)
    return total
