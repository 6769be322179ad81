"""Numbers as this engine's messages spell them."""

from leaklint.panel.clock import Clock


def percent(share: float) -> str:
    """Never 0% for some, nor 100% for nearly all."""
    if share in (0, 1):
        return f"{share:.0%}"
    if share < 0.001:
        return "under 0.1%"
    return "over 99.9%" if share > 0.999 else f"{share:.1%}"


def periods(count: float, clock: Clock) -> str:
    return f"{round(count, 1):,g} {clock.unit}{'' if count == 1 else 's'}"
