"""Who may use which route."""

from collections.abc import Callable
from typing import Literal, TypeVar

# The levels are in rising order, and each may do all that the earlier ones may. Without a classroom, the only
# user is a teacher.
Level = Literal["anyone", "learner", "annotator", "teacher"]
_View = TypeVar("_View", bound=Callable[..., object])


def allow(level: Level) -> Callable[[_View], _View]:
    """Set the level that a route needs.

    Put this directly below the route's decorator. A route without it is refused to everyone.
    """

    def mark(view: _View) -> _View:
        view.allowed = level  # type: ignore[attr-defined]
        return view

    return mark
