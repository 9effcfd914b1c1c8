"""Running work in the background, one job at a time, while pages ask how far it is."""

import logging
import sqlite3
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from webapp.errors import UserError
from webapp.faults import explained
from webapp.jobs.progress import Report


@dataclass
class Job:
    name: str
    step: str = "wait"
    done: int = 0
    total: int | None = None
    finished: bool = False
    error: UserError | None = None
    # What the work returned.
    result: object = None

    def report(self, step: str, done: int, total: int | None) -> None:
        self.step, self.done, self.total = step, done, total


class Jobs:
    """Jobs are kept in memory only, so their work must be safe to stop at any point."""

    def __init__(self, instance: Path) -> None:
        self._instance = instance
        self._jobs: dict[str, Job] = {}
        self._listing = threading.Lock()
        self._working = threading.Lock()

    def start(self, name: str, work: Callable[[Report], object]) -> bool:
        """Start the work, unless a job of this name is under way."""
        with self._listing:
            if name in self._jobs and not self._jobs[name].finished:
                return False
            job = self._jobs[name] = Job(name)
        threading.Thread(target=self._run, args=(job, work), daemon=True).start()
        return True

    def find(self, name: str) -> Job | None:
        return self._jobs.get(name)

    def all(self) -> list[Job]:
        with self._listing:
            return list(self._jobs.values())

    def forget(self, job: Job) -> None:
        with self._listing:
            if job.finished and self._jobs.get(job.name) is job:
                del self._jobs[job.name]

    def _run(self, job: Job, work: Callable[[Report], object]) -> None:
        try:
            with self._working:
                job.result = work(job.report)
        except UserError as error:
            job.error = error
        except (OSError, sqlite3.DatabaseError) as error:
            job.error = explained(error, self._instance)
        except Exception:
            logging.getLogger(__name__).exception("The job %s failed", job.name)
            job.error = UserError("Something went wrong in Ordvis. The details are in the server's log.")
        finally:
            job.finished = True
