"""A program that rustc has accepted: its bodies, its types, and which body a trait's method means."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from aegis.core.drops import Drop
from aegis.rust.rustc import check, rustc
from aegis.rust.syntax import children, edited, field, parse, walk
from aegis.translate.builtin.refusal import Unsupported, too_large
from aegis.translate.builtin.source import items, thir
from aegis.translate.builtin.source.thir import Body
from aegis.translate.builtin.source.types import CRATE, LIFETIME, NEVER, SEQUENCES, UNIT, Type

MAX_DUMP_BYTES = 32 * 2**20

_DUMP = ("--crate-type=lib", "-Cdebug-assertions=off", "-Zunpretty=thir-flat")
_PLAIN = SEQUENCES | {"bool", "!", "&", "Box", "tuple", "Option", "Result", "Ordering", "Reverse"}
_DERIVED = {"eq": "PartialEq", "partial_cmp": "PartialOrd", "cmp": "Ord", "default": "Default"}

_ADVICE = {
    r"f\d+": "use integers",
    r"str|std::(string::String|str::\w+)": "use Vec<u8> or &[u8]",
    r"std::collections::(hash_map::\w+|HashMap)": "use a Vec indexed by the key, or BTreeMap",
    r"std::collections::HashSet": "use a Vec of bool, or BTreeSet",
    r"std::(rc|cell|sync)::.*": "use Box, or indices into a Vec",
    r"pointer": "use references",
}


class Variant(NamedTuple):
    name: str
    fields: tuple[Type, ...] = ()
    field_names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Adt:
    is_enum: bool
    variants: tuple[Variant, ...]
    line: int
    parent: str
    """The path of the module or function that declares it."""


def read_crate(rust: str) -> Crate | Drop:
    source = rust.removeprefix("\ufeff")
    root = parse(source)
    items.check_depth(root)
    if root.has_error:
        return check(rust) or _unreadable()
    declarations, edits = items.probes(root)
    probed = edited(source, edits)
    with TemporaryDirectory(prefix="aegis-") as folder:
        # Unstable options are allowed, and so are `#![feature]`s: `check_items` refuses those.
        done = rustc(probed, Path(folder), _DUMP, environment={"RUSTC_BOOTSTRAP": "1"})
    if isinstance(done, Drop):
        return (check(rust) or _unreadable()) if edits else done
    if len(done.stdout) > MAX_DUMP_BYTES:
        raise too_large(f"a program whose typed form is over {MAX_DUMP_BYTES // 2**20} MiB")
    items.check_items(root)
    return Crate(probed, thir.split(done.stdout.decode()), declarations)


def _unreadable() -> Drop:
    return Unsupported("some syntax in this program", "declare plain structs, enums and functions").drop()


def type_advice(type_: Type) -> Unsupported | None:
    """The refusal for a type that has no counterpart at all."""
    for part in type_.parts():
        for pattern, advice in _ADVICE.items():
            if re.fullmatch(pattern, part.name):
                return Unsupported(f"the type `{part.name.rpartition('::')[2]}`", advice)
    return None


class Crate:
    def __init__(self, source: str, dumps: dict[str, str], declarations: Sequence[items.Declaration]) -> None:
        self.source = source
        self.root = parse(source)
        self.dumps = dumps
        self.traits = {items.name_of(field(n, "name")) for n in walk(self.root) if n.type == "trait_item"}
        self.has_own_order = items.has_own_order(self.root)
        self.adts: dict[str, Adt] = {}
        self._parsed: dict[str, thir.Entry] = {}
        self._erased: dict[Type, Type | None] = {}
        for path in dumps:
            if found := re.search(rf"::{items.PROBE}(\d+)$", path):
                types = [parameter.type for parameter in self.body(path).parameters]
                self._declare(declarations[int(found[1])], types, path[: found.start()])

    def _declare(self, declaration: items.Declaration, types: list[Type], parent: str) -> None:
        own, remaining = types[0], iter(types[1:])
        if own.name in self.adts or not own.is_own:
            raise Unsupported("a second type of the same name", "rename it", declaration.line)
        # A lifetime of the probe may be bound late, and so have no number among its generics.
        renumbered = {argument.name: Type(f"#{index}") for index, argument in enumerate(own.args)}
        generics = [renumbered.get(f"#{index}", LIFETIME) for index in range(len(own.args))]
        variants = tuple(
            Variant(name, tuple(next(remaining).substitute(generics) for _ in fields), fields)
            for name, fields in declaration.variants
        )
        self.adts[own.name] = Adt(declaration.is_enum, variants, declaration.line, parent)

    def body(self, path: str, generics: tuple[Type, ...] = ()) -> Body:
        if path not in self._parsed:
            self._parsed[path] = thir.parse(self.dumps[path])
        return Body(path, self._parsed[path], generics)

    def functions(self) -> dict[str, bool]:
        """The top-level functions, and whether each is public."""
        return {
            name: any(child.type == "visibility_modifier" for child in item.children)
            for item in children(self.root)
            if item.type == "function_item"
            and CRATE + (name := items.name_of(field(item, "name"))) in self.dumps
            and not name.startswith(items.PROBE)
        }

    def is_plain(self, type_: Type) -> bool:
        """Whether its values exist in Lean: it holds no `&mut`, closure or iterator."""
        return self._erase(type_) is not None

    def erase(self, type_: Type) -> Type:
        """The type of the Lean value: without `&` and `Box`."""
        if erased := self._erase(type_):
            return erased
        fields = [f for variant in self._declared(type_) for f in variant.fields] if type_.name in self.adts else []
        advice = next(filter(None, map(type_advice, (type_, *fields))), None)
        raise advice or Unsupported(f"a stored value of type `{type_}`", "store numbers, indices or owned data")

    def _erase(self, type_: Type) -> Type | None:
        if type_ in self._erased:
            return self._erased[type_]
        if sum(1 for _ in type_.parts()) > 200:
            raise too_large("a type of more than 200 parts")
        known = type_.name in _PLAIN or type_.name in self.adts or type_.name.isdigit() or type_ == LIFETIME
        arguments = [erased for argument in type_.args if (erased := self._erase(argument))]
        if not (known or type_.integer) or len(arguments) < len(type_.args):
            result = None
        elif type_.name in ("&", "Box"):
            result = arguments[0]
        else:
            result = UNIT if type_ == NEVER else Type(type_.name, tuple(arguments))
        self._erased[type_] = result
        if result and type_.is_own and not all(self._erase(f) for v in self._declared(type_) for f in v.fields):
            self._erased[type_] = None
        return self._erased[type_]

    def _declared(self, type_: Type) -> list[Variant]:
        return [
            variant._replace(fields=tuple(field.substitute(type_.args) for field in variant.fields))
            for variant in self.adts[type_.name].variants
        ]

    def variants(self, type_: Type) -> Sequence[Variant]:
        """The constructors of an erased type, in Rust's order."""
        match type_.name:
            case "Option":
                return Variant("none"), Variant("some", type_.args)
            case "Result":
                return Variant("Ok", type_.args[:1]), Variant("Err", type_.args[1:])
            case "ControlFlow":
                return Variant("cont", type_.args[:1]), Variant("done", type_.args[1:])
            case "Ordering":
                return Variant("lt"), Variant("eq"), Variant("gt")
            case "tuple" | "Reverse":
                return (Variant("mk", type_.args),)
        return [v._replace(fields=tuple(map(self.erase, v.fields))) for v in self._declared(type_)]

    def impl_of(self, path: str) -> tuple[str, str | None] | None:
        """The type and trait that a method's `impl` names; None if it is derived."""
        method = path.rpartition("::")[2]
        impl = items.enclosing_impl(self.root, self.source, self.body(path).value.position, method)
        if impl is None:
            return None
        trait = impl.child_by_field_name("trait")
        return items.name_of(field(impl, "type")), items.name_of(trait) if trait else None

    def implementation(self, trait: str, method: str, types: Sequence[Type], returns: Type) -> Body | None:
        """The program's own `method` of `trait` for arguments of these types."""
        found = []
        for path in self.dumps:
            if not re.search(rf"\{{impl#\d+\}}::{method}$", path):
                continue
            impl, body = self.impl_of(path), self.body(path)
            declared = Type("", (*(parameter.type for parameter in body.parameters), body.returns))
            bound: dict[int, Type] = {}
            if (impl[1] if impl else _DERIVED.get(method)) != trait:
                continue
            if trait in self.traits and (not body.parameters or body.parameters[0].text("self_kind") == "None"):
                raise Unsupported("a trait function without `self`", "make it a free function")
            if _unify(declared, Type("", (*types, returns)), bound):
                found.append(self.body(path, tuple(bound.get(i, LIFETIME) for i in range(max(bound, default=-1) + 1))))
        if len(found) > 1:
            raise Unsupported(f"choosing among the implementations of `{trait}`", "use an ordinary method")
        return found[0] if found else None


def _unify(pattern: Type, type_: Type, bound: dict[int, Type]) -> bool:
    if pattern.name.startswith("#"):
        return bound.setdefault(int(pattern.name[1:]), type_) == type_
    same = pattern.name == type_.name and len(pattern.args) == len(type_.args)
    return same and all(_unify(p, t, bound) for p, t in zip(pattern.args, type_.args, strict=True))
