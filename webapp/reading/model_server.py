"""Asking a server that the user has set up to translate or explain a sentence."""

import http.client
import json
import ssl
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import truststore

from ordvis.documents.address import is_address
from ordvis.errors import UserError
from ordvis.resources.codes import language_name
from ordvis.util.files import replacing
from webapp import limits
from webapp.reading.saved_words import Occurrence

OPENAI, LIBRETRANSLATE = "openai", "libretranslate"
_LONGEST_LINE = 100_000
# An answer of this many tokens is longer than the panel.
_MOST_TOKENS = 1_000
_REQUESTS = {
    "translate": "Translate this {source} sentence into {target}. Answer with the translation alone.",
    "explain": "A learner is reading this {source} sentence. In {target}, and in at most four plain "
    "sentences, explain what “{word}” means here and how the sentence is built.",
}


@dataclass(frozen=True)
class ModelServer:
    protocol: str
    url: str
    model: str = ""
    key: str = ""

    def __post_init__(self) -> None:
        if self.protocol not in (OPENAI, LIBRETRANSLATE):
            raise UserError("Choose the kind of server.")
        if not (is_address(self.url) and self.url.isascii() and self.host):
            raise UserError("“%(address)s” is not an http or https address.", address=self.url[:80])
        if not (self.key.isascii() and self.key.isprintable()):
            raise UserError("A key can have only Latin letters, digits and punctuation.")

    @property
    def host(self) -> str:
        with suppress(ValueError):
            parts = urlsplit(self.url)
            if parts.hostname and parts.port != 0 and "@" not in parts.netloc:
                return parts.netloc
        return ""

    @property
    def tasks(self) -> tuple[str, ...]:
        return tuple(_REQUESTS) if self.protocol == OPENAI else ("translate",)


def _file(instance: Path) -> Path:
    return instance / "model-server.json"


def load_model_server(instance: Path) -> ModelServer | None:
    """A damaged file counts as none, so nothing is sent anywhere until it is set up again."""
    try:
        return ModelServer(**json.loads(_file(instance).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError, AttributeError, UserError):
        return None


def save_model_server(instance: Path, server: ModelServer | None) -> None:
    if server is None:
        _file(instance).unlink(missing_ok=True)
        return
    with replacing(_file(instance), private=True) as scratch:
        scratch.write_text(json.dumps(asdict(server)))


def answer(server: ModelServer, task: str, word: Occurrence) -> Iterator[str]:
    """The answer in pieces, as they arrive."""
    parts = urlsplit(server.url)
    context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT) if parts.scheme == "https" else None
    seconds = limits.MODEL_SILENCE_SECONDS
    # urllib is not used, because it would follow a redirect or use a proxy, and so send the sentence
    # somewhere else.
    connection = (
        http.client.HTTPSConnection(server.host, timeout=seconds, context=context)
        if context
        else http.client.HTTPConnection(server.host, timeout=seconds)
    )
    try:
        with closing(connection):
            if server.protocol == OPENAI:
                yield from _chat(connection, server, task, word)
            else:
                yield _translation(connection, server, word)
    except TimeoutError:
        raise UserError(
            "%(host)s did not answer within %(seconds)s seconds. Try again later.",
            host=server.host,
            seconds=seconds,
        ) from None
    except (OSError, http.client.HTTPException) as error:
        raise UserError(
            "%(host)s could not be read: %(cause)s", host=server.host, cause=str(error)[:200]
        ) from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UserError(
            "%(host)s sent an answer that Ordvis does not understand. Check “Address” and “Kind of server” "
            "on the Connections page.",
            host=server.host,
        ) from error


def _post(
    connection: http.client.HTTPConnection, server: ModelServer, path: str, fields: dict[str, Any]
) -> http.client.HTTPResponse:
    """The user may have given the server's address with or without a part of ``path``."""
    base = urlsplit(server.url).path.rstrip("/").removesuffix(path).removesuffix("/v1")
    has_bearer = server.key and server.protocol == OPENAI
    headers = {"Content-Type": "application/json"} | (
        {"Authorization": f"Bearer {server.key}"} if has_bearer else {}
    )
    connection.request("POST", base + path, json.dumps(fields).encode(), headers)
    response = connection.getresponse()
    if response.status != http.client.OK:
        cause = f"{response.status} {response.reason}"
        with suppress(ValueError, LookupError, TypeError):
            cause = json.loads(response.read(_LONGEST_LINE))["error"]
        raise _refusal(server, cause)
    return response


def _refusal(server: ModelServer, cause: object) -> UserError:
    """LibreTranslate's error is a string, and the others' is an object with a message."""
    message = cause.get("message", cause) if isinstance(cause, dict) else cause
    return UserError("%(host)s answered: %(cause)s", host=server.host, cause=str(message)[:300])


def _translation(connection: http.client.HTTPConnection, server: ModelServer, word: Occurrence) -> str:
    fields = {"q": word.sentence, "source": word.source, "target": word.target, "format": "text"}
    response = _post(
        connection, server, "/translate", fields | ({"api_key": server.key} if server.key else {})
    )
    return str(json.loads(response.read(_LONGEST_LINE))["translatedText"])


def _chat(
    connection: http.client.HTTPConnection, server: ModelServer, task: str, word: Occurrence
) -> Iterator[str]:
    names = {"source": language_name(word.source), "target": language_name(word.target)}
    asked = _REQUESTS[task].format(**names, word=word.sentence[word.start : word.end])
    fields = {
        "model": server.model,
        "messages": [{"role": "user", "content": f"{asked}\n\n{word.sentence}"}],
        "stream": True,
        "temperature": 0,
        "max_tokens": _MOST_TOKENS,
    }
    response = _post(connection, server, "/v1/chat/completions", fields)
    if response.headers.get_content_type() != "text/event-stream":
        raise ValueError
    deadline = time.monotonic() + limits.MODEL_ANSWER_SECONDS
    while time.monotonic() < deadline and (line := response.readline(_LONGEST_LINE)):
        name, _, data = line.decode().strip().partition(":")
        if name not in ("data", "error"):
            continue
        if data.strip() == "[DONE]":
            return
        event = json.loads(data)
        # Older versions of llama.cpp send an error as a field of its own.
        if name == "error" or "error" in event:
            raise _refusal(server, event.get("error", event))
        for choice in event["choices"][:1]:
            # A model that reasons first sends empty pieces. Passing them on lets the server notice when the
            # reader has left.
            yield str(choice["delta"].get("content") or "")
            if choice.get("finish_reason") == "length":
                raise UserError("The answer was cut off.")
    raise UserError("The answer was cut off.")
