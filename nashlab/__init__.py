"""Experiments on how people learn in games. The names in `nashlab.api` are available from here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from nashlab.imports import PROJECT, expose_engine

expose_engine()
__path__.append(str(PROJECT))  # makes analysis/ importable as nashlab.analysis

if TYPE_CHECKING:
    from nashlab.api import *  # noqa: F403


def __getattr__(name: str) -> Any:
    """Load the API on first use: it brings NumPy and pandas, which `nashlab --help` can spare."""
    # `from nashlab import serve` asks here first, and must fall through to the submodule.
    if name == "__all__" or not (name.startswith("_") or _is_submodule(name)):
        api = import_module("nashlab.api")
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module 'nashlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(import_module("nashlab.api").__all__)


def _is_submodule(name: str) -> bool:
    from importlib.util import find_spec

    return find_spec(f"nashlab.{name}") is not None
