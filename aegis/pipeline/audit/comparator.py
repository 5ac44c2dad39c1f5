"""Checks a claim with Lean FRO's Comparator, in the sandbox, where the user has installed it."""

import json
import os
import re
import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from aegis.core.base import AegisError
from aegis.core.lean_text import NAMESPACE
from aegis.core.templating import templates
from aegis.lean import build
from aegis.lean.pool import ALLOWED_AXIOMS
from aegis.pipeline.audit.checker import PASSED, THEOREM, Claim, Finding
from aegis.pipeline.audit.stock import SANDBOX
from aegis.toolchain.install import prefix
from aegis.toolchain.sandbox import Finished

_PROGRAMS = {"comparator": "AEGIS_COMPARATOR", "lean4export": "COMPARATOR_LEAN4EXPORT", "landrun": "COMPARATOR_LANDRUN"}
"""Each is on the PATH, or named by its variable."""
_CONFIG = {
    "challenge_module": "Challenge",
    "solution_module": "Solution",
    "theorem_names": [THEOREM],
    "permitted_axioms": sorted(ALLOWED_AXIOMS),
    "enable_nanoda": False,
}
_COMPLAINT = re.compile(r"^uncaught exception: (.*)", re.MULTILINE | re.DOTALL)
_PROGRAM = re.compile(rf"^namespace {NAMESPACE}$.*^end {NAMESPACE}$", re.MULTILINE | re.DOTALL)
_SETTING = re.compile(r"^(?:open|set_option|noncomputable section)\b.*(?<! in)\n", re.MULTILINE)


@dataclass
class Comparator:
    programs: dict[str, Path]
    name: str = "Comparator"

    @classmethod
    def find(cls) -> Self | None:
        found = {name: shutil.which(os.environ.get(variable) or name) for name, variable in _PROGRAMS.items()}
        if not found["comparator"] and not os.environ.get(_PROGRAMS["comparator"]):
            return None
        if missing := [f"`{name}` (or {_PROGRAMS[name]})" for name, path in found.items() if not path]:
            raise AegisError(f"Comparator needs {' and '.join(missing)}; --no-comparator does without it")
        return cls({name: Path(path).resolve() for name, path in found.items() if path})

    def check(self, claim: Claim) -> Finding:
        done = self.run(claim)
        if done.status == 0 and done.stdout.rstrip().endswith(b"Your solution is okay!"):
            return PASSED
        complaint = _COMPLAINT.search(done.stderr)
        # Stock Lean has already built this text, so a build or an export that fails is not the label's fault.
        if (
            done.status == 1
            and complaint
            and not complaint[1].startswith("Child exited")
            and b"from Solution" in done.stdout
        ):
            return Finding("failed", complaint[1].strip()[:500])
        return Finding("unchecked", done.limit or f"status {done.status}: {done.stderr.strip()[-500:]}")

    def run(self, claim: Claim) -> Finished:
        library = build.library()
        with TemporaryDirectory(prefix="aegis-") as scratch:
            project = Path(scratch)
            lakefile = templates("aegis.pipeline.audit", "templates").get_template("lakefile.toml.jinja")
            (project / "lakefile.toml").write_text(lakefile.render())
            (project / "config.json").write_text(json.dumps(_CONFIG))
            for module, text in _modules(claim).items():
                (project / f"{module}.lean").write_text(text, encoding="utf-8")
            # Lake then finds the library built, as it finds Lean's own, and nothing can write to it.
            (oleans := project / ".lake/build/lib/lean").mkdir(parents=True)
            for part in library.oleans.iterdir():
                (oleans / part.name).symlink_to(part)
            sandbox = replace(
                SANDBOX,
                read=[library.folder, *self.programs.values()],
                scratch=project,
                environment={_PROGRAMS[name]: str(path) for name, path in self.programs.items()},
            )
            return sandbox.run([prefix() / "bin/lake", "env", self.programs["comparator"], "config.json"])


def _modules(claim: Claim) -> dict[str, str]:
    """The task is a module of its own. Two copies would differ, since Lean's private names hold their module's."""
    header = "".join(["import Task\n", *_SETTING.findall(_PROGRAM.sub("", claim.task))])
    return {"Task": claim.task, "Challenge": header + claim.ending(solved=False), "Solution": header + claim.ending()}
