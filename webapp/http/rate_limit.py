"""The limit on the rate of requests, which keeps a runaway script from starving everyone else."""

from flask import Flask, current_app, g, request
from werkzeug.exceptions import SecurityError, TooManyRequests

from webapp import limits
from webapp.accounts.rate_limit import RateLimit
from webapp.http.context import account, is_classroom, may


class TooFast(TooManyRequests):
    """A class of its own distinguishes this from too many wrong passwords, which has the same status."""


def init_app(app: Flask) -> None:
    app.extensions["rate_limit"] = RateLimit(limits.REQUESTS_PER_SECOND, limits.REQUEST_BURST)
    app.before_request(_enter)
    app.teardown_request(_leave)


def _enter() -> None:
    # A request for a wrong host is refused anyway, and no page can be built for it.
    if request.endpoint in ("static", "api.health") or isinstance(request.routing_exception, SecurityError):
        return
    sender = _sender()
    if wait := current_app.extensions["rate_limit"].enter(sender):
        raise TooFast(retry_after=wait)
    g.sender = sender


def _leave(_error: BaseException | None) -> None:
    if sender := g.pop("sender", None):
        current_app.extensions["rate_limit"].leave(sender)


def _sender() -> str:
    """The key that a request is counted under.

    A class may share one address, so the address is used only for requests made without a login.
    """
    if not is_classroom():
        return "local" if may("learner") else f"address {request.remote_addr}"
    return f"person {found.id}" if (found := account()) else f"address {request.remote_addr}"
