"""A second server for the same app, on the local network. The app lets only the paired phone use it."""

import ipaddress
import socket
import threading
from collections.abc import Iterable
from contextlib import closing
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import waitress
from waitress import wasyncore

from ordvis.errors import UserError
from webapp import limits
from webapp.http.context import FROM_NETWORK
from webapp.http.phone import Listener
from webapp.server.idle import close_idle_connections
from webapp.server.listening import bound_socket
from webapp.server.sending import without_spinning

# An address that is reserved for examples. Choosing a route to it sends nothing.
_ELSEWHERE = ("192.0.2.1", 9)
_CONNECTIONS = 100


def network_address() -> str:
    """This computer's address on the network that its default route leads to."""
    with closing(socket.socket(socket.AF_INET, socket.SOCK_DGRAM)) as probe:
        try:
            probe.connect(_ELSEWHERE)
        except OSError:
            raise UserError(
                "This computer is not connected to a network. Connect it to the same Wi-Fi as the phone, and "
                "try again."
            ) from None
        address = str(probe.getsockname()[0])
    if ipaddress.ip_address(address).is_global:
        raise UserError(
            "This computer’s address, %(address)s, can be reached from the whole internet. To use it anyway, "
            "start Ordvis with --phone-host.",
            address=address,
        )
    return address


def listen(app: WSGIApplication, trusted_hosts: list[str], host: str | None, port: int) -> Listener:
    def marked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return app({**environ, FROM_NETWORK: True}, start_response)

    host = host or network_address()
    url = f"http://{host}:{port}/"
    channels: dict[int, Any] = {}
    server = waitress.create_server(
        marked,
        map=channels,
        sockets=[bound_socket(host, port, url)],
        # Waitress stores a whole body before the app can refuse it, and anyone on the network may send one.
        max_request_body_size=limits.PHONE_REQUEST_BYTES,
        connection_limit=_CONNECTIONS,
        threads=8,
        asyncore_use_poll=True,
    )
    server.channel_class = without_spinning(server.channel_class)
    close_idle_connections(server)
    trusted_hosts.append(host)
    is_closed = threading.Event()

    def run() -> None:
        server.run()
        is_closed.set()
        server.task_dispatcher.shutdown()

    def close() -> None:
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))
        is_closed.wait(5)

    threading.Thread(target=run, daemon=True).start()
    return Listener(url, close)
