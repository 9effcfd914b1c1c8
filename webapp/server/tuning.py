"""Settings of the interpreter and the memory allocator that suit a server."""

import ctypes
import gc
import sys

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """Call this before any thread starts.

    glibc gives each thread a heap of its own, which adds 50 MB to a class's peak memory. MALLOC_ARENA_MAX
    has the same effect as this call, but only if it is set before Python starts.
    """
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        set_option(_M_ARENA_MAX, 1)


def tune_the_interpreter() -> None:
    """Call this once the app is loaded."""
    # The caches hold many small objects, and a full collection of them would hold up a click.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
    # A thread gives way at every query, and by default waits 5 ms to go on while another is busy.
    sys.setswitchinterval(0.001)
