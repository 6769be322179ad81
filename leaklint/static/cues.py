"""What the text of some code must hold for a finding to be possible. It is read from `rules/`.

A cue may err only one way: by admitting code that proves harmless.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from leaklint.names import suggests, word_list, words_of
from leaklint.options.check import CheckOptions
from leaklint.static.apis import EFFECTS, ROW_STEPS, Api, Apis
from leaklint.static.references import Mentions

# Harmless unless the rows are in time, or some of them are held out.
_OF_ALL_ROWS = {"summarise", "spread", "last_rows", "drop_duplicates", "unique", "random"}
_SHOW_TIME = {"resample", "to_time", "complete", "windows"}
_CUT_ROWS = {"head", "cut_up"}
# These begin no finding. An effect that is listed nowhere here is taken to be able to.
_HARMLESS = {
    *("same", "itself", "compute", "plain", "read", "save", "show", "build", "blank", "missing"),
    *("choose", "sort", "argsort", "reverse", "set_index", "reset_index", "filter", "query"),
    *("drop_missing", "group", "one_group", "apply", "pipe", "assign", "select", "drop", "pop"),
    *("insert", "rename", "name_as", "some_columns", "items", "merge", "concat", "pivot", "melt"),
    *("align", "operate", "between", "column", "over", "date", "period", "in_window", "folds"),
    *("learner", "model", "stateless", "composite", "marker", "predict", "transform"),
}
_SUFFICE = EFFECTS - _HARMLESS - _OF_ALL_ROWS - _SHOW_TIME - _CUT_ROWS

_TIME_OR_SPLIT_NAMES = ("time", "market", "calendar", "events", "test", "valid", "train")
_STORED_NAMES = ("post-outcome", "outcomes", "forward")
_LOOPS = frozenset({"range", "xrange", "trange", "enumerate", "iterrows", "while"})
_SLICE = re.compile(r"\[(?:[^\[\]{}:]|\[[^\[\]:]*\])*:")
_COMPUTED_NAME = re.compile(r"getattr\(.*(?:[{+%]|format)")
_LAST_ROW_OR_COUNT = re.compile(r"\[-|\(len\)")
_PATTERNS = ("given", "number")

# The strings that a call could be given; None stands for any.
Strings = Collection[str] | None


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
        self.has_any = cache(self._has_any)
        self._shows_time_or_split = cache(self._has_time_or_split)

    def _suffices(self, code: Mentions) -> bool:
        """Whether a finding could begin in this code, whatever surrounds it."""
        return (
            self._calls(code, _SUFFICE)
            or ("getattr" in code.names and bool(_COMPUTED_NAME.search(code.block.text)))
            or (self._calls(code, {"period"}) and self._calls(code, {"merge"}))
            or self._names_stored_future(code)
        )

    def _has_any(self, code: Mentions) -> bool:
        """Whether a finding could begin in this code, given the right surroundings."""
        return (
            self.suffices(code)
            or self._calls(code, _SUFFICE, None)
            or self._spans_rows(code, None)
            or _names(code, "signal")
        )

    def combine(self, codes: Sequence[Mentions], around: Iterable[Mentions]) -> bool:
        """Whether cues that are harmless alone add up. `around` is all of the code's files."""
        strings = frozenset[str]().union(*(code.strings for code in codes))
        if any(self._calls(code, _SUFFICE, strings) for code in codes):
            return True
        if any(self._spans_rows(code, strings) for code in codes) and any(
            map(self._shows_time_or_split, around)
        ):
            return True
        return all(any(_names(code, kind) for code in codes) for kind in ("returns", "signal"))

    def makes_tables(self, code: Mentions) -> bool:
        return self._calls(code, {"read", "build"})

    def _spans_rows(self, code: Mentions, strings: Strings) -> bool:
        """Whether it may take a statistic or the last row, or loop over the rows."""
        return (
            self._calls(code, _OF_ALL_ROWS, strings)
            or bool(_LAST_ROW_OR_COUNT.search(code.block.bare))
            or not _LOOPS.isdisjoint(code.names)
        )

    def _has_time_or_split(self, code: Mentions) -> bool:
        given = [name.lower() for name in (self._options.time, "panel") if name]
        return (
            self._calls(code, _SHOW_TIME | _CUT_ROWS | ROW_STEPS)
            or bool(_SLICE.search(code.block.bare))
            or any(name in code.block.text.lower() for name in given)
            or _names(code, *_TIME_OR_SPLIT_NAMES)
        )

    def _calls(self, code: Mentions, effects: set[str], strings: Strings = ()) -> bool:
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

    def any_does(self, names: frozenset[str], effects: set[str], strings: Strings) -> bool:
        return any(
            does in effects and (not needed or strings is None or any(s in strings for s in needed))
            for name in self._effects.keys() & names
            for does, needed in self._effects[name]
        )


def _effects_of(api: Api) -> Iterator[tuple[str, frozenset[str]]]:
    base: dict[str, Any] = {"if": {}, "does": api.does, "ahead": api.ahead, "traits": api.traits}
    for fields in (base, *(base | variant for variant in api.when)):
        needed = _strings_needed(fields["if"])
        yield "shift" if fields["ahead"] else fields["does"], needed
        if "summarises" in fields["traits"]:
            yield "summarise", needed
        if {"sorted", "calendar"}.intersection(fields["traits"]):
            yield "to_time", needed


def _strings_needed(conditions: dict[str, Any]) -> frozenset[str]:
    for wanted in conditions.values():
        choices = wanted if isinstance(wanted, list) else [wanted]
        if all(isinstance(c, str) and c.islower() and c not in _PATTERNS for c in choices):
            return frozenset(choices)
    return frozenset()


def _names(code: Mentions, *kinds: str) -> bool:
    return any(suggests(kind, name) for name in code.names for kind in kinds)
