"""Vectors for sentences and phrases. A text's vectors depend on nothing but the text."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cachedmethod
from numpy.typing import NDArray

from ordvis.encoder.layout import LAYERS
from ordvis.encoder.network import Network
from ordvis.errors import UserError
from ordvis.util.optional import require_encoder_packages

__all__ = ["LANGUAGES", "LAYERS", "Encoded", "Encoder"]

# Those on the model's card, and Nynorsk, which is close enough to Bokmål.
LANGUAGES = frozenset(
    """ar bg ca cs da de el en es et fa fi fr gl gu he hi hr hu hy id it ja ka ko ku lt lv mk mn mr ms my
    nb nl nn pl pt ro ru sk sl sq sr sv th tr uk ur vi zh""".split()  # noqa: SIM905
)
# A piece or a phrase takes 1.5 kB. A page has about 700 pieces, and its clicks need about 3,000 phrases.
_CACHED_PIECES = 3_000
_CACHED_PHRASES = 6_000
# Larger batches fall out of the processor's cache.
_BATCH_PIECES = 128
# A sentence's spans and states, as the cache holds them.
_Rounded = tuple[NDArray[np.int32], NDArray[np.float16]]


class Encoded(NamedTuple):
    # [pieces, 2]: code-point offsets. A piece that stands only for a space is empty.
    spans: NDArray[np.int32]
    # [pieces, len(LAYERS), width]
    states: NDArray[np.float32]


class Encoder:
    """Thread-safe. The model is opened on first use. Results are rounded to float16, cached or not."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._opened: Network | None = None
        self._cache_lock = threading.Lock()
        self._sentences: LRUCache[object, _Rounded] = LRUCache(
            _CACHED_PIECES, lambda found: len(found[0]) + 1
        )
        self._phrases: LRUCache[str, NDArray[np.float16]] = LRUCache(_CACHED_PHRASES)

    def sentence(self, text: str) -> Encoded:
        """Every piece in its context. A text too long for the model is read in equal parts."""
        spans, states = self._rounded_sentence(text)
        return Encoded(spans.copy(), states.astype(np.float32))

    @cachedmethod(lambda self: self._sentences, lock=lambda self: self._cache_lock)
    def _rounded_sentence(self, text: str) -> _Rounded:
        network = self._network()
        numbers, spans = network.split(text)
        parts = np.array_split(np.array(numbers, int), -(-len(numbers) // network.most_pieces) or 1)
        states = np.concatenate([network.states([part.tolist()])[0] for part in parts])
        return np.array(spans, np.int32).reshape(-1, 2), states.astype(np.float16)

    def phrases(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """[len(texts), len(LAYERS), width]: the mean of each text's pieces, or zeros if it has none."""
        with self._cache_lock:
            found = {text: self._phrases.get(text) for text in texts}
        for text, mean in self._means([text for text, cached in found.items() if cached is None]):
            with self._cache_lock:
                found[text] = self._phrases[text] = mean
        means = np.array([found[text] for text in texts], np.float32)
        return means.reshape(len(texts), len(LAYERS), self._network().width)

    def _means(self, texts: Sequence[str]) -> Iterator[tuple[str, NDArray[np.float16]]]:
        network = self._network()
        by_length = defaultdict(list)
        for text in texts:
            numbers = network.split(text)[0][: network.most_pieces]
            by_length[len(numbers)].append((text, numbers))
        for length, alike in by_length.items():
            step = max(1, _BATCH_PIECES // (length + 2))
            for start in range(0, len(alike), step):
                batch = dict(alike[start : start + step])
                for text, states in zip(batch, network.states(list(batch.values())), strict=True):
                    yield text, (states.sum(axis=0) / max(length, 1)).astype(np.float16)

    def _network(self) -> Network:
        with self._lock:
            if self._opened is None:
                require_encoder_packages()
                try:
                    self._opened = Network(self._folder)
                # ONNX Runtime's errors share no narrower class.
                except Exception as error:
                    raise UserError(
                        "The encoder cannot be opened (%(reason)s). Remove it on the Languages page, or "
                        "install it again with “ordvis add encoder”.",
                        reason=str(error)[:300],
                    ) from error
            return self._opened
