"""Keeps waitress's main loop from spinning while one of its threads sends an answer.

The loop sees unsent bytes, cannot take the lock on them, and polls again at once. That starves the sending
thread: with four clients at a time, the server answered a twentieth as many requests. No setting of waitress
prevents it, so the channel is subclassed.
"""

from typing import Any

from waitress.channel import HTTPChannel


def without_spinning(channel: type[HTTPChannel]) -> type[HTTPChannel]:
    class SendingChannel(channel):  # type: ignore[misc]
        _is_sending = False

        def write_soon(self, data: Any) -> Any:
            self._is_sending = True
            try:
                return super().write_soon(data)
            finally:
                self._is_sending = False
                if self.total_outbufs_len:
                    self.server.pull_trigger()

        def writable(self) -> bool:
            # The loop asks this of every connection on every turn, so the usual case comes first.
            if not self._is_sending:
                return bool(HTTPChannel.writable(self))
            # At or above the high watermark, the sending thread is waiting for the loop to empty the buffer.
            return bool(self.total_outbufs_len >= self.adj.outbuf_high_watermark)

    return SendingChannel
