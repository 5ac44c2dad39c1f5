"""Prints definitions and the declarations of types."""

from collections.abc import Iterator, Sequence

from aegis.translate.builtin.ir import Fail, Var, subterms
from aegis.translate.builtin.output.names import Locals, Names, identifier
from aegis.translate.builtin.output.pure import Cases, Definition, Do, Last, Line
from aegis.translate.builtin.output.terms import (
    Expected,
    TermPrinter,
    constructor,
    enclosed,
    is_proposition,
    type_text,
    words,
)
from aegis.translate.builtin.source.types import BOOL, Type

_WIDTH = 100
_DEEPEST = 40
"""Past this column a last branch is not indented, so that a long run of early exits takes linear space."""


def declaration(names: Names, type_: Type) -> str:
    name, variants = names.types[type_], names.crate.variants(type_)
    if not names.crate.adts[type_.name].is_enum:
        fields = zip(names.fields(type_), variants[0].fields, strict=True)
        return "\n".join([f"structure {name} where", *(f"  {field} : {type_text(names, of)}" for field, of in fields)])
    lines = [f"inductive {name} where"]
    for variant in variants:
        fields_ = [enclosed(text) if "×" in (text := type_text(names, of)) else text for of in variant.fields]
        lines.append(f"| {identifier(variant.name)} : {' → '.join([*fields_, name])}")
    return "\n".join(lines)


def definition(names: Names, source: Definition, *, recursive: bool) -> str:
    used = {part for term in source.body.terms() for part in subterms(term) if isinstance(part, Var)}
    printer = _Printer(names, Locals(names, [*source.parameters, *used]), used)
    name, returns = names.functions[source.function], type_text(names, source.returns)
    binders = [f"({printer.locals[p]} : {type_text(names, p.type)})" for p in source.parameters]
    if source.function.is_constant and isinstance(source.body.end, Last):
        lines = [f"  {line}" for bound in source.body.lines for line in printer.line(bound, 0)]
        value = printer.text(source.body.end.term, Expected.TYPE)
        header = f"@[global_simps, irreducible]\ndef {name} : {returns} :="
        return "\n".join([header, *lines, f"  {value}"]) if lines else f"{header} {value}"
    lines = [f"@[{source.attribute}]"] if source.attribute else []
    lines += _filled([f"def {name}", *binders, f": Result {enclosed(returns)} := do"])
    lines += printer.block(source.body, 2, Expected.TYPE)
    return "\n".join([*map(_wrapped, lines), *["partial_fixpoint"] * recursive])


def _wrapped(line: str) -> str:
    if len(line) <= _WIDTH:
        return line
    indent = line[: -len(line.lstrip())]
    first, *rest = _pieces(line.lstrip(), _WIDTH - len(indent) - 4)
    lines = [indent + first]
    for piece in rest:
        if len(lines[-1]) + len(piece) >= _WIDTH and piece not in ("←", ":=", "do", "=>"):
            lines.append(f"{indent}   ")
        lines[-1] += f" {piece}"
    return "\n".join(lines)


def _pieces(text: str, room: int) -> list[str]:
    """Where a line may break. A structure's fields may not, as their columns matter."""
    found = []
    for word in words(text):
        end = max(word.rfind(")"), word.rfind("]"))
        if len(word) > room and word[0] in "([" and "{" not in word[1:2] and " " in word[1:end]:
            inner = _pieces(word[1:end].strip(), room)
            found += [word[0] + inner[0], *inner[1:]]
            found[-1] += word[end:]
        else:
            found.append(word)
    return found


def _filled(words: Sequence[str]) -> list[str]:
    if len(line := " ".join(words)) <= _WIDTH:
        return [line]
    lines = [words[0]]
    for word in words[1:]:
        if len(lines) == 1 or len(lines[-1]) + len(word) >= _WIDTH:
            lines.append(" ")
        lines[-1] += f" {word}"
    return lines


class _Printer(TermPrinter):
    def __init__(self, names: Names, locals_: Locals, used: set[Var]) -> None:
        super().__init__(names, locals_)
        self.used = used

    def _binder(self, variable: Var) -> str:
        return self.locals[variable] if variable in self.used else "_"

    def block(self, block: Do, column: int, expected: Expected) -> list[str]:
        lines = [text for line in block.lines for text in self.line(line, column)]
        indent, end = " " * column, block.end
        if isinstance(end, Fail):
            return [*lines, f"{indent}fail panic"]
        if isinstance(end, Cases):
            return [*lines, *self._cases(end, column, expected)]
        if not end.is_value:
            return [*lines, indent + self.text(end.term, Expected.TYPE)]
        return [
            *lines,
            f"{indent}ok {enclosed(self.text(end.term, Expected.TYPE if is_proposition(end.term) else expected))}",
        ]

    def line(self, line: Line, column: int) -> list[str]:
        indent, value = " " * column, line.value
        if isinstance(value, Do):
            kind = line.targets[0].type.name if len(line.targets) == 1 else ""
            annotated = kind in ("Option", "ControlFlow", "Result") and line.targets[0] in self.used
            # The branches are printed first, so that variables are numbered in the order of the text.
            inner = self.block(value, column + 2, Expected.LATER if annotated else Expected.NOTHING)
            annotation = f" : {type_text(self.names, line.targets[0].type)}" if annotated else ""
            opening = " do" if value.lines else ""
            return [f"{indent}let {self._pattern(line.targets)}{annotation} ←{opening}", *inner]
        text = self.text(value, Expected.TYPE if is_proposition(value) else Expected.NOTHING)
        text = f"lift {enclosed(text)}" if line.effect == "lifted" else text
        start = f"{indent}let {self._pattern(line.targets)} {':=' if line.effect == 'pure' else '←'}"
        return [f"{start} {text}"] if len(start) + len(text) < _WIDTH else [start, f"{indent}  {text}"]

    def _pattern(self, targets: Sequence[Var]) -> str:
        binders = list(map(self._binder, targets))
        return "_" if set(binders) <= {"_"} else binders[0] if len(binders) == 1 else f"({', '.join(binders)})"

    def _cases(self, cases: Cases, column: int, expected: Expected) -> Iterator[str]:
        indent, is_if = " " * column, cases.type == BOOL
        subject = self.text(cases.term, Expected.TYPE if is_if else Expected.NOTHING)
        yield f"{indent}if {subject}" if is_if else f"{indent}match {subject} with"
        for arm in cases.arms:
            variant, fields, body = arm
            if is_if:
                start = "then" if variant else "else"
            elif variant is None:
                start = "| _ =>"
            else:
                start = f"| {' '.join([constructor(self.names, cases.type, variant), *map(self._binder, fields)])} =>"
            flat = column >= _DEEPEST and arm is cases.arms[-1]
            lines = self.block(body, column if flat else column + 2, expected)
            if len(lines) == 1 and len(start) + len(lines[0]) < _WIDTH:
                yield f"{indent}{start} {lines[0].lstrip()}"
            else:
                yield indent + start
                yield from lines
