import os
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from aegis.core.base import AegisError
from aegis.toolchain.sandbox import MB, Sandbox

PYTHON = Path(sys.executable).resolve()
PROFILES = ["tool", "program"]


def python(code, **settings):
    return Sandbox(read=[Path(sys.base_prefix)], **settings).run([PYTHON, "-I", "-S", "-c", code])


def alive(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


def ends(pid):
    deadline = time.monotonic() + 20
    while alive(pid) and time.monotonic() < deadline:
        time.sleep(0.05)
    return not alive(pid)


@pytest.mark.parametrize("profile", PROFILES)
def test_only_scratch_is_writable_and_other_files_are_unreadable(profile, tmp_path):
    scratch, secret = tmp_path / "scratch", tmp_path / "secret"
    scratch.mkdir()
    secret.write_text("key")
    assert python("open('made', 'w').write('x')", profile=profile, scratch=scratch).status == 0
    assert (scratch / "made").read_text() == "x"
    for mode in "rw":
        assert "PermissionError" in python(f"open({str(secret)!r}, {mode!r})", profile=profile, scratch=scratch).stderr
    assert secret.read_text() == "key"


@pytest.mark.parametrize("profile", PROFILES)
def test_no_network(profile):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"import socket; socket.create_connection({server.getsockname()!r})"
        assert "PermissionError" in python(code, profile=profile).stderr


def test_no_secrets_in_the_environment(monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "secret")
    done = python("import os; print(dict(os.environ))", profile="program")
    assert b"PATH" in done.stdout
    assert b"secret" not in done.stdout
    assert "PermissionError" in python(f"open('/proc/{os.getpid()}/environ')", profile="tool").stderr


def test_a_program_cannot_start_or_signal_processes():
    assert "PermissionError" in python("import os; os.fork()", profile="program").stderr
    assert "PermissionError" in python(f"import os; os.kill({os.getpid()}, 0)", profile="program").stderr


def test_limits():
    assert python("while True: pass", profile="program", cpu_seconds=1).limit == "CPU time"
    assert python("import time; time.sleep(60)", profile="tool", wall_seconds=1).limit == "wall time"
    assert "MemoryError" in python("bytearray(2**30)", profile="program", memory_bytes=200 * MB).stderr
    flood = Sandbox(profile="program", output_bytes=MB).run(["/usr/bin/yes"])
    assert (flood.limit, len(flood.stdout)) == ("output", MB)


def test_a_command_cannot_pass_its_failure_off_as_ours():
    assert python("raise SystemExit(125)", profile="program").status == 1
    with pytest.raises(AegisError, match="cannot start"):
        Sandbox(profile="tool").run(["/usr/bin/no-such-command"])


def test_grandchildren_end_with_the_command():
    done = Sandbox(profile="tool").run(["/bin/sh", "-c", "sleep 600 & echo $!"])
    assert not alive(int(done.stdout))


def test_nothing_outlives_a_killed_aegis():
    code = (
        "from aegis.toolchain.sandbox import Sandbox\n"
        "Sandbox(profile='tool').start(['/bin/sh', '-c', 'sleep 600 & echo $!; wait'], stdin=0, stdout=1, stderr=2)"
        ".wait()"
    )
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, start_new_session=True) as aegis:
        sleeper = int(aegis.stdout.readline())
        assert alive(sleeper)
        os.killpg(aegis.pid, signal.SIGKILL)
    assert ends(sleeper)
