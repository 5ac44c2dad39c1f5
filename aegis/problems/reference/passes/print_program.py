"""Prints the whole program: types, constants, the entry function, its own functions, then the helpers in use."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from aegis.problems.reference.library.helpers import HELPERS
from aegis.problems.reference.library.instances import REFERENCE, Instances
from aegis.problems.reference.passes.declarations import mutable_variables
from aegis.problems.reference.passes.names import name_variables, rust_name, unused
from aegis.problems.reference.passes.operands import is_compound
from aegis.problems.reference.passes.print_expressions import ExpressionPrinter, anchored, is_anchored
from aegis.problems.reference.tree import PANIC, TRUE, Block, Expr, Function, Stmt, base_name, expressions, negation
from aegis.problems.reference.types import NONE, Type, borrowed_type, layouts, rust_type

INDENT = "    "


def print_program(functions: Sequence[Function], entry: str, types: dict[str, Type], instances: Instances) -> str:
    parts = [part for function in functions for part in expressions(function.body)]
    helpers = _helper_sources(
        [part.text for part in parts if part.op in ("call", "child") and "@" in part.text], instances
    )
    standard = sorted({part.text for part in parts if part.op == "call" and part.text in ("max", "min")})
    constants = {part.text: part.args[0] for part in parts if part.op == "const"}
    names = _global_names(functions, entry, list(helpers), list(constants))
    items = [_FunctionPrinter(function, names, types).print(function is functions[0]) for function in functions]
    items += [REFERENCE.sub(lambda match: names[match[0]], source) for source in helpers.values()]
    code = "\n\n".join(items)
    printer = ExpressionPrinter(names, {})
    imports = ", ".join(names[name] if names[name] == name else f"{name} as {names[name]}" for name in standard)
    head = [
        f"use std::cmp::{f'{{{imports}}}' if len(standard) > 1 else imports};" * bool(standard),
        "\n".join(f"const {names[id_]}: i64 = {printer.text(value)};" for id_, value in constants.items()),
        *_definitions(code, parts, types),
    ]
    return "\n\n".join([*filter(None, head), code]) + "\n"


def _helper_sources(references: list[str], instances: Instances) -> dict[str, str]:
    sources: dict[str, str] = {}
    for reference in references:
        if reference not in sources:
            sources[reference] = instances.source(reference)
            references += [match[0] for match in REFERENCE.finditer(sources[reference])]
    return sources


def _global_names(
    functions: Sequence[Function], entry: str, helpers: list[str], constants: list[str]
) -> dict[str, str]:
    names = {functions[0].id: entry}
    instances = Counter(reference.partition("@")[0] for reference in helpers)
    wanted = {name: name for name in ("max", "min")}
    wanted |= {r: r.partition("@")[0] if instances[r.partition("@")[0]] == 1 else r.replace("@", "_") for r in helpers}
    for function in functions[1:]:
        name = base_name(function.id)
        wanted[function.id] = rust_name(f"new_{name}" if name == rust_type(function.returns) else name)
    wanted |= {id_: rust_name(base_name(id_)).strip("_").upper() for id_ in constants}
    for id_, name in wanted.items():
        names[id_] = unused(name, names.values())
    return names


def _definitions(code: str, parts: list[Expr], types: dict[str, Type]) -> Iterator[str]:
    derive = "#[derive(Clone)]\n" * bool(re.search(r"\.clone\(\)|\.to_vec\(\)|_from_slice|vec!\[.*;.*\]", code))
    for name in ("Tree", "ListNode"):
        if re.search(rf"\b{name}\b", code):
            yield derive + HELPERS[name].text
    every = [*types.values(), *(part.type for part in parts)]
    for layout in dict.fromkeys(layout for type_ in every for layout in layouts(type_) if layout.kind == "object"):
        fields = zip(layout.fields, layout.items, strict=True)
        lines = "".join(f"{INDENT}{rust_name(name)}: {rust_type(type_)},\n" for name, type_ in fields)
        yield f"{derive}struct {layout.name} {{\n{lines}}}"


class _FunctionPrinter(ExpressionPrinter):
    def __init__(self, function: Function, global_names: dict[str, str], types: dict[str, Type]) -> None:
        self.outer = function.parameters + function.captured
        called = {part.text for part in expressions(function.body) if part.op in ("call", "child")}
        reserved = {name for id_, name in global_names.items() if id_ in called}
        super().__init__(global_names | name_variables(function, self.outer, reserved), function.modes)
        self.function, self.types, self.mutable = function, types, mutable_variables(function)

    def print(self, public: bool) -> str:
        function = self.function
        parameters = ", ".join(f"{self.binding(id_)}: {self.declared_type(id_, self.types[id_])}" for id_ in self.outer)
        returns = "" if function.returns is NONE else f" -> {rust_type(function.returns)}"
        head = f"{'pub ' * public}fn {self.names[function.id]}({parameters}){returns}"
        return "\n".join(self.braced(head, function.body, tail=True))

    def binding(self, id_: str) -> str:
        return "mut " * (id_ in self.mutable and self.names[id_] != "_") + self.names[id_]

    def declared_type(self, id_: str, type_: Type) -> str:
        mode = self.modes.get(id_)
        return borrowed_type(type_) if mode == "ref" else "&mut " * (mode == "mut") + rust_type(type_)

    def braced(self, head: str, block: Block, *, tail: bool = False) -> list[str]:
        lines = [line for statement in block for line in self.statement(statement, tail and statement is block[-1])]
        return [f"{head} {{", *(INDENT + line for line in lines), "}"]

    def statement(self, statement: Stmt, tail: bool) -> list[str]:
        exprs = statement.exprs
        match statement.kind:
            case "let":
                return [self.let(*exprs)]
            case "assign" if is_compound(statement):
                return [f"{self.text(exprs[0])} {exprs[1].text}= {self.text(exprs[1].args[1])};"]
            case "assign":
                return [f"{self.text(exprs[0])} = {self.text(exprs[1])};"]
            case "do":
                return [f"{'let _ = ' * (exprs[0].op in ('binary', 'if'))}{self.text(exprs[0])};"]
            case "if":
                return self.branches(statement, tail)
            case "while":
                return self.braced(
                    "loop" if exprs[0] == TRUE else f"while {self.text(exprs[0], 2)}", statement.blocks[0]
                )
            case "for":
                counter, low, high = exprs
                span = f"{self.text(low, 5)}..{self.text(high if is_anchored(low) else anchored(high), 5)}"
                return self.braced(
                    f"for {self.names[counter.text]} in {f'({span}).rev()' if statement.reverse else span}",
                    statement.blocks[0],
                )
            case "return" if tail:
                return [self.text(expr) for expr in exprs]
            case "return" if exprs:
                return [f"{'return ' * (exprs != [PANIC])}{self.text(exprs[0])};"]
        return [f"{statement.kind};"]

    def let(self, target: Expr, value: Expr | None = None) -> str:
        names = ", ".join(self.binding(part.text) for part in target.args or (target,))
        pattern = f"({names})" if target.args else names
        if value is None or not is_anchored(value):
            pattern += f": {self.declared_type(target.text, target.type)}"
        return f"let {pattern};" if value is None else f"let {pattern} = {self.text(value)};"

    def branches(self, statement: Stmt, tail: bool) -> list[str]:
        condition, (then, otherwise) = statement.exprs[0], statement.blocks
        if not then and otherwise:
            condition, then, otherwise = negation(condition), otherwise, []
        lines = self.braced(f"if {self.text(condition, 2)}", then, tail=tail)
        if len(otherwise) == 1 and otherwise[0].kind == "if":
            first, *rest = self.branches(otherwise[0], tail)
            return [*lines[:-1], f"}} else {first}", *rest]
        return [*lines[:-1], *self.braced("} else", otherwise, tail=tail)] if otherwise else lines
