"""How long work says where it is."""

from collections.abc import Callable

# Called with the step's name, how much of it is done, and its total where that is known.
Report = Callable[[str, int, int | None], None]
