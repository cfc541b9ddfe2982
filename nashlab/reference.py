"""Presets, settings and models in words, taken from their declarations."""

import dataclasses
import inspect
import textwrap
from collections.abc import Iterator, Mapping

from pydantic.fields import FieldInfo

from bots.mixture import refusal
from bots.model import Model, written
from bots.models import MODELS
from games.design import Design
from games.preset import Preset
from games.presets import PRESETS, find_preset
from games.settings import SessionSettings, Settings
from games.syntax import as_text

_LONGEST_DEFAULT = 20


def overview() -> str:
    """List the presets with what sets them apart, and the models."""
    lines = ["Presets (`nashlab presets NAME` explains every setting)"]
    for preset in PRESETS.values():
        lines += [f"  {preset.name}: {preset.title}", _indented(" ".join(_own_defaults(preset)))]
    lines += ["", "Models (each also takes tremble, the chance of a uniform move)"]
    for model in MODELS.values():
        lines += [f"  {_signature(model)}", _indented(f"{_purpose(model)} For: {_games(model)}.")]
    return "\n".join(lines)


def preset_text(name: str) -> str:
    """Explain every setting of a preset."""
    preset = find_preset(name)
    lines = [f"{preset.name}: {preset.title}"]
    for key, entry in preset.settings.items():
        lines += [f"  {key}={as_text(entry.default)}", _indented(entry.meaning)]
    return "\n".join(lines)


def markdown_page() -> str:
    """Write docs/reference.md."""
    from records.codebook import markdown_table

    def settings(fields: Mapping[str, FieldInfo]) -> str:
        rows = (
            (f"`{name}`", _default(declared), declared.description or "")
            for name, declared in fields.items()
        )
        return markdown_table(("setting", "default", "meaning"), rows)

    presets = (
        (f"`{preset.name}`", preset.title, ", ".join(f"`{text}`" for text in _own_defaults(preset)))
        for preset in PRESETS.values()
    )
    models = ((f"`{_signature(m)}`", _purpose(m), _games(m)) for m in MODELS.values())
    sections = {
        "Presets": markdown_table(("preset", "design", "settings"), presets),
        "Models": markdown_table(("model", "rule", "games"), models),
        "Settings of a session": settings(SessionSettings.model_fields),
        "Settings of every game": settings(Settings.model_fields),
    }
    stages = {stage.game: (stage, p) for p in reversed(PRESETS.values()) for stage in p.stages}
    for stage, preset in sorted(stages.values(), key=lambda found: found[1].name):
        own = {k: v for k, v in stage.fields.items() if k not in Settings.model_fields}
        sections[f"Settings of `{preset.name}` and its like"] = settings(own)
    head = "# Reference\n\n`nashlab presets --markdown` writes this page from the declarations.\n"
    return "\n".join([head, *(f"## {title}\n\n{table}" for title, table in sections.items())])


def _own_defaults(preset: Preset) -> Iterator[str]:
    keys = {stage.key(name) for stage in preset.stages for name in stage.defaults}
    for key, entry in preset.settings.items():
        if key in keys or key in preset.session_defaults:
            yield f"{key}={as_text(entry.default).replace(', ', ',')}"


def _default(declared: FieldInfo) -> str:
    if declared.is_required():
        return "by preset"
    return f"`{as_text(declared.default)}`" if declared.default != "" else ""


def _signature(model: type[Model]) -> str:
    defaults = {
        written(each.name): as_text(each.default) or "[]" for each in dataclasses.fields(model)
    }
    parameters = (
        f"{name}={defaults[name] if len(defaults[name]) <= _LONGEST_DEFAULT else '…'}"
        for name in model.parameter_names()
        if name != "tremble"
    )
    return f"{model.name}({', '.join(parameters)})".removesuffix("()")


def _purpose(model: type[Model]) -> str:
    return inspect.cleandoc(model.__doc__ or "").partition("\n")[0]


def _games(model: type[Model]) -> str:
    designs = (Design(name, {"information": "full"}) for name in PRESETS)
    games = (game for design in designs for game in design.treatments[0].games)
    return ", ".join(dict.fromkeys(game.name for game in games if not refusal(model(), game)))


def _indented(text: str) -> str:
    return textwrap.indent(textwrap.fill(text, 90), " " * 6)
