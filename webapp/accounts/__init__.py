"""Accounts, logins, invitations and tokens. This package is private."""

__all__: list[str] = []
