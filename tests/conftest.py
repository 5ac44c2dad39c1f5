import os
from pathlib import Path

import pytest

from aegis.lean.pool import Lean

SHARED = Path(__file__).parents[2] / "shared"

# No test may depend on whether this machine has Charon and Aeneas. Those that want them set up stand-ins.
os.environ["AEGIS_AENEAS"] = "off"


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("../shared, which holds third-party problems and recorded tool output, is absent")
    return SHARED


@pytest.fixture(scope="session")
def lean():
    with Lean() as pool:
        yield pool


@pytest.fixture
def api(monkeypatch):
    """A scripted Messages server, and an environment that can reach no other."""
    from tests.messages_server import MessagesServer

    with MessagesServer() as server:
        monkeypatch.setenv("ANTHROPIC_API_KEY", "test-key")
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def problems(tmp_path_factory):
    from tests.samples import KEEP, TOTAL, write_problem

    folder = tmp_path_factory.mktemp("problems")
    write_problem(folder / "total", TOTAL)
    write_problem(folder / "keep", KEEP)
    return folder


@pytest.fixture(scope="session")
def run(problems, tmp_path_factory):
    """A finished run of the two sample problems. Tests that change it work on a copy."""
    from tests.command import build

    folder = tmp_path_factory.mktemp("run")
    build(problems, folder, "--jobs", 2)
    return folder
