"""Ordvis, a reading assistant.

Everything importable from this package is private and may change in any release. The public
interface is the ``ordvis`` command and the HTTP routes in docs/reference/interface.md.
"""

__all__: list[str] = []
