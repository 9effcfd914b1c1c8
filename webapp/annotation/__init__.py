"""Ratings, gold sets and their file formats. Private."""

__all__: list[str] = []
