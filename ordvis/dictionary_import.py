"""The public functions that install a dictionary and register a custom dictionary format."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ordvis import paths
from ordvis.errors import UserError
from ordvis.lexicon.formats.detect import register_reader
from ordvis.lexicon.model import WORD_CLASSES, Entry, Link, Record, Sense
from ordvis.resources.installed import Languages
from ordvis.resources.own_dictionaries import OwnFile, install


@dataclass(frozen=True)
class DictionaryRow:
    """One sense of a word. A word with several senses has a row for each, the commonest first."""

    lemma: str
    # Bare words or phrases, with no article, "to" or bracketed note.
    translations: Sequence[str]
    # A UD tag such as NOUN, or "" if the dictionary does not say.
    pos: str = ""
    gloss: str = ""
    # Inflected forms that lead to the lemma.
    forms: Sequence[str] = ()


def register_format(suffix: str, read: Callable[[Path], Iterable[DictionaryRow]]) -> None:
    r"""Make ``import_dictionary`` read files whose names end in ``suffix`` with ``read``, in this process.

    A registered suffix takes precedence over the built-in formats. What has been installed is stored in
    Ordvis's own format, so the app and the command use it without the reader.

    >>> import tempfile, ordvis
    >>> def read_arrows(path):
    ...     for line in path.read_text("utf-8").splitlines():
    ...         lemma, translations = line.split(" -> ")
    ...         yield ordvis.DictionaryRow(lemma, translations.split(" / "), pos="NOUN")
    >>> ordvis.register_format(".arrows", read_arrows)
    >>> with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
    ...     file = Path(folder, "welsh.arrows")
    ...     _ = file.write_text("cath -> cat\nci -> dog / hound\n", "utf-8")
    ...     ordvis.import_dictionary(file, "cy", "en", instance=folder)
    ...     ordvis.load("cy", "en", instance=folder).rank("ci", 0, 2).translations[0].text
    2
    'dog'
    """
    if len(suffix) < 2 or not suffix.startswith("."):
        raise UserError("A format’s suffix begins with a full stop, as “.txt” does.")
    register_reader(suffix, lambda path, _source, _target: _records(read(path)))


def _records(rows: Iterable[DictionaryRow]) -> Iterator[Record]:
    senses: dict[tuple[str, str], list[Sense]] = {}
    for row in rows:
        if isinstance(row.translations, str) or isinstance(row.forms, str):
            raise UserError("The translations and forms of “%(lemma)s” must be lists.", lemma=row.lemma)
        if row.pos and row.pos not in WORD_CLASSES:
            raise UserError(
                "The part of speech of “%(lemma)s” must be a UD tag, such as NOUN.", lemma=row.lemma
            )
        senses.setdefault((row.lemma, row.pos), []).append(Sense(tuple(row.translations), row.gloss))
        yield from (Link(form, row.lemma, row.pos) for form in row.forms)
    yield from (Entry(lemma, pos, tuple(listed)) for (lemma, pos), listed in senses.items())


def import_dictionary(
    file: str | os.PathLike[str], source: str, target: str, instance: str | os.PathLike[str] | None = None
) -> int:
    """Install a dictionary as ``ordvis dictionary import`` does, and return its number of entries.

    It takes the place of an earlier file of the same name. Call ``load`` afterwards to rank with it.
    """
    languages = Languages(
        paths.instance_folder() if instance is None else Path(instance).expanduser().resolve()
    )
    own = OwnFile(Path(file), languages.code(source), languages.code(target))
    return install(languages, own, lambda *_: None).size
