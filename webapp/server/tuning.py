"""Settings of the interpreter and the memory allocator that suit a server."""

import ctypes
import gc
import os
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

# The numbers of mallopt's options.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


def tune_the_allocator() -> None:
    """Make glibc's allocator use less memory. Call this before any thread starts.

    Environment variables could do the same, but only if they were set before Python starts.
    """
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        # By default glibc gives each thread a heap of its own, which adds 50 MB to a class's peak memory.
        set_option(_M_ARENA_MAX, 1)
        # By default large blocks come from the heap too, and leave holes in it that are never given back.
        set_option(_M_MMAP_THRESHOLD, 1 << 20)
        set_option(_M_TRIM_THRESHOLD, 4 << 20)


def tune_the_interpreter() -> None:
    """Call this once the app is loaded."""
    # The caches hold about a million objects, and the garbage collector takes half a second to go through
    # them. A request leaves almost no garbage, so the collector mostly looks at new objects only.
    gc.freeze()
    gc.set_threshold(5_000, 1_000, 10)
    # A thread releases the GIL at every SQLite query. By default it then waits 5 ms to get it back from a
    # busy thread.
    sys.setswitchinterval(0.001)


def usable_cores() -> list[int]:
    return sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else list(range(os.cpu_count() or 1))


def keep_to(cores: Collection[int], process: int) -> None:
    """Run all of a process's threads on these cores. Only Linux can do this.

    Otherwise the threads of two busy processes keep moving between cores, and lose the processor's caches
    each time. That cost about a fifth of the processor time in benchmarks/school.py.
    """
    if sys.platform == "linux":
        # A thread may end meanwhile, and a container may forbid the call.
        for thread in Path(f"/proc/{process}/task").glob("*"):
            with suppress(OSError):
                os.sched_setaffinity(int(thread.name), cores)
