"""Which cutoffs to probe, and in what order. Only the data and the seed decide that."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.options.audit import ProbeOptions
from leaklint.panel.clock import MISSING
from leaklint.panel.stamps import Instants
from leaklint.runtime.inputs.futures import Probe
from leaklint.runtime.inputs.tables import Inputs
from leaklint.runtime.outputs.layout import Output
from leaklint.runtime.probing.hints import HintFinder, Hints

# Cutoffs, each with the entities that a sample must keep for it.
Plan = dict[int, set[int]]

_MOST_GUIDED = 12
_ROWS_FOR_GUIDED = 1_500_000
_LIKELY_PER_SPREAD = 2


def chosen_cutoffs(inputs: Inputs, options: ProbeOptions) -> list[int]:
    """The user's cutoffs, each of which must have data on both sides."""
    clock, earliest = inputs.clock, _first_allowed(inputs, options)
    span = f"'{clock.name}' runs from {clock.show(clock.ends[0])} to {clock.show(clock.ends[-1])}"
    instants = []
    for given in options.cutoffs:
        instant = clock.parse(given)
        if not clock.ends[0] <= instant < inputs.last_known or instant > clock.later(1)[-1]:
            side = "before" if instant < clock.ends[0] else "after"
            raise InputError(f"The cutoff {given} has no data {side} it: {span}.")
        if instant < earliest:
            raise InputError(f"The cutoff {given} lies inside the window that `--fit-end` allows.")
        instants.append(instant)
    if earliest >= inputs.last_known:
        raise InputError(f"`--fit-end {options.fit_end}` has no data after it: {span}.")
    return instants


def _first_allowed(inputs: Inputs, options: ProbeOptions) -> int:
    fit_end: Any = options.fit_end
    return MISSING + 1 if fit_end is None else inputs.clock.parse(fit_end, "fit-end date")


class Schedule:
    """`output` is None for an as-of function, which can be asked about any period."""

    def __init__(self, inputs: Inputs, output: Output | None, options: ProbeOptions) -> None:
        times = inputs.decisions if output is None else _distinct(output.times)
        earliest = _first_allowed(inputs, options)
        self.cutoffs: Instants = times[(times >= earliest) & (times < inputs.last_known)]
        self._inputs, self._output, self._options = inputs, output, options
        self._finder = HintFinder(self.cutoffs, np.random.default_rng(options.seed))
        self._value_hints: list[Hints] = []
        places = np.searchsorted(self.cutoffs, chosen_cutoffs(inputs, options), side="right") - 1
        self.chosen: list[int] = self.cutoffs[places[places >= 0]].tolist()

    def fixed(self) -> list[Probe]:
        """The user's cutoffs, a hybrid at 70%, and cuts at 20% and after the first period."""
        seed, last = self._options.seed, len(self.cutoffs) - 1
        early, late = int(0.2 * last), int(0.7 * last)
        # Coprime to 2, 3, 5 and 7, the two cannot both fall on the end of a week or a month.
        while late > early + 1 and math.gcd(late - early, 210) > 1:
            late -= 1
        cuts = dict.fromkeys([*self.chosen, int(self.cutoffs[early]), int(self.cutoffs[0])])
        hybrid = Probe("hybrid", int(self.cutoffs[late]), seed)
        return [hybrid, *(Probe("cut", cutoff, seed) for cutoff in cuts)]

    def late_cut(self) -> Probe:
        """For a function that needs a long history."""
        return Probe(
            "cut", int(self.cutoffs[int(0.9 * (len(self.cutoffs) - 1))]), self._options.seed
        )

    def guided(self) -> Plan:
        """A few cutoffs that between them touch as many kinds of odd value as they can."""
        self._value_hints = self._finder.in_values(self._inputs, self._output)
        untouched = [set(hints.places.tolist()) for hints in self._value_hints]
        chosen: list[int] = []
        while untouched and len(chosen) < _MOST_GUIDED:
            votes: Counter[int] = Counter()
            for places in untouched:
                # A kind that shows at few cutoffs has more need of one of them.
                votes.update(dict.fromkeys(sorted(places), 1 + 8 // len(places)))
            chosen.append(votes.most_common(1)[0][0])
            untouched = [places for places in untouched if chosen[-1] not in places]
        return self._plan(chosen, self._value_hints)

    @property
    def guided_on_all_data(self) -> int:
        return max(_ROWS_FOR_GUIDED // self._inputs.size, 1)

    def sweep(self, done: set[int]) -> Plan:
        """Up to `--probes` cutoffs with those `done`: likely ones, and others spread between."""
        hints = [*self._finder.in_time(self._inputs), *self._value_hints]
        likely, spread = _in_turn(hints), iter(self._finder.everywhere().places.tolist())
        turns = zip_longest(*[likely] * _LIKELY_PER_SPREAD, spread)
        chosen: dict[int, None] = {}
        for place in (place for turn in turns for place in turn if place is not None):
            if len(chosen) + len(done) >= self._options.probes:
                break
            if int(self.cutoffs[place]) not in done:
                chosen[place] = None
        return self._plan(list(chosen), hints)

    def _plan(self, places: list[int], hints: list[Hints]) -> Plan:
        entities: dict[int, set[int]] = {place: set() for place in places}
        for kind in hints:
            for place, entity in zip(kind.places.tolist(), kind.entities.tolist(), strict=True):
                if place in entities and entity >= 0:
                    entities[place].add(entity)
        return {int(self.cutoffs[place]): kept for place, kept in entities.items()}


def _distinct(times: Instants) -> Instants:
    return np.sort(pd.unique(times))


def _in_turn(hints: Sequence[Hints]) -> Iterator[int]:
    """The best of each kind, then the next best of each, with no repeats."""
    seen: set[int] = set()
    for turn in zip_longest(*(kind.places.tolist() for kind in hints)):
        for place in turn:
            if place is not None and place not in seen:
                seen.add(place)
                yield place
