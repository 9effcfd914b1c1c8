import gc
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from click.testing import CliRunner
from hypothesis import settings
from shortcuts import take_shortcuts
from werkzeug.security import generate_password_hash

from ordvis.resources.bundled import DEFAULT_PAIR, bundled_lists
from ordvis.resources.installed import Languages
from webapp.__main__ import main
from webapp.accounts.members import open_account, teachers
from webapp.accounts.people import LOCAL_PERSON, set_native_languages
from webapp.app import create_app
from webapp.store.database import connect, database_file, migrate

settings.register_profile("seeded", derandomize=True, max_examples=100, deadline=None, database=None)
settings.load_profile("seeded")
take_shortcuts()


def pytest_collection_finish():
    """What has been imported stays to the end, so the garbage collector need not go through it again."""
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def no_system_thesauri():
    """Tests, and the servers that they start, see none of the thesauri that this system happens to have."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORDVIS_SYSTEM_THESAURI", "0")
        yield


@pytest.fixture(scope="session", autouse=True)
def no_current_wiktionary():
    """Its address is not in the catalogue that tests replace, so it is turned off unless a test serves it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORDVIS_WTY_URL", "")
        yield


@pytest.fixture(scope="session", autouse=True)
def hidden_starters():
    """Tests see only the Nynorsk starter, so that their own small dictionaries stand alone.

    A server or command in a process of its own still sees them all.
    """
    hidden = {pair: path for pair, path in bundled_lists().items() if pair != DEFAULT_PAIR}
    with pytest.MonkeyPatch.context() as patch:
        for pair in hidden:
            patch.delitem(bundled_lists(), pair)
        yield hidden


@pytest.fixture
def every_starter(hidden_starters, monkeypatch):
    """Shows all the bundled starters to one test."""
    for pair, path in hidden_starters.items():
        monkeypatch.setitem(bundled_lists(), pair, path)


@pytest.fixture(scope="session")
def starter(tmp_path_factory):
    """The bundled Nynorsk-English pair."""
    return Languages(tmp_path_factory.mktemp("starter")).pair("nn", "en")


@pytest.fixture(autouse=True)
def _no_unpacking(monkeypatch):
    """It takes seconds for every pair that a test adds. test_unpacking.py calls it by itself."""
    monkeypatch.setattr("ordvis.resources.unpacking.unpack_for", lambda *_: None)


@pytest.fixture
def real_costs():
    """A test that asks for this fixture does without the two savings below."""


@pytest.fixture(autouse=True)
def _cheap_password_hashes(request, monkeypatch):
    """A real hash is slow on purpose. This is the same method at a low cost."""
    if "real_costs" not in request.fixturenames:
        monkeypatch.setattr(
            "webapp.http.passwords.generate_password_hash",
            lambda password, method: generate_password_hash(password, f"{method}:256:8:1"),
        )


@pytest.fixture(autouse=True)
def _corpora_read_in_threads(request, monkeypatch):
    """Starting the processes that read a corpus takes far longer than reading a test's few lines."""
    if "real_costs" not in request.fixturenames:
        monkeypatch.setattr("ordvis.corpus.counting.ProcessPoolExecutor", lambda **_: ThreadPoolExecutor(1))


@pytest.fixture(autouse=True)
def no_prefetching(monkeypatch):
    """It would go on in the background after its test had ended. test_prefetch.py turns it on again."""
    monkeypatch.setattr("webapp.reading.prefetch.Prefetcher.add", lambda *_: None)


@pytest.fixture
def instance(tmp_path, monkeypatch, starter):
    """An empty instance, but for the compiled starter dictionary, which takes a second to make."""
    folder = tmp_path / "instance"
    shutil.copytree(starter.lexicon.files[0].path.parent, folder / "cache")
    monkeypatch.setenv("ORDVIS_INSTANCE", str(folder))
    return folder


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")
    migrate(folder)
    return database_file(folder)


@pytest.fixture
def migrated(instance, empty_database):
    """The instance, with a database. Copying one is quicker than running every migration."""
    if database_file(instance).exists():
        migrate(instance)
    else:
        shutil.copy(empty_database, database_file(instance))
    return instance


@pytest.fixture
def db(migrated):
    with closing(connect(migrated)) as connection:
        yield connection


@pytest.fixture
def app(migrated):
    return create_app(migrated)


def _send_csrf_token(client, path):
    token = re.search(r'name="csrf-token" content="([^"]+)"', client.get(path).text)[1]
    client.environ_base["HTTP_X_CSRFTOKEN"] = token
    return client


@pytest.fixture
def client(app):
    """A test client that sends its CSRF token with every request."""
    return _send_csrf_token(app.test_client(), "/")


@pytest.fixture
def classroom(migrated):
    """The app with accounts."""
    return create_app(migrated, classroom=True)


@pytest.fixture
def stranger(classroom):
    """Makes clients that are not logged in. A login changes the CSRF token: ``refresh()`` fetches it."""

    def arrive():
        client = classroom.test_client()
        client.refresh = lambda: _send_csrf_token(client, "/login")
        return client.refresh()

    return arrive


@pytest.fixture
def member(stranger, db):
    """Makes logged-in clients, each with its ``person`` and ``password``. The first teacher is person 1."""

    def join(name, role, native=()):
        client = stranger()
        client.password = f"{name}'s password"
        # A cheap hash keeps the tests quick.
        hashed = generate_password_hash(client.password, "pbkdf2:sha256:1")
        is_first = role == "teacher" and not teachers(db)
        client.person = open_account(db, name, role, hashed, LOCAL_PERSON if is_first else None)
        set_native_languages(db, client.person, native)
        assert client.post("/login", data={"name": name, "password": client.password}).status_code == 303
        return client.refresh()

    return join


@pytest.fixture
def ordvis(instance):
    """Runs a command. The result's ``lines()`` parses standard output as JSON lines."""

    def run(*arguments, input=None):
        result = CliRunner().invoke(main, list(map(str, arguments)), input=input, catch_exceptions=False)
        result.lines = lambda: [json.loads(line) for line in result.stdout.split("\n") if line]
        return result

    return run
