"""Lays out stand-ins for Charon, Aeneas and rustup, which replay what the real tools did.

With the real tools on PATH, `python -m tests.translate.aeneas.replay NAME...` records those programs again.
"""

import hashlib
import re
import shutil
import sys
from pathlib import Path

import yaml

from aegis.lean.pool import Lean
from aegis.translate.aeneas import installation, run, translator

HERE = Path(__file__).parent


def recording(name):
    return yaml.load((HERE / "recordings" / f"{name}.yaml").read_text(), yaml.CSafeLoader)


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def lay_out_toolchain(home):
    """rustup's home, as `home/toolchain`, with `home/bin/rustup`. The recordings lie among its libraries."""
    sysroot = home / "toolchain"
    (sysroot / "lib" / "rustlib").mkdir(parents=True)
    script(sysroot / "bin" / "rustc", f"echo '{sysroot}'")
    script(
        home / "bin" / "rustup", f"""[ "$*" = 'run nightly-2026-06-01 rustc --print=sysroot' ] && echo '{sysroot}'"""
    )
    for file in (HERE / "recordings").glob("*.yaml"):
        for recorded in recording(file.stem)["runs"]:
            program = sysroot / "lib" / "runs" / hashlib.sha256(recorded["rust"].encode()).hexdigest()[:16]
            program /= "whole" if recorded.get("whole") else ""
            folder = program / (recorded["option"] or "default")
            folder.mkdir(parents=True)
            (program / "strings").write_text(recorded["strings"])
            for name, content in recorded["files"].items():
                (folder / name).write_text(content)


def lay_out_release(folder):
    shutil.copytree(HERE / "stand_ins", folder)
    script(folder / "charon-driver", "exit 0")


def record(name, lean):
    case, runs, real = recording(name), [], run._run

    def recorded(sandbox, command):
        done, folder = real(sandbox, command), sandbox.scratch
        if command[1] == "rustc":
            strings = re.findall(r'"Str":"(?:[^"\\]|\\.)*"', (folder / "solution.llbc").read_text())
            rust = (folder / "solution.rs").read_text()
            whole = "--start-from=crate" in command
            runs.append({"rust": rust, "whole": whole, "strings": "\n".join(strings), "option": None, "files": {}})
        else:
            runs[-1]["option"] = next((word for word in command if word == "-loops-no-rec"), None)
            stdout = re.sub(r"\x1b\[\d+m|.*execution time.*\n", "", done.stdout.decode())
            replies = {"status": str(done.status), "stdout": stdout, "stderr": done.stderr.partition("Raised at")[0]}
            runs[-1]["files"] = replies | {file.name: file.read_text() for file in sorted(folder.glob("*.lean"))}
        return done

    run._run = recorded
    result = translator.translate(case["rust"], case["entry"], installation.require(), lean)
    run._run = real
    case["runs"] = [made for made in runs if name == "probe" or "fn probe" not in made["rust"]]
    (HERE / "recordings" / f"{name}.yaml").write_text(yaml.dump(case, allow_unicode=True, sort_keys=False, width=1000))
    print(name, len(case["runs"]), getattr(result, "detail", "translated"))


def _as_block(dumper, text):
    text = re.sub(r" +\n", "\n", text)
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)


if __name__ == "__main__":
    yaml.add_representer(str, _as_block)
    with Lean() as pool:
        for argument in sys.argv[1:]:
            record(argument, pool)
