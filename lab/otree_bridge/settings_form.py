"""The rows of oTree's session form, which by itself gives only each setting's name."""

import html
from typing import Any

from otree.session import SessionConfig

from games.presets import find_preset

from .patching import replace

# A one-line box would run the paragraphs of pasted text together.
_WITH_PARAGRAPHS = {"consent"}


def _row(config: Any, key: str) -> str:
    name, value = config.html_field_name(key), config[key]
    named = f'id="{name}" name="{name}"'
    if isinstance(value, bool):
        control = f'<input {named} type="checkbox"{" checked" if value else ""}>'
    elif key in _WITH_PARAGRAPHS:
        control = f'<textarea {named} class="form-control">{html.escape(value)}</textarea>'
    else:
        control = f'<input {named} class="form-control" value="{html.escape(value)}">'
    parts = html.escape(find_preset(config["name"]).settings[key].meaning).split("`")
    meaning = "".join(f"<code>{part}</code>" if at % 2 else part for at, part in enumerate(parts))
    return (
        f'<tr><td class="w-50"><label for="{name}"><b>{key}</b></label>'
        f'<div class="form-text mt-0">{meaning}</div></td><td>{control}</td></tr>'
    )


def install() -> None:
    replace(SessionConfig, "editable_field_html", _row)
