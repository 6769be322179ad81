"""Gives a word the same code in batch after batch, so that their tallies merge cheaply."""

import numpy as np
import pyarrow as pa

# Fewer words than this stay in the processor's cache, and are quick to hash.
_MANY_WORDS = 1000


class Vocabulary:
    """The words of one text column. They are forgotten if they do not come back."""

    def __init__(self, most_words: int) -> None:
        self._most_words = most_words
        self._words: pa.Array = pa.nulls(0)
        self._last_code = 0

    def __len__(self) -> int:
        return len(self._words)

    def encode(self, text: pa.ChunkedArray) -> pa.DictionaryArray:
        encoded = self._in_turn(text) or self._hashed(text)
        self._last_code = encoded.indices[-1].as_py() or 0
        return encoded

    def _in_turn(self, text: pa.ChunkedArray) -> pa.DictionaryArray | None:
        """A balanced panel in date order lists the same ids on each date, and needs no hashing."""
        if len(self) < _MANY_WORDS:
            return None
        start = self._last_code + 1
        rounds = (start + len(text)) // len(self) + 1
        if not pa.chunked_array([self._words] * rounds).slice(start, len(text)).equals(text):
            return None
        codes = np.tile(np.arange(len(self), dtype=np.int32), rounds)[start : start + len(text)]
        return pa.DictionaryArray.from_arrays(codes, self._words, safe=False)

    def _hashed(self, text: pa.ChunkedArray) -> pa.DictionaryArray:
        known = len(self)
        chunks = pa.chunked_array([self._words.cast(text.type), *text.chunks]).dictionary_encode()
        words = chunks.chunks[-1].dictionary
        codes = pa.concat_arrays([chunk.indices for chunk in chunks.slice(known).chunks])
        # Known words are hashed again for each batch, which is waste in entity order.
        came_back = np.count_nonzero(codes.fill_null(known).to_numpy() < known)
        has_moved_on = known and came_back < len(text) / 8 and len(words) - known < len(text) / 2
        self._words = pa.nulls(0) if has_moved_on or len(words) > self._most_words else words
        return pa.DictionaryArray.from_arrays(codes, words, safe=False)
