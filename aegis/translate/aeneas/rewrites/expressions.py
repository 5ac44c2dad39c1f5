"""Rewrites of single expressions."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from aegis.rust.syntax import Edit, children, field, text, walk
from aegis.translate.aeneas.rewrites.editing import Site, declaration, insertion, is_literal, root_variable


def bind_stored_values(site: Site) -> Iterator[Edit]:
    """`v[i] = a + b` becomes `let stored = a + b; v[i] = stored`. Rust evaluates the right side first in both."""
    name = site.fresh("stored")
    for assignment in site.nodes("assignment_expression"):
        place, value = field(assignment, "left"), field(assignment, "right")
        if _can_overflow(value) and _calls_a_function(place, site) and not any(_assignments(value, site)):
            yield from site.around(assignment, before=[f"let {name} = {text(value)};"])
            yield Edit(value.start_byte, value.end_byte, name)


def _assignments(node: Node, site: Site) -> Iterator[Node]:
    return site.nodes("assignment_expression", within=node)


def _can_overflow(value: Node) -> bool:
    while value.type == "parenthesized_expression":
        value = children(value)[0]
    if value.type == "binary_expression":
        return text(field(value, "operator")) in ("+", "-", "*")
    return value.type == "unary_expression" and text(value).startswith("-") and not is_literal(value)


def _calls_a_function(place: Node, site: Site) -> bool:
    """Indexing a Vec does. Indexing a slice or an array of integers does not."""
    if any(site.nodes("call_expression", within=place)):
        return True
    declared = declaration(root_variable(place) or "", place)
    form = declared and (declared.child_by_field_name("type") or declared.child_by_field_name("value"))
    is_flat = form is not None and re.match(r"(&mut )?\[+([iu]\d+|[iu]size|-?\d\w*)\b", text(form))
    return any(site.nodes("index_expression", within=place)) and not is_flat


def arrays_for_vec_literals(site: Site) -> Iterator[Edit]:
    """`vec![a, b]` becomes `[a, b].to_vec()`. Charon sees through the macro only if no element branches."""
    for name in walk(site.function):
        bang = name.next_sibling if text(name) == "vec" else None
        items = bang.next_sibling if bang and text(bang) == "!" else None
        if items and text(items)[0] == "[" and len(items.children) > 2 and ";" not in map(text, items.children):
            yield Edit(name.start_byte, items.start_byte, "")
            yield insertion(items.end_byte, ".to_vec()")


def matches_for_question_marks(site: Site) -> Iterator[Edit]:
    """`x?` becomes `match x { Some(inner) => inner, None => return None }`."""
    for node in site.nodes("try_expression"):
        is_whole = node.parent is not None and node.parent.type in ("let_declaration", "assignment_expression")
        opening, closing = ("", "") if is_whole else ("(", ")")
        yield insertion(node.start_byte, f"{opening}match ")
        yield Edit(node.end_byte - 1, node.end_byte, f" {{ Some(inner) => inner, None => return None }}{closing}")


def half_open_slices(site: Site) -> Iterator[Edit]:
    """`a[i..=j]` becomes `a[i..j + 1]`, and `a[..]` becomes `a[0..]`. Both panic where `j` is `usize::MAX`."""
    for index in site.nodes("index_expression"):
        span = children(index)[1]
        if text(span) == "..":
            yield insertion(span.start_byte, "0")
        # The grammar reads `..=j` as an assignment to `..`.
        elif span.type in ("range_expression", "assignment_expression"):
            for equals in (child.end_byte for child in span.children if child.type in ("..=", "=")):
                opening, closing = ("(", ")") if re.search(r"[<>&|^]", text(children(span)[-1])) else ("", "")
                yield from (Edit(equals - 1, equals, opening), insertion(span.end_byte, f"{closing} + 1"))


def stable_sorts(site: Site) -> Iterator[Edit]:
    """`sort_unstable` may put ties in any order, which no function describes. `sort` gives one such order."""
    for method in site.nodes("field_identifier"):
        if text(method) == "sort_unstable":
            yield Edit(method.start_byte, method.end_byte, "sort")


def extend_from_slices(site: Site) -> Iterator[Edit]:
    """`a.extend(b)` becomes `a.extend_from_slice(&b)`, where `b` is a variable or a reference."""
    for call in site.nodes("call_expression"):
        method, arguments = field(call, "function").child_by_field_name("field"), children(field(call, "arguments"))
        kinds = [argument.type for argument in arguments]
        if method and text(method) == "extend" and kinds in (["identifier"], ["reference_expression"]):
            yield insertion(method.end_byte, "_from_slice")
            yield insertion(arguments[0].start_byte, "&" if arguments[0].type == "identifier" else "")
