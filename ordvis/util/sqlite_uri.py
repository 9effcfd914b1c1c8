"""The URIs by which SQLite opens a file with options."""

import os
from pathlib import PurePath
from urllib.parse import quote


def read_only_uri(path: PurePath, immutable: bool = True) -> str:
    r"""The URI that opens a SQLite file read-only.

    ``path`` must be absolute. ``immutable`` promises that nothing writes to the file while it is open.

    ``Path.as_uri`` makes the server of a UNC path the URI's host, and SQLite refuses a URI with a host.

    >>> from pathlib import PureWindowsPath
    >>> read_only_uri(PureWindowsPath(r"\\school\home\Åse #1\x.sqlite"))
    'file:////school/home/%C3%85se%20%231/x.sqlite?mode=ro&immutable=1'
    >>> read_only_uri(PureWindowsPath(r"C:\Ordvis\x.sqlite"), immutable=False)
    'file:///C:/Ordvis/x.sqlite?mode=ro&immutable=0'
    """
    name = path.as_posix()
    rooted = name if name.startswith("/") else f"/{name}"
    return f"file://{quote(os.fsencode(rooted), safe='/:')}?mode=ro&immutable={int(immutable)}"
