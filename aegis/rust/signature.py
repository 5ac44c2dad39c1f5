"""Reads the entry function's signature from its source. The harness's compilation then confirms it."""

import keyword

from tree_sitter import Node

from aegis.core.drops import Drop, Reason
from aegis.core.spec.syntax import RESULT
from aegis.core.types import (
    BOOL,
    INT_TYPES,
    UNIT,
    Adt,
    AdtType,
    Constructor,
    OptionType,
    Parameter,
    SeqType,
    Signature,
    TupleType,
    Type,
)
from aegis.rust.rustc import check
from aegis.rust.syntax import children, field, line, parse, text

_ADVICE = {
    "String": "use Vec<u8>",
    "str": "use &[u8]",
    "char": "use u8",
    "f32": "use integers",
    "f64": "use integers",
}


class _Unsupported(Exception):
    def __init__(self, node: Node, advice: str) -> None:
        super().__init__(f"line {line(node)}: `{text(node)}` cannot be in the entry function's signature; {advice}")


def read_signature(rust: str, entry: str) -> Signature | Drop:
    root = parse(rust)
    if root.has_error and (error := check(rust)):
        return error
    items = {
        (item.type, _name(name)): item for item in root.named_children if (name := item.child_by_field_name("name"))
    }
    function = items.get(("function_item", entry))
    if function is None:
        found = ", ".join(name for kind, name in items if kind == "function_item") or "none"
        return Drop(Reason.MISSING_ENTRY, f"there is no top-level `fn {entry}` (found: {found})")
    try:
        return _Reader(items).signature(function)
    except (_Unsupported, RecursionError) as unsupported:
        return check(rust) or Drop(Reason.UNSUPPORTED_SIGNATURE, str(unsupported))


class _Reader:
    def __init__(self, items: dict[tuple[str, str], Node]) -> None:
        self.items = items
        self.adts: dict[str, Adt | None] = {}
        """None while a type's own fields are being read."""
        self.in_result = False

    def signature(self, function: Node) -> Signature:
        self._refuse_generics(function)
        parameters: list[Parameter] = []
        for node in children(field(function, "parameters")):
            if node.type != "parameter":
                raise _Unsupported(node, "use plain parameters")
            pattern, type_ = field(node, "pattern"), self._resolve(field(node, "type"))
            name = _name(pattern) if pattern.type == "identifier" and text(pattern).isascii() else "argument"
            # The name must be a variable of the spec language.
            while name == RESULT or keyword.iskeyword(name) or any(name == p.name for p in parameters):
                name += "_"
            if type_.type == "reference_type":
                parameters.append(Parameter(name, self.type(field(type_, "type")), "mut" if _is_mut(type_) else "ref"))
            else:
                parameters.append(Parameter(name, self.type(type_)))
        returned, self.in_result = function.child_by_field_name("return_type"), True
        returns = self.type(returned) if returned else UNIT
        adts = tuple(adt for adt in self.adts.values() if adt)
        return Signature(_name(field(function, "name")), tuple(parameters), returns, adts)

    def type(self, node: Node) -> Type:
        node = self._resolve(node)
        name = _name(node)
        if name in INT_TYPES:
            return INT_TYPES[name]
        match node.type:
            case "primitive_type" if name == "bool":
                return BOOL
            case "type_identifier" if name == "Self" and None in self.adts.values():
                return AdtType([name for name, adt in self.adts.items() if adt is None][-1])
            # As its code point. Not as an input: a statement would then range over numbers that are no `char`.
            case "primitive_type" if name == "char" and self.in_result:
                return INT_TYPES["u32"]
            case "unit_type":
                return UNIT
            case "tuple_type" if len(children(node)) > 1:
                return TupleType(tuple(map(self.type, children(node))))
            case "reference_type" if not _is_mut(node):
                return self.type(field(node, "type"))
            case "array_type":
                element, length = self.type(field(node, "element")), node.child_by_field_name("length")
                return SeqType(element, "array", self._length(length)) if length else SeqType(element, "slice")
            case "generic_type" if len(arguments := children(field(node, "type_arguments"))) == 1:
                match text(field(node, "type")).rpartition("::")[2]:
                    case "Vec":
                        return SeqType(self.type(arguments[0]))
                    case "Option":
                        return OptionType(self.type(arguments[0]))
                    case "Box":
                        return self.type(arguments[0])
            case "type_identifier" if item := self.items.get(("struct_item", name)) or self.items.get(
                ("enum_item", name)
            ):
                return self._adt(name, item)
        advice = "use integers, bool, slices, Vec, arrays, tuples, Option, Box, or this file's structs and enums"
        raise _Unsupported(node, _ADVICE.get(name, advice))

    def _resolve(self, node: Node) -> Node:
        alias = self.items.get(("type_item", _name(node)))
        return self._resolve(field(alias, "type")) if alias else node

    def _length(self, node: Node) -> int:
        if constant := self.items.get(("const_item", _name(node))):
            return self._length(field(constant, "value"))
        if node.type != "integer_literal":
            raise _Unsupported(node, "write the array's length as a number")
        digits = text(node).removesuffix("usize").replace("_", "")
        return int(digits) if digits.isdigit() else int(digits, 0)

    def _adt(self, name: str, item: Node) -> AdtType:
        if name not in self.adts:
            self._refuse_generics(item)
            self.adts[name] = None
            is_enum = item.type == "enum_item"
            variants = children(field(item, "body")) if is_enum else [item]
            if not variants:
                raise _Unsupported(item, "give the enum a variant")
            self.adts[name] = Adt(name, is_enum, tuple(map(self._constructor, variants)))
        return AdtType(name)

    def _constructor(self, variant: Node) -> Constructor:
        name, body = _name(field(variant, "name")), variant.child_by_field_name("body")
        if body is None:
            return Constructor(name, ())
        if body.type == "ordered_field_declaration_list":
            return Constructor(name, tuple(map(self.type, body.children_by_field_name("type"))))
        fields = children(body)
        types = tuple(self.type(field(node, "type")) for node in fields)
        return Constructor(name, types, tuple(_name(field(node, "name")) for node in fields))

    def _refuse_generics(self, item: Node) -> None:
        generics = item.child_by_field_name("type_parameters")
        if generics and any(node.type != "lifetime_parameter" for node in children(generics)):
            raise _Unsupported(generics, "use concrete types")


def _name(node: Node) -> str:
    return text(node).removeprefix("r#")


def _is_mut(reference: Node) -> bool:
    return any(child.type == "mutable_specifier" for child in reference.children)
