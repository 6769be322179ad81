"""Numbers as this engine's messages spell them."""

from leaklint.panel.clock import Clock


def periods(count: float, clock: Clock) -> str:
    return f"{round(count, 1):,g} {clock.unit}{'' if count == 1 else 's'}"
