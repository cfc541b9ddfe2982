import shutil

import pytest

from tests.support.server import CHECKOUT

LEFT_OUT = (
    ".git",
    ".venv",
    ".*_cache",
    ".hypothesis",
    "__pycache__",
    "__temp*",
    "*.sqlite3*",
    "dist",
)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the checkout, for commands that write into it."""
    copy = tmp_path_factory.mktemp("copy") / "nashlab"
    return shutil.copytree(CHECKOUT, copy, ignore=shutil.ignore_patterns(*LEFT_OUT))
