"""py3langid's model. Packed, it takes 100 MB and a second to load; unpacked, it is mapped into memory."""

from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np

from ordvis.corpus.array_file import map_arrays, write_arrays
from ordvis.errors import UserError

_MAGIC = b"ordvis language identifier 1\n"


def identifier_file(instance: Path) -> Path:
    return instance / "cache" / f"identifier-{version('py3langid')}.arrays"


@cache
def _packed() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # type: ignore[import-untyped]

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def write_identifier(path: Path) -> None:
    model = _packed()
    names = ("nb_ptc", "nb_pc", "tk_nextmove", "tk_output", "tk_row")
    arrays = {name: np.asarray(getattr(model, name)) for name in names}
    write_arrays(path, _MAGIC, {"classes": model.nb_classes}, arrays)


def _unpacked(path: Path) -> Any:
    """The result is not cached, so that its 40 MB are freed. It opens in a twentieth of a second."""
    from py3langid.langid import LanguageIdentifier

    about, arrays = map_arrays(path, _MAGIC)
    moves, outputs, rows = (arrays[name].data for name in ("tk_nextmove", "tk_output", "tk_row"))
    weights = arrays["nb_ptc"], arrays["nb_pc"]
    return LanguageIdentifier(*weights, about["classes"], moves, outputs, norm_probs=True, tk_row=rows)


def classify(instance: Path, text: str) -> tuple[str, float]:
    """The likeliest language's label, and its probability."""
    model = None
    # The unpacked file is only a cache.
    with suppress(OSError, UserError):
        model = _unpacked(identifier_file(instance))
    label, probability = (model or _packed()).classify(text)
    return label, probability
