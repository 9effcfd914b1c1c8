"""The web pages and the API: each module parses, calls and renders. Private."""

__all__: list[str] = []
