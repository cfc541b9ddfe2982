"""Settings as text: how values are written, read and complained about."""

import difflib
import json
import re
from collections.abc import Iterable
from typing import Any

from pydantic import ValidationError

from games.errors import UserError

_QUOTED_LENGTH = 60
_TOKEN = re.compile(r"""(?<=[=(, ])("[^"]*"|'[^']*')|(.)""", re.DOTALL)


def as_text(value: Any) -> str:
    """Write a value so that reading it as a setting gives it back."""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, tuple | list):
        if value and isinstance(value[0], tuple | list):
            return "[" + ", ".join(f"[{as_text(row)}]" for row in value) + "]"
        return ", ".join(map(as_text, value))
    return str(value)


def read_list(value: Any) -> Any:
    """Read `1, 9, 25` or `[1, 9, 25]` as a list, and leave the words that stand for a list."""
    if not isinstance(value, str) or value in ("auto", "equal"):
        return value
    return [item.strip(" \"'") for item in value.strip(" []()").split(",")]


def read_json(value: Any) -> Any:
    """Read text as JSON."""
    if not isinstance(value, str):
        return value
    try:
        return json.loads(value)
    except (ValueError, RecursionError):
        raise ValueError("write it as JSON rows, such as [[0, 1], [1, 0]]") from None


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Split where the pattern `separator` matches outside brackets and quotes."""
    pattern = re.compile(separator)
    parts, start, depth = [], 0, 0
    for token in _TOKEN.finditer(text):
        if character := token[2]:
            depth += (character in "([") - (character in ")]")
            if depth == 0 and pattern.match(text, token.start()):
                parts.append(text[start : token.start()])
                start = token.end()
    return [part.strip() for part in (*parts, text[start:])]


def read_assignments(assignments: Iterable[str]) -> dict[str, str]:
    """Read texts of the form KEY=VALUE."""
    values = {}
    for assignment in assignments:
        key, equals, value = assignment.partition("=")
        if not equals or not key.strip():
            raise UserError(f"{quoted(assignment)} is not of the form KEY=VALUE.")
        values[key.strip()] = value.strip()
    return values


def quoted(value: Any) -> str:
    """Quote a user's value in a message, cut to a readable length."""
    text = as_text(value)
    return f"'{text[:_QUOTED_LENGTH]}{'…' * (len(text) > _QUOTED_LENGTH)}'"


def unknown(kind: str, name: str, known: Iterable[str]) -> UserError:
    """Make the error for a name that does not exist, with the nearest one or else all of them."""
    known = list(known)
    nearest = difflib.get_close_matches(name[:_QUOTED_LENGTH].lower(), known, n=1, cutoff=0.75)
    hint = f"Did you mean '{nearest[0]}'?" if nearest else f"Choose from: {', '.join(known)}."
    return UserError(f"Unknown {kind} {quoted(name)}. {hint}")


def explained(error: ValidationError, values: dict[str, Any], prefix: str = "") -> UserError:
    """Put pydantic's complaints about the first bad value into one sentence."""
    problems = error.errors()
    key = problems[0]["loc"][:1]
    reasons = dict.fromkeys(
        problem["msg"].removeprefix("Value error, ").removeprefix("Input should be ")
        for problem in problems
        if problem["loc"][:1] == key
    )
    reason = " or ".join(reasons)
    if not key:
        return UserError(f"{prefix}{reason}.")
    if problems[0]["msg"].startswith("Input should be"):
        reason = f"it must be {reason}"
    return UserError(f"{prefix}{key[0]}={quoted(values.get(str(key[0])))} is refused: {reason}.")
