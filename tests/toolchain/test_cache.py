import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from aegis.core.base import AegisError
from aegis.toolchain.cache import is_made, made


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("AEGIS_CACHE", str(tmp_path))


def test_two_first_runs_make_it_once_and_both_see_it_whole():
    calls = []

    def make(folder):
        calls.append(folder)
        time.sleep(0.2)
        (folder / "tool").write_text("whole")

    with ThreadPoolExecutor(2) as threads:
        seen = list(threads.map(lambda _: (made("tool", make) / "tool").read_text(), range(2)))
    assert seen == ["whole", "whole"]
    assert len(calls) == 1


def test_an_interrupted_install_starts_again_from_nothing():
    def interrupted(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        made("tool", interrupted)
    assert not is_made("tool")
    assert not (made("tool", lambda folder: None) / "half").exists()
    assert is_made("tool")


def test_an_unusable_cache_names_the_setting(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("AEGIS_CACHE", str(tmp_path / "file"))
    with pytest.raises(AegisError, match="AEGIS_CACHE"):
        made("tool", lambda folder: None)
