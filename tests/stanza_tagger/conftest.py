"""A tiny real Stanza model. ORDVIS_REQUIRE_STANZA turns a missing Stanza from a skip into a failure."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    if not importlib.util.find_spec("stanza"):
        give_up = pytest.fail if os.environ.get("ORDVIS_REQUIRE_STANZA") else pytest.skip
        give_up("Stanza is not installed. Install Ordvis with its [stanza] extra to run this test.")
    folder = tmp_path_factory.mktemp("trained")
    script = Path(__file__).with_name("train_tiny_model.py")
    subprocess.run([sys.executable, script, folder], check=True, env=os.environ | {"PYTHONHASHSEED": "0"})
    return folder


@pytest.fixture
def model(trained, tmp_path):
    """A language's folder, inside a resources folder without an index. A test may change it."""
    return shutil.copytree(trained, tmp_path / "resources" / "nn")


@pytest.fixture
def tokens(ordvis, tmp_path):
    def run(text, language="nn"):
        path = tmp_path / "text.txt"
        path.write_bytes(text.encode())
        result = ordvis("tokens", path, "--from", language)
        assert result.exit_code == 0, result.stderr
        return [(word["text"], word["lemma"], word["pos"]) for word in result.lines()]

    return run


@pytest.fixture
def is_stanza_tagging(tokens):
    """Only the tiny model says "gamp"."""
    return lambda: {"gamp": True, "hest": False}[tokens("Ho såg hesten.")[2][1]]
