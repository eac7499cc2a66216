"""Values near a limit: judged without rounding error, and shown without hiding the gap."""

from app.common.numerals import number, without_dust

NO_STREET = 1e7
"""A margin beyond this means that w is zero but for rounding."""


def within(value: float, target: float, tolerance: float) -> bool:
    """Both ends count, although in floating point 2.1 − 2 is more than 0.1."""
    return without_dust(abs(value - target)) <= tolerance


def told_from(value: float, *limits: float) -> str:
    """`value` with enough digits to tell it from these limits: 0.9996 rather than 1."""
    for digits in range(3, 10):
        if all(number(value, digits) != number(float(limit), digits) for limit in limits):
            return number(value, digits)
    return number(value)


def told_apart(**values: float) -> dict[str, float] | dict[str, str]:
    """Unequal numbers, with more digits than usual if they would otherwise look the same."""
    for digits in range(3, 16):
        written = {name: number(value, digits) for name, value in values.items()}
        if len(set(written.values())) == len(values):
            break
    return values if digits == 3 else written
