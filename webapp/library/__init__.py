"""Saved texts and their pages. Private."""

__all__: list[str] = []
