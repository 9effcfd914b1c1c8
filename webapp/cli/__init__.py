"""The command line: each module parses, calls and prints. Private."""

__all__: list[str] = []
