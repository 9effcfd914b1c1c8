"""Telling the user when the disk is too full for an upload.

Waitress keeps a request of over 512 kB in a temporary file before it calls the app, and hangs up if that
fails. On a full disk, most books would then give a lost connection and no reason. Waitress has no hook for
this, so its buffer is subclassed.
"""

import io
from contextlib import suppress
from typing import Any

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel

from ordvis.errors import translatable
from ordvis.util.disk_errors import Fault


class _LostBody(io.RawIOBase):
    def __init__(self, cause: str | None) -> None:
        self._cause = cause

    def readinto(self, _buffer: object) -> int:
        raise Fault(
            translatable(
                "The upload could not be held in the server's temporary folder (%(cause)s), so nothing was "
                "changed. If that disk is full, free some space and try again."
            ),
            cause=self._cause,
        )


class _Spool(OverflowableBuffer):  # type: ignore[misc]
    """A buffer that discards the rest of the body after a failed write.

    The rest must still be received, since a browser reads no answer until it has sent its whole request.
    """

    _lost: _LostBody | None = None

    def append(self, data: bytes) -> None:
        if self._lost is None:
            try:
                super().append(data)
            except OSError as error:
                self._lost = _LostBody(error.strerror)
                with suppress(OSError):
                    self.close()
                self.buf = None

    def getfile(self) -> Any:
        return self._lost or super().getfile()


def explaining_full_disk(channel: type[HTTPChannel]) -> type[HTTPChannel]:
    """Subclass the channel, so that reading a body that could not be stored raises a ``Fault`` in the app."""

    class SpoolingParser(channel.parser_class):  # type: ignore[misc, name-defined]
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is not None:
                self.body_rcv.buf = _Spool(self.adj.inbuf_overflow)

    return type("SpoolingChannel", (channel,), {"parser_class": SpoolingParser})
