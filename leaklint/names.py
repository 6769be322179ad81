"""What a column or variable name suggests, from the word lists in `rules/words/`."""

import re
from dataclasses import dataclass, fields
from functools import cache, lru_cache

from leaklint.catalog import bundled, parse_yaml

_WORD = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")


@dataclass(frozen=True)
class WordList:
    """One file of `rules/words/`. A name matches by any one of the fields."""

    whole: frozenset[str]  # the whole name
    first: frozenset[str]  # its first word
    last: frozenset[str]  # its last word, numbers aside
    suffix: frozenset[str]  # its last word, after at least one other
    anywhere: frozenset[str]  # any of its words
    ending: frozenset[str]  # the end of its last word, as in `tradedate`
    inside: frozenset[str]  # any part of it, for scripts that have no word breaks
    unless: frozenset[str]  # words that rule a name out, if `whole` and `inside` do not match

    @property
    def texts(self) -> set[str]:
        """All that can make a name match."""
        return {text for key, texts in vars(self).items() if key != "unless" for text in texts}

    def matches(self, name: str) -> bool:
        joined, words = _whole_and_words(name)
        if joined in self.whole or any(map(joined.__contains__, self.inside)):
            return True
        if not words or not self.unless.isdisjoint(words):
            return False
        return (
            words[0] in self.first
            or words[-1] in self.last
            or (len(words) > 1 and words[-1] in self.suffix and not words_of(name)[-2].isdigit())
            or not self.anywhere.isdisjoint(words)
            or words[-1].endswith(tuple(self.ending))
        )


@lru_cache(maxsize=65536)
def words_of(name: str) -> tuple[str, ...]:
    """`tradeDate_2` gives `trade`, `date` and `2`."""
    return tuple([word.lower() for word in _WORD.findall(name)])


@lru_cache(maxsize=65536)
def _whole_and_words(name: str) -> tuple[str, tuple[str, ...]]:
    """Numbers and their units are no words: `beta_1y` is not about `y`."""
    parts = words_of(name)
    pairs = zip(("", *parts), parts, strict=False)
    words = [w for before, w in pairs if not w.isdigit() and (len(w) > 1 or not before.isdigit())]
    return "_".join(parts), tuple(words)


@cache
def word_list(kind: str) -> WordList:
    lists = parse_yaml((bundled("rules") / "words" / f"{kind}.yaml").read_text(encoding="utf-8"))
    return WordList(**{key.name: frozenset(lists.get(key.name, ())) for key in fields(WordList)})


@lru_cache(maxsize=65536)
def suggests(kind: str, name: str) -> bool:
    """Whether a name matches `rules/words/<kind>.yaml`."""
    return word_list(kind).matches(name)


def is_time_name(name: str) -> bool:
    return suggests("time", name)


def is_entity_name(name: str) -> bool:
    return suggests("entity", name) and not is_time_name(name)


def is_label_name(name: str) -> bool:
    return suggests("label", name)


def is_as_of_name(name: str) -> bool:
    return suggests("as-of", name)
