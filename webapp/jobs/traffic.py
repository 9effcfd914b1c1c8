"""Letting long work stand back for requests. Python runs one thread at a time, so it would slow them all."""

import threading

# So that long work ends even if requests never do.
_LONGEST_WAIT_SECONDS = 0.1


class Traffic:
    """The threads that are answering someone who expects it at once."""

    def __init__(self) -> None:
        self._urgent: set[int] = set()
        self._changed = threading.Condition()

    def enter(self) -> None:
        with self._changed:
            self._urgent.add(threading.get_ident())

    def leave(self) -> None:
        with self._changed:
            self._urgent.discard(threading.get_ident())
            if not self._urgent:
                self._changed.notify_all()

    def give_way(self) -> None:
        """Long work calls this between its steps. A request that does so is no longer waited for."""
        if not self._urgent:
            return
        self.leave()
        with self._changed:
            self._changed.wait_for(lambda: not self._urgent, _LONGEST_WAIT_SECONDS)
