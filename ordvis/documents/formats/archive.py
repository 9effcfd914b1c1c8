"""Reading the zip archive of an EPUB, DOCX or zipped FB2 file, with a limit on the unpacked size."""

import copy
import io
import re
import sys
import unicodedata
import zipfile
from xml.etree.ElementTree import Element

from ordvis import limits
from ordvis.documents.formats.parts import broken, check_tags, locked_by_password, parse_xml, unpacks_too_far
from ordvis.util.files import ZIP_DAMAGE

_ENCRYPTED = 0x1
_UTF8_NAME = 0x800


class Archive:
    def __init__(self, data: bytes, name: str, kind: str) -> None:
        self._name, self._kind = name, kind
        self._left = limits.DOCUMENT_UNPACKED_BYTES
        self._tags = 0
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except ZIP_DAMAGE as error:
            raise broken(name, kind) from error
        self._members = {_key(_path(member)): member for member in self._zip.infolist()}

    def __contains__(self, path: str) -> bool:
        return _key(path) in self._members

    def find(self, pattern: str) -> list[str]:
        """The paths that match, in lower case."""
        return sorted(filter(re.compile(pattern, re.IGNORECASE).fullmatch, self._members))

    def read(self, path: str) -> bytes:
        if path not in self:
            raise broken(self._name, self._kind)
        return self._unpack(self._members[_key(path)])

    def read_markup(self, path: str) -> bytes:
        markup = self.read(path)
        self._tags += markup.count(b"<")
        check_tags(self._tags, limits.DOCUMENT_TAGS, self._name)
        return markup

    def read_xml(self, path: str) -> Element:
        return parse_xml(self.read_markup(path).lstrip(), self._name, self._kind)

    def _unpack(self, member: zipfile.ZipInfo) -> bytes:
        if member.flag_bits & _ENCRYPTED:
            raise locked_by_password(self._name)
        if member.file_size > self._left:
            raise unpacks_too_far(self._name)
        # EPUB and DOCX allow no other compression, and zipfile cannot unpack the other methods in small
        # pieces.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise broken(self._name, self._kind)
        # The declared size may be false, and zipfile would stop reading at it. It is therefore ignored, and
        # the bytes that really come out are counted.
        unsized = copy.copy(member)
        unsized.file_size = sys.maxsize
        try:
            with self._zip.open(unsized) as file:
                data = file.read(self._left + 1)
        except ZIP_DAMAGE as error:
            raise broken(self._name, self._kind) from error
        self._left -= len(data)
        if self._left < 0:
            raise unpacks_too_far(self._name)
        return data


def _path(member: zipfile.ZipInfo) -> str:
    """The member's name, read as UTF-8.

    These formats require that, even if the zip flag for it is missing.
    """
    if member.flag_bits & _UTF8_NAME:
        return member.filename
    return member.filename.encode("cp437", "replace").decode("utf-8", "replace")


def _key(path: str) -> str:
    """The path as a lookup key.

    Links in books made on Windows or macOS may differ in case or normalisation.
    """
    return unicodedata.normalize("NFC", path).casefold()
