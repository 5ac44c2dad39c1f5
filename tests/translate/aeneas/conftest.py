import os

import pytest

from aegis.translate.aeneas import installation
from tests.translate.aeneas.replay import lay_out_release, lay_out_toolchain


@pytest.fixture(scope="session")
def rustup_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("rustup")
    lay_out_toolchain(home)
    return home


@pytest.fixture
def release(tmp_path, rustup_home, monkeypatch):
    """A flat folder of stand-ins, named by the setting, with a stand-in rustup on PATH."""
    folder = tmp_path / "a release"
    lay_out_release(folder)
    monkeypatch.setenv("PATH", f"{rustup_home}/bin:{os.environ['PATH']}")
    monkeypatch.setenv(installation.SETTING, str(folder))
    monkeypatch.delenv("CHARON_TOOLCHAIN_IS_IN_PATH", raising=False)
    return folder
