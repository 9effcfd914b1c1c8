"""The addresses that texts came from."""

from sqlite_utils import Database

from ordvis import limits
from ordvis.documents.reader import Document
from ordvis.pair import Pair
from webapp.library.paging import pages_of
from webapp.library.texts import Text, add_book
from webapp.store.database import writing

_SAME_PAGE = """
    SELECT id FROM texts JOIN pages ON pages.text = texts.id AND number = 1
    WHERE owner = ? AND address = ? AND source = ? AND target = ? AND body = ? AND deleted_at IS NULL
"""


def set_address(db: Database, text_id: int, address: str) -> None:
    db.execute("UPDATE texts SET address = ? WHERE id = ?", [address[: limits.ADDRESS_CHARACTERS], text_id])


def address_of(db: Database, text: Text) -> str:
    return db.execute("SELECT address FROM texts WHERE id = ?", [text.id]).fetchone()[0] or ""


def add_page_once(db: Database, owner: int, document: Document, pair: Pair, address: str) -> int:
    """Save a web page as a text, and return its id.

    If the owner already has a text with the same address, pair and first page, that text is used instead.
    """
    first_page = next(iter(pages_of(document.chapters[0].text)))
    values = [owner, address[: limits.ADDRESS_CHARACTERS], pair.source, pair.target, first_page]
    with writing(db):
        if known := db.execute(_SAME_PAGE, values).fetchone():
            return int(known[0])
        text_id = add_book(db, owner, document.title, document.chapters, pair.source, pair.target)
        set_address(db, text_id, address)
    return text_id
