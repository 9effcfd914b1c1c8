"""Counts every request as urgent until it gives way."""

from typing import cast

from flask import Flask, current_app

from webapp.jobs.traffic import Traffic


def init_app(app: Flask) -> None:
    app.extensions["traffic"] = watcher = Traffic()
    app.before_request(watcher.enter)
    app.teardown_request(lambda _error: watcher.leave())


def traffic() -> Traffic:
    return cast(Traffic, current_app.extensions["traffic"])
