"""Running heavy work in a process of its own.

Python runs one thread at a time, so seconds of parsing in the server would slow every click, and the
memory that it took would never be given back.

ProcessPoolExecutor does not fit. Its workers run the main script again, which repeats or breaks a
user's script that calls Ordvis, and they import Python files from the working folder.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ordvis.errors import UserError

_Result = TypeVar("_Result")


def in_child(work: Callable[..., _Result], *arguments: object) -> _Result:
    """Call ``work(*arguments)`` in a child process, and return its result or raise its exception.

    ``work`` must be a module-level function, because it is pickled, as are its arguments and its result.
    """
    # -P keeps the working folder, which may hold anyone's files, off the import path.
    command = [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"]
    done = subprocess.run(command, input=pickle.dumps((work, arguments)), stdout=subprocess.PIPE, check=False)
    if done.returncode:
        raise UserError("The work was stopped before it was done, perhaps for lack of memory. Try again.")
    result, error = pickle.loads(done.stdout)
    if error:
        raise error
    return cast(_Result, result)


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    answer, sys.stdout = sys.stdout.buffer, sys.stderr
    work, arguments = pickle.load(sys.stdin.buffer)
    outcome: tuple[Any, Exception | None]
    try:
        outcome = work(*arguments), None
    except Exception as error:
        outcome = None, error
    pickle.dump(outcome, answer)
