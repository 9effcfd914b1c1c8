"""Installing, removing and opening the Stanza model of a language.

A model is a small Stanza resources folder, instance/stanza/LANG/VERSION. The file ``current`` beside it
names the version in use, because a file can be replaced in one step and a folder cannot.
"""

import json
import secrets
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from ordvis.errors import UserError
from ordvis.nlp.morphology import Morphology
from ordvis.nlp.stanza_tagger import StanzaModel, StanzaTagger, import_stanza
from ordvis.nlp.tokens import Tagger
from ordvis.resources.changes import announce_change
from ordvis.resources.codes import language_name
from ordvis.resources.stanza_download import download, stanza_name
from ordvis.util.files import replacing

_PROCESSORS = ("tokenize", "mwt", "pos", "lemma")
_CHARACTER_MODELS = ("forward_charlm", "backward_charlm")

_lock = threading.Lock()
_open: dict[Path, StanzaModel] = {}


def install(instance: Path, language: str, folder: Path | None) -> None:
    """Copy the model in ``folder``, or download the published one. A failure leaves the old model."""
    import_stanza()
    home = _home(instance, language)
    try:
        with _changing(home):
            # Delete what an interrupted installation left behind.
            for stale in home.parent.glob(f".{language}.part-*"):
                shutil.rmtree(stale)
            with tempfile.TemporaryDirectory(prefix=f".{language}.part-", dir=home.parent) as scratch:
                staged = Path(scratch, secrets.token_hex(8))
                _stage(folder or download(language, Path(scratch, "download")), language, staged)
                _check(staged, language)
                home.mkdir(exist_ok=True)
                staged.rename(home / staged.name)
            with replacing(home / "current") as pointer:
                pointer.write_text(staged.name, "ascii")
            announce_change(instance)
            for old in home.iterdir():
                if old.is_dir() and old.name != staged.name:
                    shutil.rmtree(old, ignore_errors=True)
    except OSError as error:
        raise UserError("The Stanza model could not be installed: %(reason)s", reason=str(error)) from error


def remove(instance: Path, language: str) -> bool:
    """Remove a language's model, and return whether there was one. This works without Stanza."""
    home = _home(instance, language)
    if model_stamp(instance, language) is None:
        return False
    with _changing(home):
        (home / "current").unlink(missing_ok=True)
        shutil.rmtree(home, ignore_errors=True)
    with _lock:
        _open.pop(home, None)
    announce_change(instance)
    return True


def model_stamp(instance: Path, language: str) -> object | None:
    """A value that changes with every installation, or None if the language has no model."""
    try:
        return (_home(instance, language) / "current").read_text("ascii")
    except FileNotFoundError:
        return None


def load_tagger(instance: Path, language: str, morphology: Morphology) -> Tagger | None:
    """The language's Stanza tagger, or None if it has no model. Its pairs all share one pipeline."""
    version = model_stamp(instance, language)
    if version is None:
        return None
    home = _home(instance, language)
    with _lock:
        if home not in _open or _open[home].folder.name != version:
            _open[home] = StanzaModel(home / str(version), home.name)
        return StanzaTagger(_open[home], morphology)


def load_parser(instance: Path, language: str) -> Callable[[str], Iterator[str]]:
    """A function that parses plain text into CoNLL-U with the language's Stanza model."""
    version, home = model_stamp(instance, language), _home(instance, language)
    parser = _choose(home / str(version) / home.name / "depparse") if version else None
    if parser is None:
        raise UserError(
            "No Stanza parser is installed for %(language)s. Run `ordvis add %(name)s --model FOLDER` with a "
            "folder that has a depparse model too, or leave out --parse.",
            language=language_name(language),
            name=f"stanza-{home.name}",
        )
    import_stanza()
    return StanzaModel(home / str(version), home.name, parser).parse


def _home(instance: Path, language: str) -> Path:
    return instance / "stanza" / language


def _changing(home: Path) -> FileLock:
    home.parent.mkdir(parents=True, exist_ok=True)
    return FileLock(home.with_name(f".{home.name}.lock"))


def _locate(folder: Path, language: str) -> tuple[Path, dict[str, Any]]:
    """The language's own folder, and what Stanza's index says about it, if there is an index."""
    is_own = (folder / "tokenize").is_dir()
    index_file = (folder.resolve().parent if is_own else folder) / "resources.json"
    try:
        index = json.loads(index_file.read_bytes()) if index_file.exists() else {}
        folders = [folder.resolve().name] if is_own else [path.name for path in folder.iterdir()]
        # A model that is in the folder is preferred to one that the index only lists.
        name = stanza_name(language, folders) or stanza_name(language, index) or language
        name = index.get(name, {}).get("alias", name)
        listed = dict(index.get(name, {}))
    except (ValueError, AttributeError) as error:
        raise UserError(
            "%(file)s is not Stanza's index of models. Download it again, or delete it.", file=str(index_file)
        ) from error
    if is_own and folder.resolve().name != name and folder.resolve().name in index:
        raise UserError(
            "%(folder)s holds another language's model. Give the folder for %(language)s.",
            folder=str(folder),
            language=language_name(language),
        )
    return (folder if is_own else folder / name), listed


def _choose(folder: Path, preferred: str | None = None) -> str | None:
    """The name of the model to use among those in one processor's folder."""
    # macOS leaves a ._NAME beside each file on some disks.
    names = [path.stem for path in folder.glob("[!.]*.pt")]
    if preferred in names:
        return preferred
    if len(names) > 1:
        raise UserError(
            "%(folder)s holds several models, and no resources.json names one as the default. Remove all but "
            "one of them.",
            folder=str(folder),
        )
    return next(iter(names), None)


def _dependencies(source: Path, processor: str, name: str) -> list[dict[str, str]]:
    """The vectors and character models that an unlisted model needs, guessed from Stanza's naming scheme."""
    kinds = ["pretrain"] if processor in ("pos", "lemma", "depparse") else []
    if name.endswith("_charlm") or (processor in ("pos", "depparse") and not name.endswith("_nocharlm")):
        kinds += _CHARACTER_MODELS
    return [{"model": kind, "package": found} for kind in kinds if (found := _choose(source / kind))]


def _entry(
    source: Path, listed: dict[str, Any], processor: str, name: str
) -> tuple[dict[str, Any], set[tuple[str, str]]]:
    """A model's entry in an index, and the kind and name of each file that it needs."""
    known = listed.get(processor, {}).get(name)
    needs = _dependencies(source, processor, name) if known is None else known.get("dependencies", [])
    files = {(processor, name), *((need["model"], need["package"]) for need in needs)}
    return {name: {"dependencies": needs}}, files


def _stage(folder: Path, language: str, staged: Path) -> None:
    """Copy only the files that tagging and parsing need, and write an index that lists just those."""
    source, listed = _locate(folder, language)
    defaults = listed.get("packages", {}).get("default", {})
    index: dict[str, Any] = {"packages": {"default": {}}}
    files = set()
    for processor in _PROCESSORS:
        name = _choose(source / processor, defaults.get(processor))
        if name:
            index[processor], needed = _entry(source, listed, processor, name)
            index["packages"]["default"][processor] = name
            files |= needed
        elif processor == "lemma" and defaults.get(processor) == "identity":
            index["packages"]["default"][processor] = "identity"
        elif processor != "mwt" or processor in defaults:
            raise UserError(
                "There is no Stanza model in %(folder)s. Give a folder with tokenize, pos and lemma "
                "folders of .pt files, or the folder above it.",
                folder=str(source / processor),
            )
    # Only `corpus build --parse` loads a parser, so an ambiguous or incomplete one is skipped and the tagger
    # is still installed.
    with suppress(UserError):
        if name := _choose(source / "depparse", defaults.get("depparse")):
            entry, needed = _entry(source, listed, "depparse", name)
            if all((source / kind / f"{file}.pt").is_file() for kind, file in needed):
                index["depparse"] = entry
                files |= needed
    for kind, name in files:
        copy = staged / language / Path(kind).name / Path(f"{name}.pt").name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / copy.parent.name / copy.name, copy)
    (staged / "resources.json").write_text(json.dumps({language: index}), "utf-8")


def _check(staged: Path, language: str) -> None:
    tagged = StanzaModel(staged, language).analyse(f"{language_name(language)} 1.")
    if not tagged or not all(word.pos for token in tagged for word in token.words):
        raise UserError("The Stanza model loads, but gives no parts of speech. Use another model.")
