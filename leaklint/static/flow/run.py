"""The state of one file's analysis, which every part of the interpreter is handed."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any

from leaklint.options.check import CheckOptions
from leaklint.static.apis import Apis
from leaklint.static.blocks import Block
from leaklint.static.flow.facts import CLEAN, Cause, Column, Context, Kind, Rows
from leaklint.static.flow.ledger import FEATURES, Arrival, Input, Ledger, Sink
from leaklint.static.flow.plumbing import Plumbing
from leaklint.static.flow.scopes import Scope
from leaklint.static.flow.values import Data, Function
from leaklint.static.parsing import Site, parse
from leaklint.static.project import File, Project
from leaklint.static.relevance import Relevance


@dataclass
class Run:
    project: Project
    relevance: Relevance
    apis: Apis
    options: CheckOptions
    ledger: Ledger = field(default_factory=Ledger)
    context: Context = field(default_factory=lambda: Context(""))
    control: Column = CLEAN  # what the conditions of the enclosing `if`s peeked at
    arms: tuple[tuple[int, int], ...] = ()  # which arm of each undecided `if` is running
    set_in_arm: dict[tuple[int, int, str], int] = field(default_factory=dict)
    repeats: int = 1  # how many times the enclosing loops run their bodies
    marked_label: bool = False  # the running statement has a `# leaklint: label` comment
    modules: dict[File, Scope] = field(default_factory=dict)
    active: set[Any] = field(default_factory=set)  # the functions being run, to end recursion
    calls_made: Counter[Any] = field(default_factory=Counter)
    plumbing: Plumbing = field(default_factory=Plumbing)
    invoked: dict[str, set[Block]] = field(default_factory=lambda: defaultdict(set))  # by entry
    ever_invoked: set[Block] = field(default_factory=set)
    uncalled: dict[Any, Function | None] = field(default_factory=dict)  # inner functions, by node
    unparsed: set[Block] = field(default_factory=set)
    unfollowed: set[str] = field(default_factory=set)

    def statements(self, block: Block) -> Any:
        parsed = parse(block)
        if parsed.problem:
            self.unparsed.add(block)
        return parsed.body

    def cause(self, kind: Kind, rule: str, site: Site, rows: Rows, **facts: Any) -> Cause:
        cause = Cause(kind, rule, site, self.context, rows, **facts)
        self.ledger.causes.append(cause)
        return cause

    def arrive(self, sink: Sink, data: Data, site: Site, name: str = "") -> None:
        if sink is Sink.SCORE and data.columns and not data.closed:
            return  # showing a whole frame says nothing of what each column is for
        if self.options.decision_time == "start" and sink in FEATURES:
            chosen = data.closed or sink in (Sink.MODEL, Sink.INPUTS)
            used = [(n, c) for n, c in data.columns.items() if chosen or c.made_at]
            self.ledger.features += [Input(n, c, site, self.context) for n, c in used]
        if sink in (Sink.SAVED, Sink.TABLE):
            made = ((name, c) for name, c in data.columns.items() if c.made_at and c.current)
            self.ledger.handed_on += [Input(n, c, site, self.context) for n, c in made]
        for own_name, column in data.parts():
            self.arrive_column(sink, column, data.rows, site, own_name or name)

    def arrive_column(self, sink: Sink, column: Column, rows: Rows, site: Site, name: str) -> None:
        for taint in column.taints:
            arrival = Arrival(sink, taint, site, self.context, name, rows)
            self.ledger.arrivals[taint.cause].append(arrival)
