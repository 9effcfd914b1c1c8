"""Downloading a published Stanza model, under the name that Stanza gives its language."""

import json
import os
from collections.abc import Collection
from pathlib import Path

from ordvis.errors import UserError
from ordvis.nlp.stanza_tagger import import_stanza
from ordvis.resources.codes import code_of_tag, language_name
from ordvis.util.child_process import in_child

# For a language that Stanza does not list, the languages whose models can tag it, best first.
_STAND_INS = {"sh": ("hr", "sr", "bs"), "cmn": ("zh",), "ku": ("kmr",)}


def stanza_name(language: str, names: Collection[str]) -> str | None:
    """Which of Stanza's ``names`` is this language.

    >>> stanza_name("se", ["sme"]), stanza_name("cmn", ["zh-hant", "zh-hans"]), stanza_name("fo", ["is"])
    ('sme', 'zh-hans', None)
    """
    for code in (language, *_STAND_INS.get(language, ())):
        if code in names:
            return code
        if spellings := [name for name in names if code_of_tag(name) == code]:
            return min(spellings)
    return None


def download(language: str, into: Path) -> Path:
    """Download a language's model, and return ``into``, which is then a Stanza resources folder."""
    in_child(_download, language, into)
    return into


def _download(language: str, into: Path) -> None:
    # The Hugging Face client would keep a second copy in the user's cache. It reads these settings when it
    # is imported, which is why this runs in a new process.
    os.environ.update(HF_HUB_CACHE=str(into / ".hub"), HF_XET_CACHE=str(into / ".xet"))
    stanza = import_stanza()
    try:
        stanza.resources.common.download_resources_json(str(into))
        name = stanza_name(language, json.loads((into / "resources.json").read_bytes()))
        if name:
            # Stanza adds the multi-word expander where the language has one.
            stanza.download(name, model_dir=str(into), processors="tokenize,pos,lemma", download_json=False)
    # Everything is caught, because Stanza's two HTTP clients raise unrelated classes, and a wrong checksum
    # raises ValueError.
    except Exception as error:
        raise UserError(
            "The Stanza model could not be downloaded (%(reason)s). Check the network and the free "
            "disk space, or give a folder with --model.",
            reason=str(error)[:300],
        ) from error
    if not name:
        raise UserError(
            "Stanza publishes no model for %(language)s. Give a folder with --model, or keep the "
            "built-in tagger.",
            language=language_name(language),
        )
