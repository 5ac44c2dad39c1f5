"""Runs `aegis` as a user does."""

import subprocess
import sys

from aegis.pipeline.reading import read_rows


def command(*arguments):
    return [sys.executable, "-m", "aegis", *map(str, arguments)]


def aegis(*arguments, expect=0, **options):
    done = subprocess.run(command(*arguments), capture_output=True, text=True, check=False, **options)
    assert done.returncode == expect, done.stdout + done.stderr
    assert "Traceback" not in done.stderr
    return done


def build(problems, out, *arguments, **options):
    return aegis("build", "--problems", problems, "--out", out, "--translator", "builtin", *arguments, **options)


def rows(run, config="tasks"):
    return list(read_rows(run / "dataset", config))
