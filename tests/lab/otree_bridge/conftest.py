import sys
from pathlib import Path

import pytest

from tests.support.server import LabServer

PROBE = [sys.executable, Path(__file__).with_name("probe.py"), "{port}"]


@pytest.fixture(scope="session")
def probe(tmp_path_factory):
    with LabServer(tmp_path_factory.mktemp("probe"), command=PROBE) as lab:
        yield lab
