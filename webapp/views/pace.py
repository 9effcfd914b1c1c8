"""The limit on the rate of requests, which keeps a runaway script from starving everyone else."""

import math

from flask import current_app, request
from werkzeug.exceptions import SecurityError, TooManyRequests

from webapp.views.shared import account, is_classroom


class TooFast(TooManyRequests):
    """Told apart from too many wrong passwords, which has the same status."""


def check_pace() -> None:
    # A request for a wrong host is refused anyway, and no page can be built for it.
    if request.endpoint in ("static", "api.health") or isinstance(request.routing_exception, SecurityError):
        return
    if wait := current_app.extensions["pace"].take(_sender()):
        raise TooFast(retry_after=math.ceil(wait))


def _sender() -> str:
    """A class may share one address, so an address counts only the requests made before a login."""
    if not is_classroom():
        return "local"
    return f"person {found.id}" if (found := account()) else f"address {request.remote_addr}"
