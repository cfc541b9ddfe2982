"""Numbers and counts in words."""

import numpy as np

_DIGITS = 12


def number(value: float, digits: int = _DIGITS) -> str:
    """Write a number to this many significant digits, with no exponent and a real minus sign."""
    text = np.format_float_positional(value + 0.0, digits, fractional=False, trim="-")
    return text.replace("-", "−")


def counted(amount: float | str, noun: str) -> str:
    """Give "1 round" or "2 rounds"."""
    text = amount if isinstance(amount, str) else number(amount)
    return f"{text} {noun}{'' if text in ('1', '−1') else 's'}"


def points(value: float, digits: int = _DIGITS) -> str:
    """Give "1 point" or "10.2 points"."""
    return counted(number(value, digits), "point")


def money(amount: float, currency: str) -> str:
    """Write a sum with at least two decimals, and all that a small exchange rate needs."""
    return currency + np.format_float_positional(amount, min_digits=2)


def percent(chance: float) -> str:
    """Write a chance to a tenth of a percent."""
    return f"{number(round(100 * chance, 1))}%"


def span(first: int, last: int) -> str:
    """Give "3" or "3 to 5"."""
    return str(first) if first == last else f"{first} to {last}"
