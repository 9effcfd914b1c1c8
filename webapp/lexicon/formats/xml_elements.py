"""Streaming the entries of an XML dictionary that nobody has vouched for."""

from collections.abc import Container, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from webapp import limits
from webapp.errors import UserError
from webapp.lexicon.formats.streams import check_unpacked, opened


def elements(path: Path, names: Container[str], openings: Container[str] = ()) -> Iterator[Element]:
    """The outermost elements with one of these names, whole and without namespaces.

    Those named in ``openings`` come as they begin, for their attributes alone.
    """
    try:
        yield from _elements(path, names, openings)
    except DefusedXmlException as error:
        raise UserError(
            "%(name)s declares XML entities, which are unsafe to read. Replace them with their text.",
            name=path.name,
        ) from error
    except (ParseError, LookupError, ValueError) as error:
        raise UserError("%(name)s is not well-formed XML: %(cause)s.", name=path.name, cause=error) from error


def _elements(path: Path, names: Container[str], openings: Container[str]) -> Iterator[Element]:
    parents: list[Element] = []
    wanted: Element | None = None
    with opened(path) as stream:
        for event, element in iterparse(stream, ("start", "end")):
            if event == "start":
                element.tag = element.tag.rpartition("}")[2]
                parents.append(element)
                if len(parents) > limits.XML_DEPTH:
                    raise UserError(
                        "%(name)s nests XML more than %(limit)s levels deep, as no dictionary does.",
                        name=path.name,
                        limit=limits.XML_DEPTH,
                    )
                if wanted is None and element.tag in names:
                    wanted = element
                elif element.tag in openings:
                    yield element
                continue
            parents.pop()
            if wanted is not None and element is wanted:
                check_unpacked(stream.tell(), path)
                yield wanted
                wanted = None
            if wanted is None and parents:
                parents[-1].remove(element)
