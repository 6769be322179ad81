"""What the text of some code must hold for a finding to be possible. It is read from `rules/`.

A cue may err only one way: by admitting code that proves harmless.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from leaklint.names import suggests, word_list, words_of
from leaklint.options.check import CheckOptions
from leaklint.static.apis import CAN_LEAK, Api, Apis
from leaklint.static.references import Mentions

# Harmless unless the rows are in time, or some of them are held out.
_OF_ALL_ROWS = {"summarise", "spread", "last_rows", "drop_duplicates", "unique", "random"}
_SHOW_TIME = {"resample", "to_time", "complete", "windows"}
_CUT_ROWS = {"head", "cut_up"}
# `transform` applies a statistic or a fit, either of which is a cue itself.
_SUFFICE = (CAN_LEAK | {"formula", "computes_columns"}) - _OF_ALL_ROWS - _SHOW_TIME - {"transform"}

_TIME_NAMES = ("time", "market", "calendar", "events")
_HELD_OUT_NAMES = ("test", "valid", "train")
_STORED_NAMES = ("post-outcome", "outcomes", "forward")
_LOOPS = frozenset({"range", "xrange", "trange", "enumerate", "iterrows"})
_SLICE = re.compile(r"\[(?:[^\[\]{}:]|\[[^\[\]:]*\])*:")
_COMPUTED_NAME = re.compile(r"getattr\(.*(?:[{+%]|format)")
_PATTERNS = ("given", "number")


class Cues:
    def __init__(self, apis: Apis, options: CheckOptions) -> None:
        self._options = options
        self._methods = _Calls(apis.methods.items())
        self._functions = _Calls(
            (package if name == "*" else name, api)
            for (package, name), api in apis.functions.items()
        )
        lists = [word_list(kind) for kind in _STORED_NAMES]
        stems = {
            text.partition("_")[0]
            for each in lists
            for field, texts in vars(each).items()
            for text in (texts if field != "unless" else ())
        }
        self._stems = frozenset(stems)
        self._scripts = re.compile("|".join(re.escape(s) for s in stems if not s.isascii()) or "$^")
        self._own_columns = {*options.post_outcome, *options.label}
        self._stored: set[str] = set()
        self._judged: set[str] = set()
        self.suffices = cache(self._suffices)

    def _suffices(self, code: Mentions) -> bool:
        """Whether a finding could begin in this code, whatever surrounds it."""
        return (
            self._calls(code, _SUFFICE)
            or ("getattr" in code.names and bool(_COMPUTED_NAME.search(code.block.text)))
            or self._names_stored_future(code)
        )

    def combine(self, codes: Sequence[Mentions]) -> bool:
        """Whether a finding could come of cues that are each harmless alone."""

        def calls(effects: set[str]) -> bool:
            return any(self._calls(code, effects, strings) for code in codes)

        def named(*kinds: str) -> bool:
            return any(suggests(k, name) for code in codes for name in code.names for k in kinds)

        def holds(text: str) -> bool:
            return any(text in code.block.bare for code in codes)

        def is_sliced() -> bool:
            return any(_SLICE.search(code.block.bare) for code in codes)

        def is_in_time() -> bool:
            given = {self._options.time, "panel"}
            return (
                named(*_TIME_NAMES)
                or any(_holds_any(name, given) for code in codes for name in code.names)
                or calls(_SHOW_TIME)
                or is_sliced()  # by dates, it may be
            )

        strings = frozenset[str]().union(*(code.strings for code in codes))
        if calls(_SUFFICE):
            return True
        if calls(_OF_ALL_ROWS) and (is_in_time() or calls(_CUT_ROWS) or named(*_HELD_OUT_NAMES)):
            return True
        if holds("+") and any(code.names & _LOOPS for code in codes) and is_in_time():
            return True  # a loop may look past its current row
        return (holds("*") or holds(".mul")) and named("returns") and named("signal")

    def makes_tables(self, code: Mentions) -> bool:
        return self._calls(code, {"read", "build"})

    def _calls(self, code: Mentions, effects: set[str], strings: Collection[str] = ()) -> bool:
        """Whether the code makes a call with one of the effects, given `strings` as arguments."""
        return self._methods.any_does(code.attributes, effects, strings) or (
            self._functions.any_does(code.functions, effects, strings)
        )

    def _names_stored_future(self, code: Mentions) -> bool:
        new = code.names - self._judged
        self._judged |= new
        self._stored.update(filter(self._is_stored_future, new))
        return not self._stored.isdisjoint(code.names)

    def _is_stored_future(self, name: str) -> bool:
        """Whether a column so named, or whose name so begins, may hold the future when read."""
        if name in self._own_columns:
            return True
        if self._stems.isdisjoint(words_of(name)) and not self._scripts.search(name):
            return False
        is_outcome = suggests("outcomes", name)
        return (
            suggests("post-outcome", name)
            or (is_outcome and bool(re.search(r"\d|_$", name)))
            or (suggests("forward", name) and (is_outcome or suggests("returns", name)))
        )


class _Calls:
    """Each name's effects, with the strings of which each needs one among the arguments."""

    def __init__(self, entries: Iterable[tuple[str, Api]]) -> None:
        self._effects: dict[str, set[tuple[str, frozenset[str]]]] = {}
        for name, api in entries:
            self._effects.setdefault(name, set()).update(_effects_of(api))

    def any_does(self, names: frozenset[str], effects: set[str], strings: Collection[str]) -> bool:
        return any(
            does in effects and (not needed or any(text in strings for text in needed))
            for name in self._effects.keys() & names
            for does, needed in self._effects[name]
        )


def _effects_of(api: Api) -> Iterator[tuple[str, frozenset[str]]]:
    base: dict[str, Any] = {"if": {}, "does": api.does, "ahead": api.ahead, "traits": api.traits}
    for fields in (base, *(base | variant for variant in api.when)):
        needed = _strings_needed(fields["if"])
        yield "shift" if fields["ahead"] else fields["does"], needed
        if {"sorted", "calendar"}.intersection(fields["traits"]):
            yield "to_time", needed


def _strings_needed(conditions: dict[str, Any]) -> frozenset[str]:
    for wanted in conditions.values():
        choices = wanted if isinstance(wanted, list) else [wanted]
        if all(isinstance(c, str) and c.islower() and c not in _PATTERNS for c in choices):
            return frozenset(choices)
    return frozenset()


def _holds_any(name: str, parts: Iterable[str | None]) -> bool:
    return any(part and part.lower() in name.lower() for part in parts)
