"""The text and page that a request names, if this person may have them."""

import hashlib
import json

from flask import abort, request

from ordvis.pair import Pair
from webapp.http.context import db, languages, person
from webapp.library.assignments import is_assigned
from webapp.library.texts import Text, find_text, page_body


def own_text(text_id: int) -> Text:
    text = find_text(db(), text_id)
    return text if text and text.owner == person() else abort(404)


def readable_text(text_id: int) -> Text:
    """The text, if it is the person's own or is assigned. Everyone else gets 404, including teachers."""
    text = find_text(db(), text_id)
    return text if text and (text.owner == person() or is_assigned(db(), text)) else abort(404)


def form_digest(*more: str) -> str:
    """Equal for two requests in which one person sends the same fields to the same address."""
    fields = sorted(field for field in request.form.items() if field[0] != "csrf_token")
    return hashlib.sha256(json.dumps([person(), request.path, fields, more]).encode()).hexdigest()


def text_with_page(text_id: int, number: int) -> Text:
    text = readable_text(text_id)
    return text if number <= text.pages else abort(404)


def open_page(text_id: int, number: int) -> tuple[Text, Pair, str]:
    text = text_with_page(text_id, number)
    return text, languages().pair(text.source, text.target), page_body(db(), text, number)
