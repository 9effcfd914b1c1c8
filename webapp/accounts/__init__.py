"""The people who read and rate. Private."""

__all__: list[str] = []
