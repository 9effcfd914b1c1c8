"""Checks for the optional packages that the markers in pyproject.toml leave out on some systems."""

from importlib import import_module
from importlib.util import find_spec

from ordvis.errors import UserError

ENCODER_PACKAGES = ("onnx", "onnxruntime", "safetensors", "sentencepiece")


def require_encoder_packages() -> None:
    """Raise ``UserError`` if one of the encoder's packages is missing.

    Nothing is imported, as that is slow.
    """
    if missing := [name for name in ENCODER_PACKAGES if find_spec(name) is None]:
        raise UserError(
            "The encoder cannot run on this computer, because the package %(name)s is missing. It is not "
            "available for Intel Macs, macOS before 14 or Python after 3.14. Reading works without it.",
            name=missing[0],
        )


def require_lightgbm() -> None:
    try:
        import_module("lightgbm")
    except ImportError as error:
        raise UserError(
            "Training cannot run on this computer, because the package lightgbm is missing. It is not "
            "available for Windows on ARM, or macOS 11 on Apple silicon. Reading works without it."
        ) from error
    # LightGBM's wheels load the system's OpenMP library, which macOS does not come with.
    except OSError as error:
        raise UserError(
            "Training needs the OpenMP library, which could not be loaded. On macOS, run “brew install "
            "libomp”. On Debian or Ubuntu, install libgomp1. Reading works without it."
        ) from error


def require_scipy() -> None:
    if find_spec("scipy") is None:
        raise UserError(
            "An association table cannot be built on this computer, because the package scipy is missing. It "
            "is not available for macOS 11 on Apple silicon. Reading works without it."
        )
