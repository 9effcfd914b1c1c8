"""Spares the tests the work that a real server does once, and that they would repeat for each of their apps.

None of this changes what an app answers.
"""

import gc
from functools import cache

from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from ordvis import paths
from ordvis.corpus.table import Table


class _CompiledTemplates(BytecodeCache):
    """Each app still has templates of its own, but their code is compiled once."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


def _share_compiled_templates():
    create, compiled = Flask.create_jinja_environment, _CompiledTemplates()

    def create_sharing(app):
        environment = create(app)
        environment.bytecode_cache = compiled
        return environment

    Flask.create_jinja_environment = create_sharing


def _compile_routes_on_first_use():
    """Werkzeug compiles two functions for each route that build its address. A test uses few of them."""
    compile_builder = Rule._compile_builder

    def compile_later(rule, append_unknown=True):
        builder = cache(lambda: compile_builder(rule, append_unknown))
        return lambda *arguments, **values: builder()(*arguments, **values)

    Rule._compile_builder = compile_later


def _read_bundled_tables_once():
    """No test changes these files. A table that a test has built is read every time."""
    read = Table.__init__

    @cache
    def bundled(path):
        table = Table.__new__(Table)
        read(table, path)
        return table

    def read_once(table, path):
        if path.is_relative_to(paths.DICTIONARIES):
            vars(table).update(vars(bundled(path)))
        else:
            read(table, path)

    Table.__init__ = read_once


def take_shortcuts():
    _read_bundled_tables_once()
    _share_compiled_templates()
    _compile_routes_on_first_use()
    # The language models are millions of objects, and each full collection would go through them all.
    gc.set_threshold(20_000, 20, 100)
