"""Splitting text into sentences and tokens, and analysing the tokens. This package is private."""

__all__: list[str] = []
