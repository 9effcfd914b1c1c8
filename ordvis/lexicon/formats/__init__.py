"""A reader for each dictionary format. Each yields entries and links. This package is private."""

__all__: list[str] = []
