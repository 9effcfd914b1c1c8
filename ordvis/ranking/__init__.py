"""Ranking the candidate translations of a word in its context. This package is private."""

__all__: list[str] = []
