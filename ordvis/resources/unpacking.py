"""Unpacking simplemma's word lists and the language identifier when a pair is installed.

Both come compressed, and would cost a second and up to 100 MB on every start. Reading also works if they are
not unpacked.
"""

from contextlib import suppress
from pathlib import Path

from ordvis.errors import UserError
from ordvis.nlp.lang.lemmatiser import trie_file, write_trie
from ordvis.resources.language_identifier import identifier_file, write_identifier
from ordvis.resources.temporary_folders import scratch_folder
from ordvis.resources.thesauri import thesaurus_files
from ordvis.util.child_process import in_child
from ordvis.util.files import move


def unpack_for(instance: Path, source: str, target: str) -> None:
    with suppress(OSError, UserError):
        # This compiles the system's thesauri, which would otherwise delay the first request for synonyms.
        thesaurus_files(instance, source)
    tries = [path for language in (source, target) if (path := trie_file(instance, language))]
    writers = dict.fromkeys(tries, write_trie) | {identifier_file(instance): write_identifier}
    for path, write in writers.items():
        if not path.exists():
            with suppress(OSError, UserError), scratch_folder(instance) as scratch:
                folder = scratch / "unpacked"
                in_child(write, folder / path.name)
                for written in sorted(folder.iterdir(), key=lambda file: file.name == path.name):
                    move(written, path.with_name(written.name))
