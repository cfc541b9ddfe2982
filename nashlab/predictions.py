"""A design's equilibria and exact predictions, as data and as text."""

from collections.abc import Iterator, Mapping
from typing import Any

from bots.engine import check_bots
from games.design import Design

_LONG_NUMBER = 10**15


def predictions(preset: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Give the predictions; by treatment and by game where a design has several."""
    design = Design(preset, settings)
    check_bots(design)
    by_treatment = {
        treatment.name: _unless_single({game.name: game.predictions() for game in treatment.games})
        for treatment in design.treatments
    }
    return _unless_single(by_treatment)


def _unless_single(parts: dict[str, dict[str, Any]]) -> dict[str, Any]:
    return parts if len(parts) > 1 else next(iter(parts.values()))


def as_lines(predicted: Mapping[str, Any], indent: str = "") -> Iterator[str]:
    """Write predictions for reading."""
    for key, value in predicted.items():
        name = f"{indent}{key.replace('_', ' ')}:"
        if isinstance(value, dict) and not all(isinstance(v, float) for v in value.values()):
            yield name
            yield from as_lines(value, indent + "  ")
        elif isinstance(value, list) and value and isinstance(value[0], dict | list):
            yield name
            yield from (f"{indent}  {_inline(item)}" for item in value)
        else:
            yield f"{name} {_inline(value)}"


def _inline(value: Any) -> str:
    match value:
        case None:
            return "none"
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{round(value, 12) + 0.0:.6g}"
        case int() if value >= _LONG_NUMBER:
            return f"a number of {len(str(value))} digits"
        case list():
            return ", ".join(map(_inline, value))
        case dict():
            return ", ".join(
                f"{k.replace('_', ' ')} {_inline(v)}" for k, v in value.items() if v is not None
            )
    return str(value)
