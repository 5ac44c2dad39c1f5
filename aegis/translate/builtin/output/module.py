"""Puts what the entry reaches into one file, each definition after those that it uses."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from aegis.core.lean_text import NAMESPACE
from aegis.translate.builtin.ir import Apply, Call, Function, Literal, subterms
from aegis.translate.builtin.output import printer
from aegis.translate.builtin.output.functional import definitions
from aegis.translate.builtin.output.names import Names, identifier
from aegis.translate.builtin.output.pure import Definition
from aegis.translate.builtin.refusal import Unsupported, too_large
from aegis.translate.builtin.source.crate import Crate
from aegis.translate.builtin.source.types import SEQUENCES, Type
from aegis.translate.lean_file import lean_file

T = TypeVar("T", bound=Hashable)

MAX_TYPES = 200


def components(roots: Iterable[T], successors: Callable[[T], Iterable[T]]) -> list[list[T]]:
    """Tarjan's strongly connected components, each after those that it reaches."""
    low: dict[T, int] = {}
    stack: list[T] = []
    found: list[list[T]] = []
    finished: set[T] = set()

    def visit(node: T) -> None:
        low[node] = number = len(low)
        start = len(stack)
        stack.append(node)
        for successor in successors(node):
            if successor not in low:
                visit(successor)
            if successor not in finished:
                low[node] = min(low[node], low[successor])
        if low[node] == number:
            found.append(stack[start:])
            finished.update(stack[start:])
            del stack[start:]

    for root in roots:
        if root not in low:
            visit(root)
    return found


def module_text(crate: Crate, entries: Sequence[Function]) -> tuple[str, list[str]]:
    """The text, and the entries' names in it."""
    defined: dict[Function, Definition] = {}
    callees: dict[Function, list[Function]] = {}

    def calls(function: Function) -> list[Function]:
        if function not in defined:
            try:
                defined.update((made.function, made) for made in definitions(function))
            except Unsupported as refusal:
                refusal.line = refusal.line or function.line
                raise
        callees[function] = list(_functions_in(defined[function]))
        return callees[function]

    groups = components(entries, calls)
    types = _type_groups(crate, [type_ for function in callees for type_ in _types_in(defined[function])])
    names = Names(crate)
    names.name_types([type_ for group in types for type_ in group])
    names.name_functions(list(callees), entries)
    items = [_together([printer.declaration(names, type_) for type_ in group]) for group in types]
    for group in groups:
        recursive = len(group) > 1 or group[0] in callees[group[0]]
        if recursive and any(f.parent and f.name not in ("loop", "body") for f in group):
            raise Unsupported("recursion from inside a comparison", "compute the keys first", group[0].line)
        items.append(_together([printer.definition(names, defined[f], recursive=recursive) for f in reversed(group)]))
    items += [f"abbrev _root_.{NAMESPACE}.{identifier(alias)} := {name}" for alias, name in names.aliases.items()]
    return lean_file("\n\n".join(items)), [names.functions[entry] for entry in entries]


def _together(items: Sequence[str]) -> str:
    return items[0] if len(items) == 1 else "\n\n".join(["mutual", *items, "end"])


def _functions_in(definition: Definition) -> Iterator[Function]:
    for term in definition.body.terms():
        for part in subterms(term):
            if isinstance(part, Call):
                yield part.function
            elif isinstance(part, Literal) and part.constant:
                yield part.constant


def _types_in(definition: Definition) -> Iterator[Type]:
    found = [definition.returns, *(parameter.type for parameter in definition.parameters)]
    for term in definition.body.terms():
        for part in subterms(term):
            found.append(part.type)
            if isinstance(part, Apply):
                found += [argument for argument in part.args if isinstance(argument, Type)]
    return (part for type_ in dict.fromkeys(found) for part in type_.parts() if part.is_own)


def _type_groups(crate: Crate, roots: Sequence[Type]) -> list[list[Type]]:
    seen: list[Type] = []

    def parts(type_: Type) -> list[Type]:
        return [part for variant in crate.variants(type_) for field in variant.fields for part in field.parts()]

    def mentioned(type_: Type) -> list[Type]:
        seen.append(type_)
        if len(seen) > MAX_TYPES:
            raise too_large(f"a program of more than {MAX_TYPES} types")
        return [part for part in parts(type_) if part.is_own]

    groups = components(roots, mentioned)
    for group in groups:
        for type_ in group:
            # Lean's kernel has no such types: the bound on the length would mention the type being defined.
            if any(part.name in SEQUENCES and set(part.parts()) & set(group) for part in parts(type_)):
                what = "a type that contains a Vec or array of itself"
                raise Unsupported(
                    what, "keep the nodes in one Vec, and link them by index", crate.adts[type_.name].line
                )
    return groups
