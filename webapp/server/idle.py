"""Closing idle connections, so that there is always room for a newcomer.

A browser keeps up to six connections open. At its connection limit, waitress accepts no more until one has
timed out, so the 67th browser would wait over two minutes. No setting changes that, and a higher limit is
not available everywhere, so the channel is subclassed. benchmarks/idle_connections.py measures the wait.
"""

import sys
from contextlib import suppress
from typing import Any

from waitress.channel import HTTPChannel

# On Windows, Python can watch 512 sockets at most. Everywhere, each open one slows waitress's loop.
_MOST_CONNECTIONS = 400
_WANTED_FILES = 4096


def connection_limit() -> int:
    """The most connections to accept.

    Half of the file limit is left for databases, dictionaries and uploads.
    """
    return min(_MOST_CONNECTIONS, _raise_file_limit() // 2)


def _raise_file_limit() -> int:
    """Raise the soft limit on open files towards ``_WANTED_FILES``, and return it, capped at that number.

    macOS starts a program with a soft limit of only 256.
    """
    if sys.platform == "win32":
        return _WANTED_FILES
    import resource

    def capped(limit: int) -> int:
        return _WANTED_FILES if limit == resource.RLIM_INFINITY else min(limit, _WANTED_FILES)

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if capped(soft) < capped(hard):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (capped(hard), hard))
    return capped(resource.getrlimit(resource.RLIMIT_NOFILE)[0])


def closing_idle(channel: type[HTTPChannel]) -> type[HTTPChannel]:
    """Once three quarters of the allowed connections are idle, each new one closes the longest idle.

    A browser whose idle connection was closed opens another when it needs one.
    """

    class IdleClosingChannel(channel):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **named: Any) -> None:
            super().__init__(*arguments, **named)
            idle = [
                other
                for other in list(self.server.active_channels.values())
                if not (other.requests or other.total_outbufs_len or other.will_close)
            ]
            if len(idle) > self.adj.connection_limit * 3 // 4:
                min(idle, key=lambda other: other.last_activity).will_close = True

    return IdleClosingChannel
