"""Data sets, evaluation measures, and the training of models. This package is private."""

__all__: list[str] = []
