"""Starting real servers on loopback, and using them as a browser does. Memory is read from Linux's /proc."""

import bz2
import html
import http.client
import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from http.cookies import SimpleCookie
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self
from urllib.parse import urlencode, urlsplit

from ordvis import paths

ORDVIS = (sys.executable, "-m", "webapp")
HTMX = {"HX-Request": "true"}
_PATIENCE_SECONDS = 120


class Failed(Exception):
    """A server did not do what was asked, so there is nothing to time."""


class Refused(Failed):
    """The server said that it is overloaded, and when to ask again."""


def first_words(file: Path, count: int) -> str:
    """The start of a plain or .bz2 file, with its line breaks."""
    text: list[str] = []
    found = 0
    with (bz2.open if file.suffix == ".bz2" else open)(file, "rt", encoding="utf-8-sig") as lines:
        for line in lines:
            words = list(islice(re.finditer(r"\S+", line), count - found))
            found += len(words)
            if found == count:
                return "".join([*text, line[: words[-1].end()]])
            text.append(line)
    sys.exit(f"{file} has {found:,} words, and {count:,} are needed.")


def provide(instance: Path, name: str, mirror: Path | None) -> None:
    """Put a pair or the encoder into a scratch instance: from the user's instance, or else by download."""
    part = Path(name if name == "encoder" else f"languages/{name}")
    if (installed := paths.instance_folder() / part).exists():
        shutil.copytree(installed, instance / part)
        # What installing a pair has unpacked.
        if (cache := paths.instance_folder() / "cache").exists():
            shutil.copytree(cache, instance / "cache", dirs_exist_ok=True)
    elif not (paths.DICTIONARIES / f"{name}.tsv").exists():
        command = [*ORDVIS, "add", name, *(["--mirror", str(mirror)] if mirror else [])]
        environment = os.environ | {"ORDVIS_INSTANCE": str(instance)}
        subprocess.run(command, env=environment, stdout=sys.stderr, check=True)


def attribute(name: str, page: str) -> str:
    """The value of the first attribute of this name, or nothing."""
    found = re.search(rf'{name}="([^"]*)"', page)
    return html.unescape(found[1]) if found else ""


class HttpAnswer(NamedTuple):
    status: int
    path: str
    body: bytes
    retry_after: int = 0

    @property
    def text(self) -> str:
        return self.body.decode()


class Browser:
    """One kept-alive connection, with cookies and the CSRF token. It follows redirects."""

    def __init__(self, port: int, like: Self | None = None) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port, timeout=_PATIENCE_SECONDS)
        self._cookies: dict[str, str] = dict(like._cookies) if like else {}
        self._token: str = like._token if like else ""

    def get(self, path: str, headers: Mapping[str, str] = {}) -> HttpAnswer:
        return self._ask("GET", path, None, headers)

    def post(self, path: str, fields: Mapping[str, object] = {}) -> HttpAnswer:
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": self._token}
        return self._ask("POST", path, urlencode(fields, doseq=True).encode(), headers)

    def post_json(self, path: str, fields: Mapping[str, object]) -> HttpAnswer:
        return self._ask("POST", path, json.dumps(fields).encode(), {"Content-Type": "application/json"})

    def upload(
        self, path: str, fields: Mapping[str, object], field: str, name: str, data: bytes
    ) -> HttpAnswer:
        mark = secrets.token_hex()
        start = f"--{mark}\r\nContent-Disposition: form-data; name="
        fields = {**fields, "csrf_token": self._token}
        head = "".join(f'{start}"{key}"\r\n\r\n{value}\r\n' for key, value in fields.items())
        head += f'{start}"{field}"; filename="{name}"\r\nContent-Type: text/plain\r\n\r\n'
        body = head.encode() + data + f"\r\n--{mark}--\r\n".encode()
        return self._ask("POST", path, body, {"Content-Type": f"multipart/form-data; boundary={mark}"})

    def close(self) -> None:
        self._connection.close()

    def _ask(self, method: str, path: str, body: bytes | None, headers: Mapping[str, str]) -> HttpAnswer:
        cookies = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        is_reused = self._connection.sock is not None
        try:
            self._connection.request(method, path, body, {"Cookie": cookies, **headers})
            response = self._connection.getresponse()
            wait = int(response.headers.get("Retry-After", 0))
            answer = HttpAnswer(response.status, path, response.read(), wait)
        except (OSError, http.client.HTTPException) as error:
            self.close()
            # As a browser does, ask again if the server had closed the connection while it was idle.
            if is_reused and isinstance(error, ConnectionError):
                return self._ask(method, path, body, headers)
            raise
        for line in response.headers.get_all("Set-Cookie", []):
            self._cookies |= {name: cookie.coded_value for name, cookie in SimpleCookie(line).items()}
        if location := response.headers.get("Location"):
            return self.get(urlsplit(location)._replace(scheme="", netloc="").geturl())
        if answer.status == 503 and answer.retry_after:
            raise Refused(path)
        if answer.status >= 400:
            raise Failed(f"{method} {path} gave status {answer.status}")
        if token := re.search(rb'name="csrf-token" content="([^"]+)"', answer.body[:2_000]):
            self._token = token[1].decode()
        return answer


class Server:
    """Runs inside ``with``. It is ready, and ``start_seconds`` ends, when it has served its first page."""

    def __init__(self, command: Sequence[str], log: Path, environment: Mapping[str, str] = {}) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port: int = free.getsockname()[1]
        self.log, self.browser = log, Browser(self.port)
        self._command = [*command, "--port", str(self.port)]
        self._environment = {**os.environ, **environment, "PYTHONUNBUFFERED": "1"}
        # An installed program starts from byte code.
        self._environment.pop("PYTHONDONTWRITEBYTECODE", None)
        self._peak_kb = 0

    def __enter__(self) -> Self:
        began = time.perf_counter()
        with self.log.open("ab") as log:
            self._process = subprocess.Popen(self._command, env=self._environment, stdout=log, stderr=log)
        try:
            while not self._answers():
                if self._process.poll() is not None or time.perf_counter() - began > _PATIENCE_SECONDS:
                    raise Failed(f"The server did not start:\n{self.log.read_text()}")
                time.sleep(0.005)
        except BaseException:
            self.__exit__()
            raise
        self.start_seconds = time.perf_counter() - began
        threading.Thread(target=self._watch, daemon=True).start()
        return self

    def __exit__(self, *_error: object) -> None:
        self.browser.close()
        self._process.terminate()
        self._process.wait()

    def _answers(self) -> bool:
        with suppress(ConnectionRefusedError):
            return bool(self.browser.get("/"))
        return False

    def _watch(self) -> None:
        # A child's peak can be read only while it lives.
        while self._process.poll() is None:
            self.peak_megabytes()
            time.sleep(0.2)

    def _read(self, name: str) -> list[str]:
        """This file of /proc, for the server and each of its descendants."""
        family, contents = [str(self._process.pid)], []
        for pid in family:
            with suppress(OSError):
                contents.append(Path("/proc", pid, name).read_text())
                for children in Path("/proc", pid).glob("task/*/children"):
                    family += children.read_text().split()
        return contents

    def peak_megabytes(self) -> float:
        """The peaks of the processes that lived at one time, summed."""
        peaks = re.findall(r"VmHWM:\s*(\d+)", "".join(self._read("status")))
        self._peak_kb = max(self._peak_kb, sum(map(int, peaks)))
        return self._peak_kb * 1024 / 1e6

    def proportional_megabytes(self) -> float:
        """The memory in use now by all its processes. A page that several of them share counts once."""
        return sum(map(int, re.findall(r"\nPss:\s*(\d+)", "".join(self._read("smaps_rollup"))))) * 1024 / 1e6

    def own_peak_megabytes(self) -> float:
        return int(re.findall(r"VmHWM:\s*(\d+)", self._read("status")[0])[0]) * 1024 / 1e6

    def processor_seconds(self) -> float:
        ticks = (int(field) for stat in self._read("stat") for field in stat.split(")")[-1].split()[11:15])
        return sum(ticks) / os.sysconf("SC_CLK_TCK")

    def settle(self) -> float:
        """Wait for background work to end, and say how long it went on."""
        began = time.perf_counter()
        while (waited := time.perf_counter() - began) < _PATIENCE_SECONDS:
            before = self.processor_seconds()
            time.sleep(0.25)
            if self.processor_seconds() - before < 0.025:
                break
        return waited


def ordvis(instance: Path, *options: str) -> Server:
    command = [*ORDVIS, "serve", "--no-browser", *options]
    return Server(command, instance / "server.log", {"ORDVIS_INSTANCE": str(instance)})


def import_book(browser: Browser, text: str, pair: str) -> HttpAnswer:
    """Send the form with its language untouched, so the server also guesses that. Gives the first page."""
    fields = {"text": "", "title": "", "pair": pair, "preset": pair}
    return browser.upload("/texts", fields, "file", "book.txt", text.encode())


def page_count(page: str) -> int:
    found = re.search(r"Page \d+ of (\d+)", page)
    return int(found[1]) if found else 1


def word_paths(page: str) -> list[tuple[str, str]]:
    """Each word of a page in Ordvis, with the address that a click on it asks for."""
    base = attribute("data-word-url", page)
    words = re.findall(r'data-start="(\d+)" data-end="(\d+)"[^>]*>([^<]*)', page)
    return [(word, f"{base}?start={start}&end={end}&ranker=best") for start, end, word in words]


def synonyms_path(panel: str) -> str:
    return attribute('class="other-words" data-url', panel)
