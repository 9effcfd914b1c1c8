"""Uploaded dictionaries that wait for the user to confirm them."""

import secrets
import threading
from contextlib import ExitStack
from dataclasses import dataclass

from ordvis.resources.own_dictionaries import OwnFile
from webapp import limits


@dataclass(frozen=True)
class Upload:
    file: OwnFile
    # Closing this deletes the scratch folder that holds the uploaded files.
    folder: ExitStack


class WaitingUploads:
    """The list is kept in memory. After a restart, the uploads are deleted like other temporary folders."""

    def __init__(self) -> None:
        self._uploads: dict[str, Upload] = {}
        self._lock = threading.Lock()

    def add(self, upload: Upload) -> str:
        """Returns the token that finds it again."""
        token = secrets.token_hex(16)
        with self._lock:
            self._uploads[token] = upload
            if len(self._uploads) > limits.WAITING_UPLOADS:
                self._uploads.pop(next(iter(self._uploads))).folder.close()
        return token

    def find(self, token: str) -> Upload | None:
        return self._uploads.get(token)

    def remove(self, token: str) -> Upload | None:
        """Of several callers, only one gets the upload. That one must close its folder."""
        with self._lock:
            return self._uploads.pop(token, None)
