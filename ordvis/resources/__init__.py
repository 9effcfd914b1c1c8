"""Finding, downloading and installing language data, and opening a pair from it. This package is private."""

__all__: list[str] = []
