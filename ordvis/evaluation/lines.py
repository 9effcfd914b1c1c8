"""The text and the lines of a data file."""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path

from ordvis.errors import UserError
from ordvis.spreadsheets.tables import located
from ordvis.util.files import decode
from ordvis.util.nesting import parse_json


def text_of(path: Path) -> str:
    """The file's text, with every line end turned into a line feed."""
    return decode(path.read_bytes(), path.name).replace("\r\n", "\n").replace("\r", "\n")


def lines_of(path: Path) -> list[str]:
    """The file's lines, without blank ones at the end.

    ``splitlines`` is avoided, because it also breaks at characters that can occur inside sentences.
    """
    lines = text_of(path).split("\n")
    while lines and not lines[-1].strip():
        lines.pop()
    return lines


def json_records(text: str, name: str) -> Iterator[tuple[int, Mapping[str, object]]]:
    for at, line in enumerate(io.StringIO(text, newline=""), 1):
        if line.strip():
            with located(name, at):
                try:
                    fields = parse_json(line)
                except ValueError:
                    fields = None
                if not isinstance(fields, dict):
                    raise UserError("Expected one whole JSON object on each line.")
            yield at, fields
