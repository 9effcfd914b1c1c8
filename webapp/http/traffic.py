"""Marking requests that only read, such as clicks and pages, as urgent.

A write is not marked, since it mostly waits for the disk.
"""

from typing import cast

from flask import Flask, current_app

from webapp.http.overload import only_reads
from webapp.jobs.traffic import Traffic


def init_app(app: Flask) -> None:
    app.extensions["traffic"] = watcher = Traffic()
    app.before_request(lambda: watcher.enter() if only_reads() else None)
    app.teardown_request(lambda _error: watcher.leave())


def traffic() -> Traffic:
    return cast(Traffic, current_app.extensions["traffic"])
