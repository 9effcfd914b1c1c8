"""Background work with progress. Private."""

__all__: list[str] = []
