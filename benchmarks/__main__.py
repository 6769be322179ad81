"""Measures leaklint beside its peers, and prints the tables of docs/benchmarks.md."""

import argparse
from importlib import import_module

from benchmarks.harness import Accuracy, Result

ACCURACY = ["check_accuracy", "audit_accuracy"]
SPEED = ["check_speed", "audit_speed", "data_speed", "splits_speed"]


def accuracy_row(score: Accuracy) -> list[str]:
    caught, alarms = f"{score.caught}/{score.leaky}", f"{score.false_alarms}/{score.clean}"
    return [score.cases, score.tool, caught, alarms]


def speed_row(result: Result) -> list[str]:
    costs = [
        f"{cost:,.{2 if cost < 100 else 0}f} {result.unit}" for cost in (result.ours, result.theirs)
    ]
    verdict = "met" if result.target and result.ratio <= result.target else "missed"
    target = f"{result.target:.2g}x, {verdict}" if result.target else ""
    return [result.work, result.beside, *costs, f"{result.ratio:.2f}x", target]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ACCURACY + SPEED, default=ACCURACY + SPEED)
    parser.add_argument("--scale", type=float, default=1.0, help="the size of the data, 1 is full")
    given = parser.parse_args()
    tables = [
        (ACCURACY, accuracy_row, ["Cases", "Tool", "Caught", "False alarms"]),
        (SPEED, speed_row, ["Work", "Beside", "Ours", "Theirs", "Ratio", "Target"]),
    ]
    for names, row, header in tables:
        if wanted := [name for name in names if name in given.only]:
            print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
        for name in wanted:
            for measured in import_module(f"benchmarks.{name}").measure(given.scale):
                print(f"| {' | '.join(row(measured))} |", flush=True)


if __name__ == "__main__":
    main()
