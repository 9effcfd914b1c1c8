"""Progress reports from long-running work."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

# Called with the step's name, how much of it is done, and its total where that is known.
Report = Callable[[str, int, int | None], None]
_Thing = TypeVar("_Thing")
_REPORT_EVERY = 500


class Tally:
    """Reports a step whose total is not known, by counting what passes through it."""

    def __init__(self, report: Report, step: str) -> None:
        self._report, self._step, self._done = report, step, 0
        report(step, 0, None)

    def counting(self, things: Iterable[_Thing], kind: type = object) -> Iterator[_Thing]:
        """Yield every item, and count those that are instances of ``kind``."""
        for thing in things:
            if isinstance(thing, kind):
                if self._done % _REPORT_EVERY == 0:
                    self._report(self._step, self._done, None)
                self._done += 1
            yield thing
