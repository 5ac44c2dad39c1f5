"""What the dump of bodies leaves out, from the syntax: the fields of types, and which trait a method implements."""

import re
from dataclasses import dataclass

from tree_sitter import Node

from aegis.rust.syntax import Edit, children, edited, field, line, text, walk
from aegis.translate.builtin.refusal import Unsupported, too_large

MAX_DEPTH = 400
PROBE = "aegis_fields_"

_COMPARISONS = {"PartialEq": "eq", "PartialOrd": "partial_cmp", "Ord": "cmp"}
_REFUSED_TRAITS = {
    "Drop": "do the work in an ordinary method",
    "Clone": "use #[derive(Clone)]",
    "Iterator": "collect the items into a Vec",
    "IntoIterator": "collect the items into a Vec",
    "Borrow": "use an ordinary method",
}


@dataclass(frozen=True)
class Declaration:
    """A struct or enum: each variant's name, and the names of its fields."""

    is_enum: bool
    variants: tuple[tuple[str, tuple[str, ...]], ...]
    line: int


def name_of(node: Node) -> str:
    """The last word of a path or type, without its arguments."""
    return text(node).partition("<")[0].rpartition("::")[2].strip().removeprefix("r#")


def probes(root: Node) -> tuple[list[Declaration], list[Edit]]:
    """After each type, on its line, goes a function that takes it and its fields, so that rustc resolves them."""
    declarations: list[Declaration] = []
    edits = []
    for item in walk(root):
        if item.type not in ("struct_item", "enum_item") or _is_for_tests(item):
            continue
        is_enum = item.type == "enum_item"
        variants = {
            name_of(field(variant, "name")): _fields(variant)
            for variant in (children(field(item, "body")) if is_enum else [item])
        }
        generics = item.child_by_field_name("type_parameters")
        parameters = children(generics) if generics else []
        own = f"{text(field(item, 'name'))}<{', '.join(text(field(p, 'name')) for p in parameters)}>"
        types = [own, *(re.sub(r"\bSelf\b", own, _flat(type_)) for v in variants.values() for type_ in v.values())]
        bounds = "".join(_flat(child) for child in item.children if child.type == "where_clause")
        header = f"fn {PROBE}{len(declarations)}<{', '.join(map(_flat, parameters))}>"
        probe = f" {header}({', '.join(f'_: {type_}' for type_ in types)}) {bounds} {{}}"
        edits.append(Edit(item.end_byte, item.end_byte, probe))
        names = tuple((name, tuple(fields)) for name, fields in variants.items())
        declarations.append(Declaration(is_enum, names, line(item)))
    return declarations, edits


def _fields(variant: Node) -> dict[str, Node]:
    body = variant.child_by_field_name("body")
    if body is None:
        return {}
    if body.type == "ordered_field_declaration_list":
        return {f"field{index}": type_ for index, type_ in enumerate(body.children_by_field_name("type"))}
    return {name_of(field(node, "name")): field(node, "type") for node in children(body)}


def _flat(node: Node) -> str:
    """The node's text on one line, without comments."""
    if node.child_count == 0 or node.type.endswith(("lifetime", "literal")):
        return text(node)
    return " ".join(_flat(child) for child in node.children if not child.is_extra)


def _is_for_tests(item: Node) -> bool:
    before = item.prev_named_sibling
    while before and (before.type == "attribute_item" or before.is_extra):
        if text(before) == "#[cfg(test)]":
            return True
        before = before.prev_named_sibling
    return False


def has_own_order(root: Node) -> bool:
    """Whether values that differ may compare as equal."""
    traits = (item.child_by_field_name("trait") for item in walk(root) if item.type == "impl_item")
    return any(trait and name_of(trait) in ("Ord", "PartialOrd") for trait in traits)


def with_stable_sorts(source: str, root: Node) -> str:
    """An unstable sort may put ties in any order, which no function describes. The stable one is one such order."""
    unstable = {"sort_unstable_by", "sort_unstable_by_key", *(["sort_unstable"] if has_own_order(root) else [])}
    nodes = list(walk(root))
    unstable -= {text(field(node, "name")) for node in nodes if node.type == "function_item"}
    methods = (node for node in nodes if node.type == "field_identifier" and text(node) in unstable)
    return edited(source, [Edit(n.start_byte, n.end_byte, text(n).replace("_unstable", "")) for n in methods])


def check_depth(root: Node) -> None:
    level = [root]
    for _ in range(MAX_DEPTH):
        level = [child for node in level for child in node.named_children]
    if level:
        refusal = too_large(f"syntax nested more than {MAX_DEPTH} deep")
        refusal.line = line(level[0])
        raise refusal


def check_items(root: Node) -> None:
    """Refuses the items that would change the meaning of code that does not mention them."""
    for item in walk(root):
        match item.type:
            case "impl_item" if trait := item.child_by_field_name("trait"):
                _check_impl(item, name_of(trait))
            case "macro_definition" if re.search(r"\b(impl|struct|enum|trait|mod|use)\b", text(item)):
                raise Unsupported("a macro that declares items", "write the items out", line(item))
            case "mod_item" if name_of(field(item, "name")) in ("std", "core", "alloc"):
                raise Unsupported("a module named like a standard crate", "rename it", line(item))
            case "use_as_clause" if name_of(field(item, "path")) in (*_REFUSED_TRAITS, *_COMPARISONS):
                raise Unsupported("renaming a standard trait", "use its own name", line(item))
            case "attribute" if item.parent and re.match(r"feature|cfg(?!\(test\))|path\b", text(item)):
                raise Unsupported(f"the attribute `{text(item)}`", "remove it", line(item))


def _check_impl(item: Node, trait: str) -> None:
    if trait in _REFUSED_TRAITS:
        raise Unsupported(f"`impl {trait}`", _REFUSED_TRAITS[trait], line(item))
    if trait not in _COMPARISONS:
        return
    for method in children(field(item, "body")):
        if name_of(field(method, "name")) != _COMPARISONS[trait]:
            raise Unsupported(f"overriding this method of `{trait}`", "keep its default", line(method))
        if trait == "PartialOrd" and not _always_orders(children(field(method, "body"))):
            raise Unsupported("a partial order", "write `Some(self.cmp(other))`", line(method))


def _always_orders(statements: list[Node]) -> bool:
    if len(statements) != 1 or statements[0].type != "call_expression" or re.search(r"return|\?", text(statements[0])):
        return False
    function = text(field(statements[0], "function"))
    return function == "Some" or function.endswith(".partial_cmp")


def enclosing_impl(root: Node, source: str, position: tuple[int, int], method: str) -> Node | None:
    """The `impl` whose `method` has its body at `position`; None for a derived one."""
    row, column = position
    point = (row - 1, len(source.split("\n")[row - 1][: column - 1].encode()))
    node = root.descendant_for_point_range(point, point)
    while node and node.type != "function_item":
        node = node.parent
    if node is None or name_of(field(node, "name")) != method or not node.parent:
        return None
    return owner if (owner := node.parent.parent) and owner.type == "impl_item" else None
