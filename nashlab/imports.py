"""Where the oTree project lies, and how its packages are found beside a researcher's own files.

The project's folders have everyday names. `analysis` is the likeliest name for a researcher's own
script, so we never claim it: outside that folder it is imported as `nashlab.analysis`.
"""

import sys
from importlib.util import find_spec
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries the project inside this package; in a checkout this package is in the project.
PROJECT = _PACKAGE / "_project" if (_PACKAGE / "_project").is_dir() else _PACKAGE.parent

ENGINE = ("games", "bots", "records")


def expose_engine() -> None:
    """Make the engine's packages importable, hiding as few of the researcher's modules as we can.

    This works through `sys.path` because joblib's workers inherit that, and no import hook.
    """
    if str(PROJECT) not in sys.path:
        sys.path.append(str(PROJECT))
    rivals = [name for name in ENGINE if not _resolves_to_project(name)]
    for name in rivals:
        if name in sys.modules:
            raise ImportError(
                f"nashlab has a package called {name!r}, and another module of that name is "
                f"already imported ({sys.modules[name]!r}): please rename that module."
            )
    if rivals:
        sys.path.insert(0, str(PROJECT))


def _resolves_to_project(name: str) -> bool:
    spec = find_spec(name)
    return bool(spec and spec.origin and Path(spec.origin).resolve().parent == PROJECT / name)
