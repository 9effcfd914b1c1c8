"""A page or a word panel, put together from the packages below. Private."""

__all__: list[str] = []
