"""Turns a jump out of several loops into a flag, a `break` from each, and the jump itself after the last."""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from aegis.rust.syntax import Edit, children, text
from aegis.translate.aeneas.rewrites.editing import (
    LOOPS,
    Site,
    is_broken_out_of,
    is_literal,
    label,
    loops_around,
    target,
)

_FLAGS = {"return_expression": "finished", "break_expression": "stop", "continue_expression": "skip"}


def flags_for_labels(site: Site) -> Iterator[Edit]:
    """`break 'outer` becomes `stop = true; break`, with `if stop { break }` after the inner loop."""
    jumps = [jump for jump in site.nodes("break_expression", "continue_expression") if _loops_left(jump)]
    yield from _lift(jumps, site)
    for loop in site.nodes(*LOOPS):
        users = [jump for jump in site.nodes(*_FLAGS, within=loop) if label(jump) and target(jump) == loop]
        if users and (name := label(loop)) and all(jump in jumps for jump in users):
            yield Edit(name.start_byte, loop.children[2].start_byte, "")


def flags_for_returns(site: Site) -> Iterator[Edit]:
    """`return x` in a loop becomes `answer = Some(x); break`, and the function returns after its loops."""
    return _lift((jump for jump in site.nodes("return_expression") if _loops_left(jump)), site)


def _loops_left(jump: Node) -> list[Node]:
    """From the innermost out, without the loop that a `break` or `continue` belongs to."""
    goal = target(jump)
    return [loop for loop in loops_around(jump) if goal is None or loop.start_byte > goal.start_byte]


def _lift(jumps: Iterable[Node], site: Site) -> Iterator[Edit]:
    groups: dict[tuple[Node, str, Node | None], list[Node]] = {}
    for jump in jumps:
        groups.setdefault((_loops_left(jump)[-1], jump.type, target(jump)), []).append(jump)
    for (outermost, kind, goal), group in groups.items():
        only_exit = outermost.type == "loop_expression" and not is_broken_out_of(outermost, site)
        only_exit &= all(
            outermost not in _loops_left(x) for other in groups.values() if other is not group for x in other
        )
        yield from _lift_group(group, outermost, _keyword(kind, goal), only_exit, site)


def _keyword(kind: str, goal: Node | None) -> str:
    word = kind.removesuffix("_expression")
    return f"{word} {text(name)}" if goal and goal.type == "block" and (name := label(goal)) else word


def _lift_group(jumps: list[Node], outermost: Node, keyword: str, only_exit: bool, site: Site) -> Iterator[Edit]:
    """`only_exit` says that the loop ends in no other way, so that what follows it need not be `()`."""
    values = [_value(jump) for jump in jumps]
    texts = {text(value) if value else "" for value in values}
    if len(texts) == 1 and all(value is None or is_literal(value) for value in values):
        flag = is_set = site.fresh(_FLAGS[jumps[0].type])
        declared, jump_text = f"let mut {flag} = false;", f"{keyword} {texts.pop()}".strip()
        final = [f"{jump_text};"] if only_exit else _guarded(flag, jump_text)
        stores = ["true"] * len(jumps)
    else:
        flag, inner = site.fresh("answer"), site.fresh("found")
        returns = site.function.child_by_field_name("return_type") if keyword == "return" else None
        declared = f"let mut {flag}{f': Option<{text(returns)}>' if returns else ''} = None;"
        is_set, final = f"{flag}.is_some()", _guarded(f"let Some({inner}) = {flag}", f"{keyword} {inner}")
        final = [f"{keyword} {flag}.unwrap();"] if only_exit else final
        stores = [f"Some({text(value) if value else '()'})" for value in values]
    for jump, stored in zip(jumps, stores, strict=True):
        opening, closing = site.around(jump, before=[f"{flag} = {stored};"])
        yield from (opening, Edit(jump.start_byte, jump.end_byte, "break"), closing)
    for loop in dict.fromkeys(loop for jump in jumps for loop in _loops_left(jump)[:-1]):
        yield from site.around(loop, after=_guarded(is_set, "break"))
    yield from site.around(outermost, before=[declared], after=final)


def _value(jump: Node) -> Node | None:
    return next((child for child in children(jump) if child.type != "label"), None)


def _guarded(condition: str, jump: str) -> list[str]:
    return [f"if {condition} {{", f"    {jump};", "}"]
