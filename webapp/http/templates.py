"""Two changes to Jinja that together halve the time that the word panel takes to render."""

from collections.abc import Callable, Hashable, MutableMapping
from functools import lru_cache
from typing import Any

from flask.templating import Environment
from markupsafe import Markup

from webapp.http.locales import rendering_language

_REMEMBERED_CALLS = 200


class FastEnvironment(Environment):
    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.globals["remembered"] = remembered

    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's default is a chain of two dicts, which is slow to search at every import of a macro.

        With this copy, a global must be registered before the first template is loaded.
        """
        return {**self.globals, **(own or {})}


def remembered(macro: Callable[..., Markup]) -> Callable[..., Markup]:
    """Cache a macro whose output depends only on its arguments and on the interface's language.

    Write ``{% set name = remembered(name) %}`` after the macro, in a file that other templates import.
    """

    @lru_cache(_REMEMBERED_CALLS)
    def render(_language: str, *arguments: Hashable) -> Markup:
        return macro(*arguments)

    return lambda *arguments: render(rendering_language(), *arguments)
