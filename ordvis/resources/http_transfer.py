"""Downloading one URL, with retries that resume where the last connection broke off."""

import http.client
import ssl
import threading
import urllib.request
from collections.abc import Iterator
from http import HTTPStatus
from queue import Empty, SimpleQueue
from urllib.error import HTTPError, URLError

import tenacity
import truststore

CHUNK_BYTES = 1 << 16
NETWORK_ERRORS = (OSError, http.client.HTTPException)
_TIMEOUT_SECONDS = 30
# A transfer fails after this many attempts in a row that receive nothing. The pause between attempts doubles
# each time.
_ATTEMPTS, _FIRST_PAUSE_SECONDS = 5, 0.5
_POLL_SECONDS = 0.2


class Transfer:
    """The bytes at ``url`` from ``start`` on."""

    def __init__(self, url: str, start: int) -> None:
        self._url, self._position = url, start
        self._arrived: SimpleQueue[bytes | Exception | None] = SimpleQueue()
        self._abandoned = threading.Event()

    def __iter__(self) -> Iterator[bytes]:
        """Yields empty chunks while nothing arrives, so that the caller can stop a stalled transfer."""
        threading.Thread(target=self._run, daemon=True).start()
        try:
            while True:
                try:
                    arrival = self._arrived.get(timeout=_POLL_SECONDS)
                except Empty:
                    arrival = b""
                if arrival is None:
                    return
                if isinstance(arrival, Exception):
                    raise arrival
                yield arrival
        finally:
            self._abandoned.set()

    def _run(self) -> None:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_is_temporary),
            wait=tenacity.wait_exponential(_FIRST_PAUSE_SECONDS),
            stop=tenacity.stop_after_attempt(_ATTEMPTS),
            reraise=True,
        )
        try:
            while not retrying(self._attempt):
                pass
        except Exception as error:
            self._arrived.put(error)
        else:
            self._arrived.put(None)

    def _attempt(self) -> bool:
        """Try once, and return whether the transfer is finished.

        A connection that breaks after receiving some bytes returns False, and does not count as a failure.
        """
        before = self._position
        try:
            if not self._abandoned.is_set():
                self._receive()
        except HTTPError as error:
            error.close()
            # An earlier attempt already reached the end of the file.
            if not (before and error.code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE):
                raise
        except NETWORK_ERRORS:
            if self._position == before:
                raise
            return False
        return True

    def _receive(self) -> None:
        headers = {"Range": f"bytes={self._position}-"} if self._position else {}
        request = urllib.request.Request(self._url, headers=headers)
        # The system's certificates are used, because Python's own builds for macOS come with none.
        context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        with urllib.request.urlopen(request, timeout=_TIMEOUT_SECONDS, context=context) as response:
            # A server that does not support ranges sends the file from its beginning.
            offset = self._position if response.status == HTTPStatus.PARTIAL_CONTENT else 0
            while chunk := response.read1(CHUNK_BYTES):
                if self._abandoned.is_set():
                    return
                if new := chunk[self._position - offset :]:
                    self._arrived.put(new)
                    self._position += len(new)
                offset += len(chunk)
            if response.length:
                raise ConnectionError("the connection closed before the file was complete")


def _is_temporary(error: BaseException) -> bool:
    if isinstance(error, HTTPError):
        return error.code >= 500 or error.code in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
    if isinstance(error, URLError) and isinstance(error.reason, ssl.SSLCertVerificationError):
        return False
    return isinstance(error, NETWORK_ERRORS)
