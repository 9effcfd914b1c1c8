"""What a classroom's server decides about a connection before the app sees its request.

Waitress is subclassed for two things that WSGI cannot do. One is refusing a stranger's huge upload before it
fills the disk: a teacher may send 1,000 MB, so otherwise anyone could, on every connection. The other is
learning the address at which a pupil reached this machine, so that the class can open it by its IP address.
"""

import copy
import socket
import sqlite3
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer

from ordvis import limits as engine_limits
from webapp import limits
from webapp.http.context import may


def host_name(address: str) -> str:
    """An IP address as it is written in a URL or a Host header."""
    return f"[{address}]" if ":" in address else address


def _may(app: Flask, level: str, cookies: str) -> bool:
    with app.test_request_context(headers={"Cookie": cookies}):
        try:
            return may(level)
        except sqlite3.Error:
            return False


def classroom_channel(app: Flask) -> type[HTTPChannel]:
    class ClassroomParser(HTTPRequestParser):  # type: ignore[misc]
        """Waitress stores a whole body before calling the app, so it must know who may send a large one."""

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            # This is above the app's own limit, so that a text that is slightly too long gets the app's error
            # message.
            most = 2 * limits.REQUEST_BYTES
            may_be_large = self.chunked or self.content_length >= most
            cookies = self.headers.get("COOKIE", "")
            if may_be_large and not _may(app, "teacher", cookies):
                if _may(app, "learner", cookies):
                    most += engine_limits.DOCUMENT_BYTES
                self.adj = copy.copy(self.adj)  # type: ignore[has-type]
                self.adj.max_request_body_size = most

    class ClassroomChannel(HTTPChannel):  # type: ignore[misc]
        parser_class = ClassroomParser

        def __init__(self, server: BaseWSGIServer, sock: socket.socket, *more: Any, **named: Any) -> None:
            # The connection's local address is one of this machine's own, so it is trusted as a host name.
            # Finding it needs no DNS look-up.
            own = host_name(sock.getsockname()[0])
            if own not in app.config["TRUSTED_HOSTS"]:
                app.config["TRUSTED_HOSTS"].append(own)
            super().__init__(server, sock, *more, **named)

    return ClassroomChannel
