"""Choosing one pronunciation and one example for an entry, from those that the dictionary gives."""

from collections.abc import Iterable

# Longer examples are whole quotations, which would push the translations out of the panel.
_LONGEST_EXAMPLE = 160
_LONGEST_PRONUNCIATION = 80


def first_pronunciation(written: Iterable[str]) -> str:
    """
    >>> first_pronunciation(["", "/hʊnt/", "[hʊnt]"])
    'hʊnt'
    """
    return _first((text.strip().strip("/[]\\") for text in written), _LONGEST_PRONUNCIATION)


def first_example(written: Iterable[str]) -> str:
    return _first(written, _LONGEST_EXAMPLE)


def _first(texts: Iterable[str], longest: int) -> str:
    lines = (" ".join(text.split()) for text in texts)
    return next((line for line in lines if 0 < len(line) <= longest), "")
