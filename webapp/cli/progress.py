"""Progress bars on standard error."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from tqdm import tqdm

from ordvis.util.progress import Report

_STEPS = {
    "download": ("Fetching", "B"),
    "install": ("Installing", " entries"),
    "index": ("Building word vectors", " words"),
}


@contextmanager
def progress_bars() -> Iterator[Report]:
    """Yield a ``Report`` that draws progress bars. A step that starts again gets a new bar."""
    bars: dict[str, tqdm] = {}
    with ExitStack() as shown:

        def report(step: str, done: int, total: int | None) -> None:
            if step not in bars or done < bars[step].n:
                shown.close()
                bars.clear()
                title, unit = _STEPS[step]
                bar = tqdm(desc=title, unit=unit, total=total, unit_scale=True, mininterval=0.5)
                bars[step] = shown.enter_context(bar)
            bars[step].update(done - bars[step].n)

        yield report
