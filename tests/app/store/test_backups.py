import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from ordvis.errors import UserError
from webapp.library.texts import add_text
from webapp.store.backups import backup_name, backups, backups_folder, rotate
from webapp.store.database import connect, database_file, migrate
from webapp.store.migrations import migrations
from webapp.store.schedule import AutomaticBackups, server_lock

START = datetime(2030, 1, 7, 8, tzinfo=UTC)
HOUR, DAY = timedelta(hours=1), timedelta(days=1)


def write(instance, title):
    migrate(instance)
    with closing(connect(instance)) as db:
        add_text(db, 1, title, "Ei dyne. " * 2000, "nn", "en")


def titles(path):
    with closing(sqlite3.connect(path)) as db:
        return [title for (title,) in db.execute("SELECT title FROM texts ORDER BY id")]


def in_backups(instance, kind):
    return [titles(backup.path) for backup in backups(instance, kind)]


def zero_a_table(path):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'pages'").fetchone()
    data = bytearray(path.read_bytes())
    data[(page - 1) * 4096 : page * 4096] = bytes(4096)
    path.write_bytes(data)


def cut_short(path):
    path.write_bytes(path.read_bytes()[:10_000])


def empty(path):
    path.write_bytes(b"")


def overwrite(path):
    path.write_bytes(b"not a database " * 1000)


def make_newer(path):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO _sqlite_migrations VALUES (NULL, 'ordvis', 'm999_future', '')")


@pytest.fixture
def saved(instance, ordvis, tmp_path):
    """A backup with one text, of a database that now has two."""
    write(instance, "first")
    assert ordvis("backup", "-o", tmp_path / "saved.sqlite").stdout == f"{tmp_path / 'saved.sqlite'}\n"
    write(instance, "second")
    return tmp_path / "saved.sqlite"


@pytest.fixture
def automatic(instance):
    write(instance, "first")
    with closing(AutomaticBackups(instance)) as schedule:
        yield schedule


def test_a_backup_holds_what_is_only_in_the_log_and_nothing_uncommitted(instance, db, ordvis):
    add_text(db, 1, "logged", "Ei dyne.", "nn", "en")
    db.execute("BEGIN IMMEDIATE")
    add_text(db, 1, "uncommitted", "Ei dyne.", "nn", "en")
    ordvis("backup")
    [backup] = backups(instance)
    assert titles(backup.path) == ["logged"]
    assert {path.stat().st_mode & 0o077 for path in (backup.path, database_file(instance))} == {0}


def test_a_backup_into_a_folder_is_named_by_its_time(instance, saved, ordvis, tmp_path):
    ordvis("backup", "-o", tmp_path)
    assert [titles(path) for path in tmp_path.glob("ordvis-*-manual.sqlite")] == [["first", "second"]]


@pytest.mark.parametrize("ending", ["", "-wal"])
def test_a_backup_never_overwrites_the_database(instance, saved, ordvis, ending):
    assert "Name another file" in ordvis("backup", "-o", f"{database_file(instance)}{ending}").stderr


def test_a_restore_can_be_undone(instance, saved, ordvis):
    assert ordvis("restore", saved).exit_code == 0
    assert titles(database_file(instance)) == ["first"]
    [kept] = backups(instance, "before-restore")
    assert str(kept.path) in ordvis("restore").stdout
    assert ordvis("restore", kept.path.name).exit_code == 0
    assert titles(database_file(instance)) == ["first", "second"]


@pytest.mark.parametrize("damage", [zero_a_table, cut_short, overwrite])
def test_a_damaged_database_is_reported_kept_and_replaced(instance, saved, ordvis, damage):
    damage(database_file(instance))
    damaged = database_file(instance).read_bytes()
    assert "ordvis restore" in ordvis("backup").stderr
    assert ordvis("restore", saved).exit_code == 0
    assert titles(database_file(instance)) == ["first"]
    assert [backup.path.read_bytes() for backup in backups(instance)] == [damaged]


@pytest.mark.parametrize("change", [empty, make_newer, lambda path: path.unlink()])
def test_an_empty_newer_or_missing_database_is_replaced(instance, saved, ordvis, change):
    change(database_file(instance))
    assert ordvis("restore", saved).exit_code == 0
    write(instance, "third")
    assert titles(database_file(instance)) == ["first", "third"]


@pytest.mark.parametrize("is_lost", [False, True])
def test_the_log_of_a_killed_server_is_kept_but_not_played_into_the_backup(
    instance, saved, ordvis, tmp_path, monkeypatch, is_lost
):
    with closing(connect(instance)) as db:
        add_text(db, 1, "logged", "Ei dyne.", "nn", "en")
        killed = shutil.copytree(instance, tmp_path / "killed")
    if is_lost:
        database_file(killed).unlink()
    monkeypatch.setenv("ORDVIS_INSTANCE", str(killed))
    assert ordvis("restore", saved).exit_code == 0
    assert titles(database_file(killed)) == ["first"]
    if is_lost:
        assert any(backups_folder(killed).glob("*-damaged.sqlite-wal"))
    else:
        assert in_backups(killed, "before-restore") == [["first", "second", "logged"]]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (zero_a_table, "is damaged"),
        (cut_short, "is damaged"),
        (overwrite, "is not a database"),
        (empty, "not an Ordvis database"),
        (make_newer, "newer Ordvis"),
        (lambda path: path.unlink(), "There is no file"),
    ],
)
def test_a_bad_backup_changes_nothing(instance, saved, ordvis, spoil, message):
    spoil(saved)
    result = ordvis("restore", saved)
    assert (result.exit_code, message in result.stderr) == (1, True)
    assert titles(database_file(instance)) == ["first", "second"]


@pytest.mark.parametrize("use", [server_lock, lambda instance: closing(connect(instance))])
def test_a_database_in_use_is_not_restored(instance, saved, ordvis, use):
    with use(instance):
        assert "Stop it first" in ordvis("restore", saved).stderr
    assert titles(database_file(instance)) == ["first", "second"]


@pytest.fixture
def outdated(instance):
    with closing(connect(instance)) as db:
        migrations.apply(db, stop_before=migrations.pending(db)[1].name)
        db.execute("INSERT INTO texts VALUES (1, 1, 'old', 'nn', 'en', 1, '')")


def steps_in(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT count(*) FROM _sqlite_migrations").fetchone()[0]


def test_a_migration_is_preceded_by_a_backup(instance, outdated):
    migrate(instance)
    migrate(instance)
    [backup] = backups(instance)
    assert (backup.kind, titles(backup.path), steps_in(backup.path)) == ("before-upgrade", ["old"], 1)


def test_with_no_backup_there_is_no_migration(instance, outdated):
    backups_folder(instance).write_text("in the way")
    with pytest.raises(UserError, match=r"not upgraded.*backups"):
        migrate(instance)
    assert steps_in(database_file(instance)) == 1


def test_automatic_backups_are_hourly_and_only_of_changes(instance, automatic):
    automatic.tick(START)
    write(instance, "second")
    automatic.tick(START + HOUR / 2)
    assert in_backups(instance, "automatic") == [["first"]]
    for hours in (1, 2, 3):
        automatic.tick(START + hours * HOUR)
    automatic.close()
    with closing(AutomaticBackups(instance)) as restarted:
        restarted.tick(START + DAY)
    assert in_backups(instance, "automatic") == [["first", "second"], ["first"]]


def test_a_running_server_backs_up_unasked(instance, monkeypatch):
    monkeypatch.setattr("webapp.store.schedule._TICK_SECONDS", 0.01)
    write(instance, "first")
    with AutomaticBackups(instance).running():
        for _ in range(6000):
            if not backups(instance):
                time.sleep(0.01)
    assert in_backups(instance, "automatic") == [["first"]]


def test_the_teacher_sees_a_failure_until_a_backup_succeeds(instance, automatic, classroom, member):
    classroom.extensions["backups"] = automatic
    teacher, learner = member("Teacher", "teacher"), member("Learner", "learner")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1_000_000))
        automatic.tick(START)
    assert "is full" in teacher.get("/").text
    assert "backup" not in learner.get("/").text
    automatic.tick(START + HOUR / 4)
    assert "is full" not in teacher.get("/").text
    assert in_backups(instance, "automatic") == [["first"]]


def test_a_damaged_database_never_rotates_good_backups_away(instance, automatic):
    automatic.tick(START)
    automatic.close()
    zero_a_table(database_file(instance))
    with closing(AutomaticBackups(instance)) as restarted:
        restarted.tick(START + DAY)
    assert "ordvis restore" in str(restarted.problem)
    assert [backup.made for backup in backups(instance)] == [START]


def test_rotation_thins_out_with_age_and_spares_what_was_asked_for(instance):
    def make(kind, moment):
        (backups_folder(instance) / backup_name(kind, moment)).touch()

    backups_folder(instance).mkdir()
    end = START + 60 * DAY
    for kind in ("manual", "before-restore", "damaged"):
        make(kind, START - 900 * DAY)
    for days in (100, 200):
        make("before-upgrade", end - days * DAY)
    make("before-upgrade", end)
    for hours in range(0, 60 * 24 + 1, 4):
        make("automatic", START + hours * HOUR)
        rotate(instance, START + hours * HOUR)
    ages = [(end - backup.made).days for backup in backups(instance, "automatic")]
    assert ages == [0, 0, 0, 0, 1, 2, 3, 4, 5, 11, 18, 25]
    assert [(end - backup.made).days for backup in backups(instance, "before-upgrade")] == [0, 100]
    rotate(instance, end + 900 * DAY)
    assert len(backups(instance)) == len(ages) + 4
