"""Numbers and lists, as a report's sentences write them."""

import math
from collections.abc import Iterable

MISSING = "–"


def number(value: float, digits: int = 3) -> str:
    """Round to significant digits, but keep every digit before the point."""
    if math.isnan(value):
        return MISSING
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if abs(value) < 1e-9:
        return "0"
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
    text = f"{value:,.{decimals}f}" if decimals < digits + 4 else f"{value:.1e}"
    return text.replace("-", "−")


def percent(share: float, decimals: int = 0) -> str:
    """Write a share as a percentage. One that would pass for none or all gets a decimal."""
    if math.isnan(share):
        return MISSING
    if not decimals and 0.0005 <= min(share, 1 - share) <= 0.005:
        decimals = 1
    return f"{100 * share:z.{decimals}f}%".replace("-", "−")


def p_value(p: float) -> str:
    """Write "p = 0.031" or "p < 0.001"."""
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}" if p < 0.1 else f"p = {p:.2f}"


def count(amount: int, one: str, many: str = "") -> str:
    """Write "1 group" or "1,200 groups"."""
    return f"{amount:,} {one if amount == 1 else many or one + 's'}"


def listed(items: Iterable[str]) -> str:
    """Write "a, b and c"."""
    *first, last = list(items) or [""]
    return f"{', '.join(first)} and {last}" if first else last
