"""Telling the app how long a request waited for a free thread, so that it can refuse work when overloaded.

Waitress's queue has no limit and no hook, so its task is subclassed.
"""

import time
from typing import Any

from waitress.channel import HTTPChannel

from webapp.http.overload import IS_CROWDED, WAITED


def timing_the_wait(channel: type[HTTPChannel]) -> type[HTTPChannel]:
    class TimedTask(channel.task_class):  # type: ignore[misc, name-defined]
        def get_environment(self) -> Any:
            environ = super().get_environment()
            # The connection was last active when the request's last byte arrived.
            environ.setdefault(WAITED, time.time() - self.channel.last_activity)
            server = self.channel.server
            environ.setdefault(
                IS_CROWDED, len(server.task_dispatcher.queue) > server.adj.connection_limit // 4
            )
            return environ

    return type("TimedChannel", (channel,), {"task_class": TimedTask})
