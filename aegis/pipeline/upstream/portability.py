"""Says why a task would not elaborate under upstream's library, or would mean something else there."""

import re
from functools import cached_property
from pathlib import Path

from aegis.lean.pool import Lean
from aegis.lean.protocol import LeanFault
from aegis.lean.texts import task_parts

_WIDTH = re.compile(r"[IU](?:8|16|32|64|128|size)(?![a-z])")
_NAME = re.compile(r"(?<![\w.#])(?:Std\.)?([A-Za-z_][\w.]*)")
_DECLARED = re.compile(r"\b(?:def|impl_def|inductive|structure)\s+(\S+)")
_CONSTANT = re.compile(r"\bdef (\w+) : \S+ := \d+#\w+$", re.MULTILINE)
_REMAINDER = re.compile(r"(\S+)\s+%\s+(\S+)")

_DIFFERENT = {
    "alloc.vec.Vec.insert": "upstream's `Vec::insert` overwrites instead of shifting",
    "Slice.subslice": "upstream's `Slice.subslice` fails on an empty range",
    "INT.checked_rem": "upstream's `MIN % -1` is 0 where Rust panics",
}


def _read(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


_ROWS = [row.split() for row in _read("same_upstream.txt").splitlines() if not row.startswith("#")]
SAME_UPSTREAM = frozenset(prefix.strip("-") + name for prefix, *names in _ROWS for name in names)


def any_width(name: str) -> str:
    return _WIDTH.sub("INT", name)


def for_upstream(task_file: str) -> str:
    """Upstream's `Ord.max.default` takes other arguments than Aeneas passes. Ours is `core.cmp.max`, which it has."""
    return re.sub(r"\bcore\.cmp\.Ord\.max\.default\b", "core.cmp.max", task_file)


class Portability:
    """A name of our library counts against a task unless it is listed as the same upstream."""

    def __init__(self, lean: Lean) -> None:
        self._lean = lean
        self._programs: dict[str, str | None] = {}

    def obstacle(self, task_file: str) -> str | None:
        program = task_parts(task_file)[0]
        if program not in self._programs:
            self._programs[program] = _recursion_in_a_loop(program) or self._signed_remainder(program)
        return self._foreign_name(task_file) or _wide_literal(task_file) or self._programs[program]

    @cached_property
    def library_names(self) -> frozenset[str]:
        done = self._lean.elaborate(_read("library_names.lean"))
        *names, count = " ".join(message.text for message in done.messages).split()
        if not done.ok or count != str(len(names)):
            raise LeanFault(f"could not list the library's names: {done.errors}")
        return frozenset(names)

    def _foreign_name(self, text: str) -> str | None:
        declared = set(_DECLARED.findall(text))
        for name in dict.fromkeys(_NAME.findall(text)):
            while name and name not in declared and name not in self.library_names:
                name = name.rpartition(".")[0]
            if name and name not in declared and (general := any_width(name)) not in SAME_UPSTREAM:
                return _DIFFERENT.get(general, f"upstream has no equal of `{name}`")
        return None

    def _signed_remainder(self, program: str) -> str | None:
        """The text does not show types, so Lean is asked whether each `%` that might divide by -1 is unsigned."""
        constants = _CONSTANT.findall(program)

        def as_unsigned(use: re.Match[str]) -> str:
            is_not_negative = use[2] in constants or re.fullmatch(r"\d+#\w+", use[2])
            return use[0] if is_not_negative else f"UScalar.rem {use[1]} {use[2]}"

        unsigned = _REMAINDER.sub(as_unsigned, program)
        differs = unsigned != program and not self._lean.elaborate(context=[unsigned]).ok
        return _DIFFERENT["INT.checked_rem"] if differs else None


def _recursion_in_a_loop(program: str) -> str | None:
    recursive = (text for text in program.split("\n\n") if "partial_fixpoint" in text)
    found = any(re.search(r"(?<![\w.])loop\s", text) for text in recursive)
    return "upstream's `loop` allows no recursive call in its body" if found else None


def _wide_literal(text: str) -> str | None:
    literals = re.findall(r"(\d+)\)?#([iu])size", text)
    found = any(int(digits) >= 2 ** (32 if sign == "u" else 31) for digits, sign in literals)
    return "upstream's `usize` and `isize` hold no literal wider than 32 bits" if found else None
