"""The user's database: connections, migrations and backups. This package is private."""

__all__: list[str] = []
