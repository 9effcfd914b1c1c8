"""Fetching the page or file at an address that the user gave."""

import http.client
import ipaddress
import re
import socket
import ssl
import threading
import urllib.request
import zlib
from contextlib import suppress
from typing import Any, NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import quote, unquote, urlsplit, urlunsplit

import truststore

from ordvis import limits
from ordvis.errors import UserError

_ADDRESS = re.compile(r"https?://\S+", re.IGNORECASE)
_HEADERS = {"User-Agent": "Mozilla/5.0 (compatible; Ordvis)", "Accept": "text/html, */*;q=0.8"}
_SUFFIXES = {
    "text/html": ".html",
    "application/xhtml+xml": ".html",
    "application/pdf": ".pdf",
    "application/epub+zip": ".epub",
    "application/x-subrip": ".srt",
    "text/vtt": ".vtt",
    "text/markdown": ".md",
}
# An IPv6 address in these networks is routed to the IPv4 address in its last four bytes.
_CARRYING_IPV4 = [ipaddress.ip_network(prefix) for prefix in ("::ffff:0:0/96", "64:ff9b::/96", "::/96")]


class Fetched(NamedTuple):
    data: bytes
    # A file name whose suffix matches the content type that the server declared.
    name: str
    encoding: str | None


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text.strip()))


def is_public(address: str) -> bool:
    """
    >>> [is_public(address) for address in ("1.1.1.1", "10.0.0.1", "::ffff:127.0.0.1", "64:ff9b::a00:1")]
    [True, False, False, False]
    """
    found = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(found, ipaddress.IPv6Address):
        is_carrier = any(found in network for network in _CARRYING_IPV4)
        found = ipaddress.IPv4Address(found.packed[-4:]) if is_carrier else found.sixtofour or found
    return found.is_global and not (found.is_multicast or getattr(found, "is_site_local", False))


class _Connections(urllib.request.HTTPHandler, urllib.request.HTTPSHandler):
    """Opens every connection of one fetch, so that each is checked and all can be cut off."""

    def __init__(self, public_only: bool) -> None:
        super().__init__()
        self._public_only = public_only
        self._sockets: list[socket.socket] = []
        self.is_cut_off = False

    def http_open(self, req: urllib.request.Request) -> http.client.HTTPResponse:
        return self._open(http.client.HTTPConnection, req)

    def https_open(self, req: urllib.request.Request) -> http.client.HTTPResponse:
        return self._open(
            http.client.HTTPSConnection, req, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        )

    def _open(self, kind: Any, request: urllib.request.Request, **more: Any) -> http.client.HTTPResponse:
        def connection(*arguments: Any, **named: Any) -> Any:
            made = kind(*arguments, **named)
            made._create_connection = self._connect
            return made

        return self.do_open(connection, request, **more)

    def _connect(self, place: tuple[str, int], *_: object) -> socket.socket:
        """Resolve the host, check its addresses, and connect to one of them.

        The name is resolved only once, so DNS cannot give another address between the check and the
        connection.
        """
        host, port = place
        addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
        if self._public_only and not all(map(is_public, addresses)):
            raise UserError(
                "%(host)s is not a public address, so this server does not fetch from it. Save the page as a "
                "file, and add that file.",
                host=host,
            )
        problem: OSError = TimeoutError()
        for address in addresses:
            if self.is_cut_off:
                break
            try:
                opened = socket.create_connection((address, port), limits.FETCH_SECONDS / 3)
            except OSError as error:
                problem = error
                continue
            opened.settimeout(limits.FETCH_SECONDS)
            # TLS detaches the socket that it wraps, so a duplicate is kept for cut_off to shut down.
            self._sockets.append(opened.dup())
            if self.is_cut_off:
                self.cut_off()
            return opened
        raise problem

    def cut_off(self) -> None:
        self.is_cut_off = True
        for opened in self._sockets:
            with suppress(OSError):
                opened.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        for opened in self._sockets:
            opened.close()


class _Redirects(urllib.request.HTTPRedirectHandler):
    def __init__(self) -> None:
        self._left = limits.REDIRECTS

    def redirect_request(self, *arguments: Any) -> urllib.request.Request | None:
        request, response, code, message, headers, address = arguments
        # urllib would read the body of the redirect, which could be endless.
        response.close()
        self._left -= 1
        if self._left < 0:
            raise UserError(
                "The address redirects more than %(most)s times. Open it in your browser, save the page, and "
                "add that file.",
                most=limits.REDIRECTS,
            )
        return super().redirect_request(request, response, code, message, headers, _in_ascii(address))


def _in_ascii(address: str) -> str:
    try:
        parts = urlsplit(address.strip())
        host = (parts.hostname or "").encode("idna").decode()
        port = f":{parts.port}" if parts.port else ""
    except ValueError:
        host = ""
    if not (host and is_address(address) and len(address) <= limits.ADDRESS_CHARACTERS):
        raise UserError("“%(address)s” is not an http or https address.", address=address[:80])
    if "@" in parts.netloc:
        raise UserError(
            "Ordvis does not fetch an address that contains a user name or password. Save the page as a "
            "file, and add that file."
        )
    path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
    return urlunsplit((parts.scheme, (f"[{host}]" if ":" in host else host) + port, path, query, ""))


def fetch(address: str, public_only: bool = False) -> Fetched:
    """Download the page or file at an address.

    With ``public_only``, private addresses are refused. No proxy is used then, since a proxy would connect to
    addresses that have not been checked.
    """
    request = urllib.request.Request(_in_ascii(address), headers=_HEADERS)
    connections = _Connections(public_only)
    proxies = urllib.request.ProxyHandler({} if public_only else None)
    # Some sites redirect endlessly unless their cookie is sent back. Cookies are kept only for this fetch.
    opener = urllib.request.build_opener(
        connections, _Redirects(), proxies, urllib.request.HTTPCookieProcessor()
    )
    deadline = threading.Timer(limits.FETCH_SECONDS, connections.cut_off)
    deadline.start()
    try:
        with opener.open(request) as response:
            fetched = Fetched(_body(response), _name(response), response.headers.get_content_charset())
        if connections.is_cut_off:
            raise TimeoutError
    except (OSError, http.client.HTTPException, zlib.error, ValueError) as error:
        raise _explained(error, request.host, connections.is_cut_off) from error
    finally:
        deadline.cancel()
        connections.close()
    return fetched


def _body(response: http.client.HTTPResponse) -> bytes:
    most = limits.DOCUMENT_BYTES
    if (response.length or 0) <= most:
        data = response.read(most + 1)
        if response.length:
            raise ConnectionError("the connection closed before the file was complete")
        # A few servers compress without being asked to.
        if len(data) <= most and response.headers.get("Content-Encoding", "").lower() == "gzip":
            data = zlib.decompressobj(zlib.MAX_WBITS | 16).decompress(data, most + 1)
        if len(data) <= most:
            return data
    raise UserError(
        "The page or file at this address is larger than the limit of %(most)s MB. Copy its text and paste "
        "that instead.",
        most=most // 1_000_000,
    )


def _name(response: http.client.HTTPResponse) -> str:
    parts = urlsplit(response.url)
    name = (
        response.headers.get_filename() or unquote(parts.path).rstrip("/").rpartition("/")[2] or parts.netloc
    )
    suffix = _SUFFIXES.get(response.headers.get_content_type(), "")
    return name[-limits.TITLE_CHARACTERS :].removesuffix(suffix) + suffix


def _explained(error: Exception, host: str, is_late: bool) -> UserError:
    if is_late:
        return UserError(
            "%(host)s did not answer within %(seconds)s seconds. Try again later.",
            host=host,
            seconds=limits.FETCH_SECONDS,
        )
    if isinstance(error, HTTPError):
        error.close()
        return UserError(
            "%(host)s answered with error %(status)s. If the page opens in your browser, save it there and "
            "add the file, or use the browser extension.",
            host=host,
            status=str(error.code),
        )
    cause = error.reason if isinstance(error, URLError) else error
    return UserError("%(host)s could not be read: %(cause)s", host=host, cause=str(cause)[:200])
