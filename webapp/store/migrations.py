"""The database's schema, as the steps that build it. A released step never changes."""

from sqlite_utils import Database, Migrations

migrations = Migrations("ordvis")


def _run(db: Database, script: str) -> None:
    # Not executescript, which would commit the migration's transaction half-way.
    for statement in script.split(";"):
        db.execute(statement)


@migrations()
def m001_texts_people_ratings(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE people (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            pseudonym TEXT NOT NULL UNIQUE DEFAULT ('rater-' || lower(hex(randomblob(5))))
        );
        INSERT INTO people (id) VALUES (1);
        CREATE TABLE native_languages (
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            language TEXT NOT NULL,
            PRIMARY KEY (person, language)
        );
        CREATE TABLE texts (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            owner INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            title TEXT NOT NULL,
            source TEXT NOT NULL,
            target TEXT NOT NULL,
            pages INTEGER NOT NULL,
            created_at TEXT NOT NULL
        );
        CREATE TABLE pages (
            text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
            number INTEGER NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (text, number)
        );
        CREATE TABLE items (
            id INTEGER PRIMARY KEY,
            digest BLOB NOT NULL UNIQUE,
            source TEXT NOT NULL,
            target TEXT NOT NULL,
            passage TEXT NOT NULL,
            start INTEGER NOT NULL,
            "end" INTEGER NOT NULL
        );
        CREATE TABLE ratings (
            item INTEGER NOT NULL REFERENCES items,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            translation TEXT NOT NULL,
            rating TEXT NOT NULL CHECK (rating IN ('good', 'acceptable', 'wrong', 'unknown')),
            lemma TEXT NOT NULL,
            pos TEXT NOT NULL,
            shown TEXT NOT NULL,
            place TEXT NOT NULL,
            rated_at TEXT NOT NULL,
            PRIMARY KEY (item, translation, person)
        );
        CREATE INDEX ratings_by_person ON ratings (person)
        """,
    )


@migrations()
def m002_corrections(db: Database) -> None:
    _run(
        db,
        """
        CREATE TABLE corrections (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            source TEXT NOT NULL,
            target TEXT NOT NULL,
            lemma TEXT NOT NULL,
            pos TEXT NOT NULL,
            wrong TEXT NOT NULL,
            replacement TEXT NOT NULL
        );
        CREATE TABLE chosen_lemmas (
            text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            page INTEGER NOT NULL,
            start INTEGER NOT NULL,
            "end" INTEGER NOT NULL,
            lemma TEXT NOT NULL,
            pos TEXT NOT NULL,
            PRIMARY KEY (text, person, page, start, "end")
        )
        """,
    )


@migrations()
def m003_classroom(db: Database) -> None:
    _run(
        db,
        """
        ALTER TABLE people ADD COLUMN name TEXT;
        ALTER TABLE people ADD COLUMN name_key TEXT;
        ALTER TABLE people ADD COLUMN role TEXT NOT NULL DEFAULT 'annotator'
            CHECK (role IN ('learner', 'annotator', 'teacher'));
        ALTER TABLE people ADD COLUMN password_hash TEXT;
        ALTER TABLE people ADD COLUMN joined_at TEXT;
        CREATE UNIQUE INDEX people_by_name ON people (name_key);
        UPDATE people SET role = 'teacher' WHERE id = 1;
        CREATE TABLE sessions (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            token_hash TEXT NOT NULL UNIQUE,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            browser TEXT NOT NULL,
            created_at TEXT NOT NULL
        );
        CREATE TABLE invitations (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            code TEXT NOT NULL UNIQUE,
            kind TEXT NOT NULL,
            role TEXT,
            person INTEGER REFERENCES people ON DELETE CASCADE,
            created_at TEXT NOT NULL,
            expires_at TEXT
        );
        CREATE TABLE assignments (
            text INTEGER PRIMARY KEY REFERENCES texts ON DELETE CASCADE,
            assigned_at TEXT NOT NULL
        );
        CREATE TABLE progress (
            text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            page INTEGER NOT NULL,
            furthest INTEGER NOT NULL,
            read_at TEXT NOT NULL,
            PRIMARY KEY (text, person)
        );
        CREATE TABLE clicks (
            text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            lemma TEXT NOT NULL,
            pos TEXT NOT NULL,
            translation TEXT NOT NULL,
            count INTEGER NOT NULL,
            PRIMARY KEY (text, person, lemma, pos)
        );
        CREATE TABLE tasks (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            title TEXT NOT NULL,
            raters_wanted INTEGER NOT NULL,
            is_open INTEGER NOT NULL DEFAULT 1,
            created_at TEXT NOT NULL
        );
        CREATE TABLE task_items (
            task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
            item INTEGER NOT NULL REFERENCES items,
            lemma TEXT NOT NULL,
            pos TEXT NOT NULL,
            candidates TEXT NOT NULL,
            PRIMARY KEY (task, item)
        );
        CREATE TABLE queue_steps (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            task INTEGER NOT NULL REFERENCES tasks ON DELETE CASCADE,
            item INTEGER NOT NULL REFERENCES items,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            skipped INTEGER NOT NULL,
            UNIQUE (task, item, person)
        );
        ALTER TABLE ratings ADD COLUMN task INTEGER REFERENCES tasks ON DELETE SET NULL;
        CREATE TABLE decisions (
            item INTEGER NOT NULL REFERENCES items,
            translation TEXT NOT NULL,
            rating TEXT NOT NULL CHECK (rating IN ('good', 'acceptable', 'wrong')),
            teacher INTEGER REFERENCES people ON DELETE SET NULL,
            decided_at TEXT NOT NULL,
            PRIMARY KEY (item, translation)
        )
        """,
    )


@migrations()
def m004_books_and_vocabulary(db: Database) -> None:
    _run(
        db,
        """
        ALTER TABLE texts ADD COLUMN deleted_at TEXT;
        ALTER TABLE texts ADD COLUMN counted_pages INTEGER NOT NULL DEFAULT 0;
        CREATE TABLE chapters (
            text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
            page INTEGER NOT NULL,
            title TEXT NOT NULL,
            PRIMARY KEY (text, page)
        );
        CREATE TABLE text_words (
            text INTEGER NOT NULL REFERENCES texts ON DELETE CASCADE,
            headword TEXT NOT NULL,
            count INTEGER NOT NULL,
            PRIMARY KEY (text, headword)
        ) WITHOUT ROWID;
        CREATE TABLE vocabulary (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            guid TEXT NOT NULL DEFAULT (lower(hex(randomblob(8)))),
            source TEXT NOT NULL,
            target TEXT NOT NULL,
            headword TEXT NOT NULL,
            lemma TEXT NOT NULL,
            pos TEXT NOT NULL DEFAULT '',
            translation TEXT NOT NULL DEFAULT '',
            gloss TEXT NOT NULL DEFAULT '',
            status TEXT NOT NULL CHECK (status IN ('learning', 'known', 'ignored')),
            note TEXT NOT NULL DEFAULT '',
            sentence TEXT NOT NULL DEFAULT '',
            start INTEGER NOT NULL DEFAULT 0,
            "end" INTEGER NOT NULL DEFAULT 0,
            batch TEXT,
            card TEXT,
            due_at TEXT,
            created_at TEXT NOT NULL,
            known_at TEXT,
            UNIQUE (person, source, headword, target, translation, gloss)
        );
        CREATE INDEX vocabulary_by_due ON vocabulary (person, status, due_at);
        CREATE TABLE reviews (
            id INTEGER PRIMARY KEY,
            word INTEGER NOT NULL REFERENCES vocabulary ON DELETE CASCADE,
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            grade INTEGER NOT NULL,
            reviewed_at TEXT NOT NULL
        );
        CREATE INDEX reviews_by_word ON reviews (word);
        CREATE TABLE pages_read (
            person INTEGER NOT NULL REFERENCES people ON DELETE CASCADE,
            day TEXT NOT NULL,
            text INTEGER NOT NULL,
            page INTEGER NOT NULL,
            words INTEGER NOT NULL,
            PRIMARY KEY (person, day, text, page)
        )
        """,
    )


@migrations()
def m005_indexes(db: Database) -> None:
    # The last two spare SQLite a scan of both tables for each item that is erased with an account.
    _run(
        db,
        """
        DROP INDEX ratings_by_person;
        CREATE INDEX ratings_by_person ON ratings (person, rated_at, rating);
        CREATE INDEX ratings_by_task ON ratings (task, person, item) WHERE task IS NOT NULL;
        CREATE INDEX items_by_pair ON items (source, target);
        CREATE INDEX reviews_by_person ON reviews (person, reviewed_at);
        CREATE INDEX task_items_by_item ON task_items (item);
        CREATE INDEX queue_steps_by_item ON queue_steps (item)
        """,
    )
