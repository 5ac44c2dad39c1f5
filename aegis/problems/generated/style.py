"""Lays out a template's Rust, and varies how its loops and updates are written."""

import re
from random import Random

from tree_sitter import Node

from aegis.rust.syntax import Edit, children, edited, field, parse, text, walk

_LEVELS = (("||",), ("&&",), ("==", "!=", "<", "<=", ">", ">="), ("+", "-"), ("*", "/", "%"))
_PRECEDENCE = {symbol: level for level, symbols in enumerate(_LEVELS) for symbol in symbols}
_OPERATIONS = ("binary_expression", "unary_expression", "type_cast_expression", "range_expression")
_TIGHT = ("unary_expression", "type_cast_expression", "field_expression")

# These rely on the layout that `_indented` gives: a block ends on the first line that is indented as its start.
_LOOP = re.compile(
    r"^(?P<indent> *)for (?P<i>[a-z]\w*) in (?P<back>\((?=[^\n]*\.rev\(\)))?(?P<low>[^\n]+?)\.\.(?P<high>[^\n]+?)"
    r"(?(back)\)\.rev\(\)) \{\n(?P<body>.*?\n)(?P=indent)\}$",
    re.MULTILINE | re.DOTALL,
)
_EXTREME = re.compile(r"^( *)(\w+) = std::cmp::(min|max)\(\2, (\w+(?:\[\w+\])*)\);$", re.MULTILINE)


def styled(rust: str, rng: Random) -> str:
    rust = _indented(_without_spare_parentheses(rust))
    if rng.random() < 0.5:
        rust = _EXTREME.sub(_as_comparison, rust)
    slices = re.findall(r"(\w+): &\[", rust) if rng.random() < 0.5 else []
    return _indented(_loops(rust, slices, counters=rng.random() < 0.45))


def _indented(rust: str) -> str:
    lines, depth = [], 0
    for line in filter(None, map(str.strip, rust.splitlines())):
        depth -= line.startswith("}")
        lines.append("    " * depth + line + "\n" * (line == "}" and depth == 0))
        depth += line.endswith("{")
    return "\n".join(lines)


def _without_spare_parentheses(rust: str) -> str:
    groups = (node for node in walk(parse(rust)) if node.type == "parenthesized_expression")
    ends = [end for node in groups if not _is_needed(node) for end in (node.start_byte, node.end_byte - 1)]
    return edited(rust, [Edit(end, end + 1, "") for end in ends])


def _is_needed(group: Node) -> bool:
    [inner] = children(group)
    while group.parent and group.parent.type == "parenthesized_expression":
        group = group.parent
    outer = group.parent
    if outer is None or inner.type not in _OPERATIONS:
        return False
    if inner.type == "unary_expression":
        return outer.type == "field_expression" or (outer.type == "unary_expression" and text(inner)[0] == "-")
    if outer.type != "binary_expression":
        return outer.type in _TIGHT
    around = text(field(outer, "operator"))
    if inner.type == "type_cast_expression":
        return around in ("<", "<<")
    within = text(field(inner, "operator"))
    if around not in _PRECEDENCE or within not in _PRECEDENCE:
        return True
    if within == around and around in ("&&", "||"):
        return False
    is_left_operand = field(outer, "left") == group and around not in _LEVELS[2]
    return _PRECEDENCE[within] < _PRECEDENCE[around] + (not is_left_operand)


def _as_comparison(update: re.Match[str]) -> str:
    indent, best, function, value = update.groups()
    return (
        f"{indent}if {value} {'>' if function == 'max' else '<'} {best} {{\n{indent}    {best} = {value};\n{indent}}}"
    )


def _loops(rust: str, slices: list[str], counters: bool) -> str:
    """Rewrites loops over a range: as loops over the elements of one of `slices`, or with `counters` as `while`."""

    def rewritten(loop: re.Match[str]) -> str:
        i, low, high, body = loop["i"], loop["low"], loop["high"], _loops(loop["body"], slices, counters)
        # Aeneas translates an early exit only from `while`, and fails on a copy of a counter that starts equal to it.
        if re.search(r"\b(return|break)\b", body) or (counters and f"= {i};" not in body):
            if loop["back"]:
                return f"let mut {i} = {high};\nwhile {i} > {low} {{\n{i} -= 1;\n{body}}}"
            return f"let mut {i} = {low};\nwhile {i} < {high} {{\n{body}{i} += 1;\n}}"
        whole = high.removesuffix(".len()")
        if whole in slices and low == "0" and not loop["back"] and not re.search(r"\bx\b", body):
            by_element = body.replace(f"{whole}[{i}]", "x")
            if not re.search(rf"\b{i}\b", by_element):
                if named := re.match(r" *let (\w+) = x;\n(?!.*\bx\b)(.*)", by_element, re.DOTALL):
                    return f"for &{named[1]} in {whole} {{\n{named[2]}}}"
                return f"for &x in {whole} {{\n{by_element}}}"
        return loop[0].replace(loop["body"], body)

    return _LOOP.sub(rewritten, rust)
