"""Streaming the entries of an untrusted XML dictionary."""

from collections.abc import Container, Iterator
from pathlib import Path
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from ordvis import limits
from ordvis.errors import UserError
from ordvis.lexicon.formats.streams import check_entry, check_unpacked, opened
from ordvis.util.nesting import has_entities, too_deep


class _LimitedStream:
    """A stream that limits how much is read for one entry, since the parser holds it all in memory."""

    def __init__(self, stream: IO[bytes], path: Path) -> None:
        self._stream, self._path = stream, path
        self.held = 0

    def read(self, size: int) -> bytes:
        data = self._stream.read(size)
        self.held += len(data)
        check_unpacked(self._stream.tell(), self._path)
        check_entry(self.held, self._path)
        return data


def elements(path: Path, names: Container[str], openings: Container[str] = ()) -> Iterator[Element]:
    """Yield the outermost elements that have one of these names, complete and without namespaces.

    An element named in ``openings`` is yielded at its start tag, when only its attributes can be used.
    """
    try:
        yield from _elements(path, names, openings)
    except DefusedXmlException as error:
        raise has_entities(path.name) from error
    except (ParseError, LookupError, ValueError) as error:
        raise UserError("%(name)s is not well-formed XML: %(cause)s.", name=path.name, cause=error) from error


def _elements(path: Path, names: Container[str], openings: Container[str]) -> Iterator[Element]:
    parents: list[Element] = []
    wanted: Element | None = None
    with opened(path) as stream:
        source = _LimitedStream(stream, path)
        for event, element in iterparse(source, ("start", "end")):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                parents.append(element)
                if len(parents) > limits.XML_DEPTH:
                    raise too_deep(path.name, limits.XML_DEPTH)
                if wanted is None and element.tag in names:
                    wanted = element
                elif element.tag in openings:
                    yield element
                continue
            parents.pop()
            if wanted is not None and element is wanted:
                yield wanted
                wanted = None
            if wanted is None and parents:
                parents[-1].remove(element)
                source.held = 0
