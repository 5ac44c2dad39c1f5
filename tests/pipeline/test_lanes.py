import os
from pathlib import Path

import pytest

from aegis.core.base import AegisError
from aegis.pipeline.lanes import Fault, Lanes


@pytest.fixture(scope="module")
def lane(tmp_path_factory):
    with Lanes(1, str(tmp_path_factory.mktemp("scratch"))) as lanes, lanes.take() as lane:
        yield lane


def test_a_killed_process_is_replaced(lane):
    first = lane.call(os.getpid)
    os.kill(first, 9)
    assert lane.call(os.getpid) not in (first, os.getpid())


def test_a_bug_is_a_fault_and_a_full_disk_stops_the_build(lane):
    with pytest.raises(Fault, match="ValueError"):
        lane.call(int, "not a number")
    with pytest.raises(AegisError, match="No space left"):
        lane.call(Path.write_text, Path("/dev/full"), "text")
