"""What the text of a block says that it may do to tables. It is read from `rules/`.

A cue may err only one way: by admitting code that proves harmless.
"""

import re
from enum import IntEnum
from functools import cache

from leaklint.names import suggests, word_list, words_of
from leaklint.options.check import CheckOptions
from leaklint.static.apis import EFFECTS, Api, Apis
from leaklint.static.blocks import Block
from leaklint.static.vocabulary import LABEL_WITH_HORIZON


class Cue(IntEnum):
    NONE = 0
    TABLES = 1  # it reads, arranges, saves or predicts from a table
    FAULT = 2  # a finding could begin in it


_ON_TABLES = {"read", "save", "sort", "set_index", "concat", "pivot", "melt", "complete"}
_ON_TABLES |= {"build", "assign", "drop", "drop_missing", "query", "predict", "windows", "cut_up"}
# These begin no finding. An effect that is listed nowhere here is taken to be able to.
_HARMLESS = {
    *("same", "itself", "compute", "plain", "show", "blank", "missing", "choose", "argsort"),
    *("reverse", "reset_index", "filter", "one_group", "apply", "pipe", "select", "pop", "insert"),
    *("rename", "name_as", "some_columns", "items", "operate", "between", "column", "date", "head"),
    *("period", "in_window", "folds", "learner", "model", "stateless", "composite", "marker"),
    *("to_time", "unique", "random", "update", "best"),
}
_FAULTS = EFFECTS - _HARMLESS - _ON_TABLES
# Python's own types have methods of these names too.
_COMMON = {name for kind in (str, list, dict) for name in vars(kind)}

_NAMED_FOR = ("post-outcome", "outcomes", "forward")
_LOOPS = frozenset({"range", "xrange", "trange", "enumerate", "iterrows", "while"})
_BY_HAND = re.compile(
    r"""getattr\(.{0,200}(?:[{+%]|format|\)\()  # a method whose name is worked out
    | :[^\[\]\n:]*+\]\ ?=\ ?.*:\]              # a slice that is written over another
    | \.index\ ?(?:-=|=.*-)                    # dates that are moved
    | \.join\([^()]{0,200}on\ ?=               # of tables, though strings have a `join` too
    | \.r_\[                                   # arrays end to end
    | i(?:loc|at)\[-1                          # the last row
    | (?:min|max|sum)\((?<![.\w]....)(?![^()\[\]]*(?:,|\sfor\s))  # of one argument
    """,
    re.VERBOSE,
)
_SUM_IN_BRACKETS = re.compile(r"\[[^\[\]\n]*\w ?\+")
_NAMED_SUM = re.compile(r"\n[ \t]*+(\w++) ?= ?[^\n+]*+\+")
_BUILTIN_STATISTICS = frozenset({"min", "max", "sum"})


class Cues:
    def __init__(self, apis: Apis, options: CheckOptions) -> None:
        self._apis = apis
        cues = {name: _cue_of(api) for name, api in apis.methods.items() if name not in _COMMON}
        self._methods = {name: cue for name, cue in cues.items() if cue}
        self._steps = {name for name, api in apis.methods.items() if "temporal" in api.traits}
        self._of_function = cache(self._function_cue)
        stems = {text.partition("_")[0] for kind in _NAMED_FOR for text in word_list(kind).texts}
        self._stems = frozenset(stems)
        self._stored = {*options.post_outcome, *options.label}
        self._judged: set[str] = set()

    def of(self, block: Block, outside: dict[str, str]) -> Cue:
        """`outside` gives the dotted name of each word in the block that the project lacks."""
        bare = block.bare
        if not self._steps.isdisjoint(block.attributes):
            return Cue.FAULT
        cues = [
            self._methods[name]
            for name in self._methods.keys() & block.attributes
            if f".{name}(" in bare or f".{name})" in bare
        ]
        for word, dotted in outside.items():
            if dotted.partition(".")[0] in self._apis.packages:
                rests = re.findall(rf"{word}(?<![\w.]{word})((?:\.\w+)*)", bare)
                cues += [self._of_function(dotted + rest) for rest in rests]
            elif word == dotted and word not in _BUILTIN_STATISTICS and _is_called(word, bare):
                cues.append(self._of_function(word))
        cue = max(cues, default=Cue.NONE)
        is_fault = (
            cue is Cue.FAULT
            or {"unique", "keep"} <= block.words
            or _BY_HAND.search(bare)
            or (not _LOOPS.isdisjoint(block.words) and _looks_past_its_row(bare))
            or (("*" in bare or ".mul" in bare) and _may_trade(block))
            or self._names_stored_future(block.attributes | block.quoted_words)
        )
        return Cue.FAULT if is_fault else cue

    def _function_cue(self, dotted: str) -> Cue:
        api = self._apis.function(dotted) or self._apis.methods.get(dotted.rpartition("Series.")[2])
        return _cue_of(api) if api else Cue.NONE

    def _names_stored_future(self, names: frozenset[str]) -> bool:
        new = names - self._judged
        self._judged |= new
        self._stored.update(filter(self._is_stored_future, new))
        return not self._stored.isdisjoint(names)

    def _is_stored_future(self, name: str) -> bool:
        """Whether a column so named, or whose name so begins, may hold the future when read."""
        if LABEL_WITH_HORIZON.match(name):
            return True
        if name.isascii() and self._stems.isdisjoint(words_of(name)):
            return False
        is_outcome = suggests("outcomes", name) and not name.startswith("y_t")
        return (
            suggests("post-outcome", name)
            or (is_outcome and bool(re.search(r"\d|_$", name)))
            or (suggests("forward", name) and (is_outcome or suggests("returns", name)))
        )


def _is_called(name: str, bare: str) -> bool:
    return bare.count(f"{name}(") > bare.count(f".{name}(") + bare.count(f"_{name}(")


def _looks_past_its_row(bare: str) -> bool:
    """Whether brackets hold a sum, or a name that is given one."""
    sums = _NAMED_SUM.findall(bare)
    return bool(_SUM_IN_BRACKETS.search(bare)) or any(f"[{name}" in bare for name in sums)


def _may_trade(block: Block) -> bool:
    text = block.text.lower()
    return ("ret" in text.replace("return ", "") or "ch" in text) and all(
        any(suggests(kind, word) for word in block.words | block.quoted_words if word != "return")
        for kind in ("returns", "signal")
    )


def _cue_of(api: Api) -> Cue:
    if "grouped_only" in api.traits:  # the grouping is the cue
        return Cue.NONE
    effects = {api.does, *(variant.get("does", api.does) for variant in api.when)}
    if api.does == "group":
        return Cue.FAULT
    if effects & _FAULTS or {"summarises", "curve"}.intersection(api.traits):
        return Cue.FAULT
    return Cue.TABLES if effects & _ON_TABLES else Cue.NONE
