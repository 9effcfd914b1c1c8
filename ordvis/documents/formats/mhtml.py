"""A web page that a browser saved as one file, together with its style sheets and pictures."""

from email import message_from_bytes
from email.message import Message

from ordvis import limits
from ordvis.documents.formats import html, web_page
from ordvis.documents.formats.parts import Document, broken, check_tags


def read(data: bytes, name: str, encoding: str | None) -> Document:
    # Each MIME part begins with a line that starts with "--", so this limits the number of parts.
    check_tags(data.count(b"\n--"), limits.HTML_TAGS, name)
    try:
        parts = list(message_from_bytes(data).walk())
        # Any later pages are the frames inside the first.
        page = next(part for part in parts if part.get_content_subtype() in ("html", "xhtml+xml"))
        declared = page.get_content_charset()
    except (StopIteration, RecursionError, ValueError) as error:
        raise broken(name, "MHTML") from error
    sheets = [_content(part) for part in parts if part.get_content_type() == "text/css"]
    # Word and Internet Explorer call UTF-16 "unicode", and begin it with a byte order mark.
    encoding = encoding or ("utf-16" if declared == "unicode" else declared)
    return web_page.document(html.parse(_content(page), name, encoding), sheets)


def _content(part: Message) -> bytes:
    content = part.get_payload(decode=True)
    return content if isinstance(content, bytes) else b""
