"""Refusing requests that have waited too long, so that an overloaded server catches up and never hangs.

Only requests that change nothing are refused, since the browser can simply send them again.
"""

from wsgiref.types import WSGIEnvironment

from flask import request
from werkzeug.exceptions import ServiceUnavailable

from webapp import limits

# The key in a request's WSGI environment for the seconds that it waited for a thread.
WAITED = "ordvis.waited"
# The key for whether so many requests are waiting that the server could run out of connections. Later ones
# would then wait outside it, where no one times them, so it refuses sooner.
IS_CROWDED = "ordvis.is_crowded"
_READING_POSTS = ("api.rank_word", "api.look_up")
_NEVER_REFUSED = ("static", "api.health")


class Overloaded(ServiceUnavailable):
    """A class of its own distinguishes overload from a full disk, which has the same status."""


def only_reads() -> bool:
    return request.method == "GET" or request.endpoint in _READING_POSTS


def is_late(environ: WSGIEnvironment) -> bool:
    allowed = limits.CROWDED_WAITING_SECONDS if environ.get(IS_CROWDED) else limits.WAITING_SECONDS
    return bool(environ.get(WAITED, 0) > allowed)


def refuse_if_overloaded() -> None:
    if is_late(request.environ) and only_reads() and request.endpoint not in (None, *_NEVER_REFUSED):
        raise Overloaded(retry_after=limits.WAITING_SECONDS)
