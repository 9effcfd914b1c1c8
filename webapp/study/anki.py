"""The cards as an Anki package."""

import io
import itertools
import sqlite3
import time
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from html import escape

from sqlite_utils import Database

from ordvis.errors import UserError

# Anki updates a note only if its guid and its note type are the same as before. Never change these.
_MODEL_ID = 1_730_482_911
_DECK_ID = 1_482_067_353
_FIELDS = ("Word", "Sentence", "Translation", "Gloss", "Note", "Source", "Target")
# Anki replaces a note type, with the learner's changes to its style, when it meets a newer one. Move this
# time forward only when the fields, the template or the style change.
_MODEL_CHANGED = datetime(2024, 11, 1, tzinfo=UTC)
_TEMPLATE = {
    "name": "Word in its sentence",
    "qfmt": '<h1 lang="{{Source}}" dir="auto">{{Word}}</h1><p lang="{{Source}}" dir="auto">{{Sentence}}</p>',
    "afmt": '{{FrontSide}}<hr id="answer"><h2 lang="{{Target}}" dir="auto">{{Translation}}</h2>'
    '<p dir="auto">{{Gloss}}</p><p dir="auto"><i>{{Note}}</i></p>',
}


def _html(text: str) -> str:
    # Anki separates fields with U+001F, and reads [sound:…] and [latex] as commands.
    return escape(text).replace("\x1f", " ").replace("[", "&#91;").replace("\n", "<br>")


def _marked(sentence: str, start: int, end: int) -> str:
    if start == end:
        return _html(sentence)
    return f"{_html(sentence[:start])}<b>{_html(sentence[start:end])}</b>{_html(sentence[end:])}"


def anki_package(db: Database, person: int) -> bytes:
    import genanki  # type: ignore[import-untyped]

    model = genanki.Model(
        _MODEL_ID,
        "Ordvis",
        fields=[{"name": name} for name in _FIELDS],
        templates=[_TEMPLATE],
        css=".card { font: 20px/1.5 serif; text-align: center; }",
    )
    deck = genanki.Deck(_DECK_ID, "Ordvis")
    times = []
    for guid, changed, lemma, sentence, start, end, *rest, source, target in db.execute(
        """SELECT guid, CAST(strftime('%s', coalesce(edited_at, created_at)) AS INTEGER),
               lemma, sentence, start, "end", translation, gloss, note, source, target
           FROM vocabulary WHERE person = ? AND status = 'learning' AND translation != '' ORDER BY id""",
        [person],
    ):
        fields = [_html(lemma), _marked(sentence, start, end), *map(_html, (*rest, source, target))]
        deck.add_note(genanki.Note(model, fields, guid=guid, tags=[f"{source}-{target}"]))
        times.append((changed or 0, guid))
    if not deck.notes:
        raise UserError("There are no cards to export. Save a word with a translation first.")
    # Package.write_to_file is avoided, since it would leave a copy of these private words in the temporary
    # folder.
    output, ids = io.BytesIO(), itertools.count(int(time.time() * 1000))
    with closing(sqlite3.connect(":memory:")) as collection, zipfile.ZipFile(output, "w") as archive:
        genanki.Package(deck).write_to_db(collection.cursor(), _MODEL_CHANGED.timestamp(), ids)
        # Each note gets the time of its last change. Anki imports a note only if it is newer than Anki's own
        # copy, so the time of the export would overwrite what the learner has edited there.
        collection.execute("CREATE INDEX by_guid ON notes (guid)")
        collection.executemany("UPDATE notes SET mod = ? WHERE guid = ?", times)
        collection.execute("DROP INDEX by_guid")
        collection.commit()
        archive.writestr("collection.anki2", collection.serialize(), zipfile.ZIP_DEFLATED)
        archive.writestr("media", "{}")
    return output.getvalue()
