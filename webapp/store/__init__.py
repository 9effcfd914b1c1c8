"""The user's database: connections and migrations. Private."""

__all__: list[str] = []
