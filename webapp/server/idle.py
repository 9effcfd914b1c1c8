"""Closing idle connections, so that there is always room for a newcomer.

A browser keeps up to six connections open. At its connection limit, waitress accepts no more until one has
timed out, so the 67th browser would wait over two minutes. No setting changes that, and a higher limit is
not available everywhere, so one of the server's methods is wrapped.
benchmarks/idle_connections.py measures the wait.
"""

import sys
from contextlib import suppress

from waitress.server import BaseWSGIServer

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


def close_idle_connections(server: BaseWSGIServer) -> None:
    """Make the server close the longest idle connections while over three quarters of its limit are open.

    A browser whose idle connection was closed opens another when it needs one.
    """
    limit, is_accepting = server.adj.connection_limit, server.readable

    def make_room() -> bool:
        channels = [*server.active_channels.values()]
        if (excess := len(channels) - limit * 3 // 4) > 0:
            idle = [one for one in channels if not (one.requests or one.total_outbufs_len)]
            idle.sort(key=lambda one: one.last_activity)
            # The latest ones are spared, since they may have just been opened, or be sending a request.
            for channel in idle[: -(limit // 8)][:excess]:
                channel.will_close = True
        return bool(is_accepting())

    # Waitress's loop calls this on every turn, even while it is too full to accept a connection.
    server.readable = make_room
