"""Vocabulary and review. Private."""

__all__: list[str] = []
