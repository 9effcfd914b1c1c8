"""Unpacking, when a pair is installed, the libraries' models that reading it needs.

Both come compressed, and would cost a second and up to 100 MB on every start. Reading works without this.
"""

from contextlib import suppress
from pathlib import Path

from webapp.errors import UserError
from webapp.files import move
from webapp.jobs.child import in_child
from webapp.languages.identifier import identifier_file, write_identifier
from webapp.languages.scratch import scratch_folder
from webapp.languages.thesauri import thesaurus_files
from webapp.text.lemmas import trie_file, write_trie


def unpack_for(instance: Path, source: str, target: str) -> None:
    with suppress(OSError, UserError):
        # Compiles the system's, for which the first synonyms would otherwise wait.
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
