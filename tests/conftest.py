import json
import re
import shutil
from contextlib import closing

import pytest
from click.testing import CliRunner
from hypothesis import settings

from webapp.__main__ import main
from webapp.app import create_app
from webapp.languages.installed import Languages
from webapp.store.database import connect, migrate

settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """The bundled Nynorsk-English pair."""
    return Languages(tmp_path_factory.mktemp("starter")).pair("nn", "en")


@pytest.fixture
def instance(tmp_path, monkeypatch, starter):
    """An empty instance, but for the compiled starter dictionary, which takes a second to make."""
    folder = tmp_path / "instance"
    shutil.copytree(starter.lexicon.files[0].path.parent, folder / "cache")
    monkeypatch.setenv("ORDVIS_INSTANCE", str(folder))
    return folder


@pytest.fixture
def db(instance):
    migrate(instance)
    with closing(connect(instance)) as connection:
        yield connection


@pytest.fixture
def app(instance):
    return create_app(instance)


@pytest.fixture
def client(app):
    """A test client that sends its CSRF token with every request."""
    client = app.test_client()
    token = re.search(r'name="csrf-token" content="([^"]+)"', client.get("/").text)[1]
    client.environ_base["HTTP_X_CSRFTOKEN"] = token
    return client


@pytest.fixture
def ordvis(instance):
    """Runs a command. The result's ``lines()`` parses standard output as JSON lines."""

    def run(*arguments, input=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
        result.lines = lambda: [json.loads(line) for line in result.stdout.split("\n") if line]
        return result

    return run
