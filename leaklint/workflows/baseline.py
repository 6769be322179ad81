"""The baseline file: findings that a team has accepted for now, so that only new ones fail."""

import json
import os
from collections import Counter
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from leaklint.catalog import fault_of
from leaklint.errors import InputError
from leaklint.files import shown_path, write_atomically
from leaklint.findings import Finding, Report, unformatted

VERSION = 1


@dataclass(frozen=True, order=True)
class _Entry:
    """`target` is relative to the baseline's folder, so that it holds from any working folder."""

    target: str
    engine: str
    rule: str
    severity: str
    subject: str

    @classmethod
    def of(cls, finding: Finding, folder: Path) -> "_Entry":
        target = _relative(finding.target or finding.path or "", folder)
        return cls(target, finding.engine, finding.rule, finding.severity, finding.subject)

    def key(self) -> "_Entry":
        if self.engine != "check":
            return self
        return replace(self, rule=fault_of(self.rule), subject=unformatted(self.subject))


def matcher(path: str) -> Callable[[Finding], bool]:
    """Tells if a finding is in the baseline. An entry matches only as often as it was counted."""
    folder = Path(os.path.abspath(path)).parent
    left = _by_key(_read(Path(path)))

    def is_known(finding: Finding) -> bool:
        key = _Entry.of(finding, folder).key()
        left[key] -= 1
        return left[key] >= 0

    return is_known


def update(path: str, report: Report, was_reported: Callable[[str], bool]) -> str:
    """Record the report's findings, and forget only those that this run shows to be gone."""
    folder = Path(os.path.abspath(path)).parent
    covered = {(engine, _relative(target, folder)) for engine, target in report.covered}

    def is_settled(entry: _Entry) -> bool:
        deleted = entry.engine == "check" and not os.path.exists(folder / entry.target)
        return deleted or ((entry.engine, entry.target) in covered and was_reported(entry.rule))

    stored = _read(Path(path)) if os.path.exists(path) else Counter()
    entries = Counter({entry: count for entry, count in stored.items() if not is_settled(entry)})
    kept = _by_key(entries)
    for entry in (_Entry.of(finding, folder) for finding in report.findings if finding.fails):
        kept[entry.key()] -= 1
        if kept[entry.key()] < 0:
            entries[entry] += 1
    write_atomically(Path(path), text(entries).encode(errors="backslashreplace"))
    return f"Wrote the baseline {shown_path(path)}; findings in it: {entries.total()}."


def text(entries: Counter[_Entry]) -> str:
    """An entry per line, sorted, so that a change reads well as a diff."""
    lines = [
        json.dumps({**asdict(entry), "count": count}, ensure_ascii=False)
        for entry, count in sorted(entries.items())
    ]
    listed = "".join(f"\n  {line}," for line in lines).removesuffix(",")
    return f'{{"version": {VERSION}, "findings": [{listed}\n]}}\n'


def _read(path: Path) -> Counter[_Entry]:
    name = shown_path(path)
    try:
        stored = json.loads(path.read_bytes())
        version = stored["version"]
        entries = _entries(stored["findings"]) if version == VERSION else None
    except OSError as error:
        raise InputError(
            f"Cannot read the baseline {name}: {error.strerror}. `--write-baseline` makes one."
        ) from None
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        cause = error if isinstance(error, ValueError) else "a field is missing or misspelled"
        raise InputError(f"{name} is not a valid baseline: {cause}.") from None
    if entries is None:
        raise InputError(f"{name} has format {version!r:.20}; this leaklint reads {VERSION}.")
    return entries


def _entries(stored: list[dict[str, object]]) -> Counter[_Entry]:
    entries: Counter[_Entry] = Counter()
    for fields in stored:
        count = fields.pop("count")
        if not isinstance(count, int) or count < 1:
            raise ValueError("a count is not a positive whole number")
        entries[_Entry(**{name: str(value) for name, value in fields.items()})] += count
    return entries


def _by_key(entries: Counter[_Entry]) -> Counter[_Entry]:
    counts: Counter[_Entry] = Counter()
    for entry, count in entries.items():
        counts[entry.key()] += count
    return counts


def _relative(target: str, folder: Path) -> str:
    """A PATH or FILE:NAME from the baseline's folder. Other targets, such as URLs, stay as is."""
    is_local = os.path.exists(target) or os.path.exists(target.rpartition(":")[0]) or "*" in target
    if not is_local or "://" in target:
        return target
    return Path(os.path.relpath(target, folder)).as_posix()
