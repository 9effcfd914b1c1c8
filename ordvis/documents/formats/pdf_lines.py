"""The lines of a PDF page, each with its height on the page and its size of type."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from itertools import count
from typing import Any

from pypdf import PageObject, mult
from pypdf.generic import ArrayObject, FloatObject

from ordvis.documents.formats.parts import is_footnote_mark
from ordvis.documents.formats.printed import Line, clean

# In thousandths of the font size. A gap this wide is more than kerning, and may be a space in tightly set
# text.
_NARROWEST_SPACE = 110
# pypdf takes a gap this wide for a space in any font.
_WIDE_SPACE = 1000
# A string printed again within this share of the font size is an overprint. Two narrow letters side by side
# are twice as far apart.
_OVERPRINT_SHIFT = 0.1
# A string is compared with this many of its most recent positions.
_PLACES_KEPT = 16
_SUPERSCRIPT_SIZE = 0.85
_SHOW = (b"Tj", b"TJ")
_MOVE = (b"BT", b"Td", b"TD", b"Tm", b"T*")

_Matrix = list[float]


def page_lines(page: PageObject) -> list[Line]:
    lines, covered = _extract(page, set())
    # An overprinted string is only detected after it has been extracted, so the page is read again without
    # it.
    return _extract(page, covered)[0] if covered else lines


def _extract(page: PageObject, left_out: set[int]) -> tuple[list[Line], set[int]]:
    """Return the page's lines, and the numbers of the operations whose string is overprinted.

    The strings of the operations in ``left_out`` are skipped.
    """
    numbers, overprinting, lines = count(), _Overprinting(), _Lines()

    def visit(operator: bytes, operands: list[Any], on_page: _Matrix, in_text: _Matrix) -> None:
        number = next(numbers)
        overprinting.note(number, operator, operands, on_page, in_text)
        if number in left_out:
            operands[0] = b"" if operator == b"Tj" else ArrayObject()
        elif operator == b"TJ" and operands and isinstance(operands[0], list):
            operands[0] = ArrayObject(_with_plain_spaces(operands[0]))

    page.extract_text(visitor_operand_before=visit, visitor_text=lines.add)
    return lines.finished(), overprinting.covered


def _with_plain_spaces(strings_and_gaps: list[Any]) -> Iterator[Any]:
    """Write each narrow space as a wide one and a step back, so that pypdf sees it and nothing moves.

    pypdf's own ``space_width`` would also split words whose letters are placed one by one.
    """
    for item in strings_and_gaps:
        # In a TJ array, a gap is written as a negative number.
        if isinstance(item, int | float) and _NARROWEST_SPACE <= -item < _WIDE_SPACE:
            yield from (FloatObject(-_WIDE_SPACE), FloatObject(_WIDE_SPACE + item))
        else:
            yield item


class _Overprinting:
    """Finds the strings that are printed again in nearly the same place, to look bold or cast a shadow."""

    def __init__(self) -> None:
        # The numbers of the operations whose string is covered by a later one.
        self.covered: set[int] = set()
        self._places: dict[str, deque[tuple[int, _Matrix]]] = defaultdict(lambda: deque(maxlen=_PLACES_KEPT))
        self._font_size = 0.0
        # pypdf knows where a string begins only if a move came before it.
        self._has_moved = False

    def note(
        self, number: int, operator: bytes, operands: list[Any], on_page: _Matrix, in_text: _Matrix
    ) -> None:
        if operator in _MOVE:
            self._has_moved = True
        elif operator == b"Tf" and operands and isinstance(operands[-1], int | float):
            self._font_size = abs(operands[-1])
        elif operator == b"Do":
            # An embedded form has its own coordinates, so earlier positions cannot be compared with its text.
            self._places.clear()
        elif operator in _SHOW and operands and self._has_moved:
            self._has_moved = False
            matrix = mult(in_text, on_page)
            shift = _OVERPRINT_SHIFT * self._font_size * math.hypot(*matrix[:2])
            places = self._places[repr(operands[0])]
            self.covered.update(other for other, place in places if math.dist(place, matrix[4:]) < shift)
            places.append((number, matrix[4:]))


class _Lines:
    """Gathers into lines the pieces of text that pypdf reports."""

    def __init__(self) -> None:
        self._lines: list[list[Line]] = [[]]

    def add(self, text: str, on_page: _Matrix, in_text: _Matrix, _font: object, font_size: float) -> None:
        matrix = mult(in_text, on_page)
        size = round(abs(font_size) * math.hypot(*matrix[2:4]), 1)
        # A faulty character map in a font can give NUL characters and lone surrogates, which cannot be
        # stored.
        text = text.replace("\0", "").encode("utf-8", "ignore").decode()
        for number, part in enumerate(text.split("\n")):
            if number:
                self._lines.append([])
            if part:
                self._lines[-1].append(Line(part, matrix[5], size))

    def finished(self) -> list[Line]:
        return [_joined(pieces) for pieces in self._lines if any(piece.text.strip() for piece in pieces)]


def _joined(pieces: list[Line]) -> Line:
    """Join the pieces of a line, without footnote marks.

    It gets the size and height of most of its letters.
    """
    sizes: Counter[float] = Counter()
    for piece in pieces:
        sizes[piece.size] += len(piece.text.strip())
    [(size, _)] = sizes.most_common(1)
    height = next(piece.height for piece in pieces if piece.size == size and piece.text.strip())
    texts = [""]
    for piece in pieces:
        is_raised = piece.size < _SUPERSCRIPT_SIZE * size and piece.height > height
        if is_raised and is_footnote_mark(piece.text.strip(), texts[-1]):
            texts.append(piece.text[len(piece.text.rstrip()) :])
        else:
            texts.append(piece.text)
    return Line(clean("".join(texts)), height, size)
