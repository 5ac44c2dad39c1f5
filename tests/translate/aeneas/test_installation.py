"""Finding the tools. They are stand-ins, laid out as an official release is."""

import os

import pytest

from aegis.core.base import AegisError
from aegis.translate.aeneas import installation
from tests.translate.aeneas.replay import script


def test_finds_linked_tools_on_path(release, tmp_path, rustup_home, monkeypatch):
    links = tmp_path / "bin"
    links.mkdir()
    for tool in ("charon", "aeneas"):
        (links / tool).symlink_to(release / tool)
    monkeypatch.delenv(installation.SETTING)
    monkeypatch.setenv("PATH", f"{links}:{os.environ['PATH']}")
    found = installation.find()
    assert (found.charon, found.sysroot) == (release / "charon", rustup_home / "toolchain")
    monkeypatch.setenv(installation.SETTING, "off")
    assert installation.find() is None


def test_missing_tools_say_where_to_get_them(tmp_path, monkeypatch):
    monkeypatch.delenv(installation.SETTING)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert installation.find() is None
    with pytest.raises(AegisError, match=r"not both on PATH.*AeneasVerif/aeneas/releases"):
        installation.require()


def test_a_setting_that_leads_nowhere_is_an_error(release):
    (release / "aeneas").unlink()
    with pytest.raises(AegisError, match="which has no `aeneas`"):
        installation.find()


def test_another_program_named_charon_is_an_error(release):
    script(release / "charon", "echo 'usage: charon [--help]'")
    with pytest.raises(AegisError, match="is not AeneasVerif's Charon"):
        installation.find()


def test_a_missing_toolchain_is_named_and_not_downloaded(release, tmp_path, monkeypatch):
    script(tmp_path / "bin" / "rustup", f"echo \"$* $RUSTUP_AUTO_INSTALL\" >> '{tmp_path}/calls'; exit 1")
    script(release / "charon", "case $1 in toolchain-version) echo nightly-2026-06-01 ;; version) echo 0.1 ;; esac")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    with pytest.raises(AegisError, match=r"not installed\n.*rustup toolchain install nightly-2026-06-01"):
        installation.find()
    assert (tmp_path / "calls").read_text() == "run nightly-2026-06-01 rustc --print=sysroot 0\n"


def test_the_sandbox_shows_the_tools_and_nothing_beside_them(release, rustup_home):
    (release / "notes.txt").write_text("private")
    sandbox = installation.require().sandbox()
    files = [release / "aeneas", rustup_home / "toolchain/bin/rustc", release / "notes.txt", rustup_home / "bin/rustup"]
    assert [sandbox.run(["/bin/cat", file]).status for file in files] == [0, 0, 1, 1]
