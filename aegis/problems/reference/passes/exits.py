"""Keeps jumps within what Aeneas translates: `break` leaves one loop, and only a top-level loop returns."""

from collections.abc import Iterator
from itertools import count

from aegis.problems.reference.passes.passing import assignments
from aegis.problems.reference.tree import (
    FALSE,
    PANIC,
    TRUE,
    Block,
    Expr,
    Function,
    Stmt,
    assign,
    binary,
    blocks,
    is_loop,
    leaves,
    mentions,
    negation,
    own,
    plus,
    statements,
    var,
    when,
)
from aegis.problems.reference.types import BOOL


def flatten_jumps(function: Function) -> None:
    numbers = count()
    _lift_else(function.body)
    for statement in list(function.body):
        for block in statement.blocks:
            _escape_loops(block, function, numbers)
    # Aeneas moves what follows a returning loop into that loop, so only the first may return.
    for loop in [statement for statement in function.body if is_loop(statement) and _returns([statement])][1:]:
        _escape(function.body, loop, _returns([loop]), function, next(numbers))
    for block in blocks(function.body):
        for loop in [statement for statement in block if is_loop(statement)]:
            _single_breaks(block, loop, numbers)


def _returns(block: Block) -> list[Stmt]:
    return [inner for inner in statements(block) if inner.kind == "return" and inner.exprs != [PANIC]]


def _lift_else(body: Block) -> None:
    """After a branch that always returns, the other needs no `else`. Its loops are then at the top level."""
    for statement in body:
        if statement.kind != "if":
            continue
        for side, other in (statement.blocks, statement.blocks[::-1]):
            if leaves(other) and any(is_loop(inner) and _returns([inner]) for inner in statements(side)):
                if other is statement.blocks[1]:
                    statement.exprs = [negation(statement.exprs[0])]
                statement.blocks = [other, []]
                body[body.index(statement) + 1 : body.index(statement) + 1] = side
                break


def _escape_loops(block: Block, function: Function, numbers: Iterator[int]) -> None:
    for statement in list(block):
        if not is_loop(statement):
            for inner in statement.blocks:
                _escape_loops(inner, function, numbers)
        elif returns := _returns([statement]):
            _escape(block, statement, returns, function, next(numbers))


def _escape(block: Block, loop: Stmt, returns: list[Stmt], function: Function, number: int) -> None:
    """Each `return` sets a flag and breaks; the value is returned after the loop."""
    endless = leaves([loop])
    done, result = var(f"done%{number}", BOOL), var(f"result%r{number}", function.returns)
    local = {to.text for to, _ in assignments([loop])}
    same = all(other.exprs == returns[0].exprs for other in returns) and not mentions(*returns[0].exprs) & local
    for inner in blocks([loop]):
        if inner and inner[-1] in returns:
            kept = [] if same else [assign(result, *inner[-1].exprs)]
            inner[-1:] = [*kept, assign(done, TRUE), Stmt("break", label=loop.label)]
    position = block.index(loop)
    leave = Stmt("return", returns[0].exprs if same else [own(result)])
    block[position : position + 1] = [assign(done, FALSE), loop, leave if endless else when(done, [leave])]


def _single_breaks(block: Block, loop: Stmt, numbers: Iterator[int]) -> None:
    def jumps(within: Block) -> bool:
        return any(inner.kind == "break" and inner.label == loop.label for inner in statements(within))

    crossed = [inner for inner in statements(loop.blocks[0]) if is_loop(inner) and jumps([inner])]
    if not crossed:
        return
    sites = [inner for inner in blocks([loop]) if inner and inner[-1].kind == "break" and inner[-1].label == loop.label]
    stopped = _existing_flag(block[: block.index(loop)], loop, sites)
    if stopped is None:
        stopped = var(f"stopped%{next(numbers)}", BOOL)
        block.insert(block.index(loop), assign(stopped, FALSE))
        for site in sites:
            site.insert(-1, assign(stopped, TRUE))
    _relabel(loop.blocks[0], loop.label, loop.label, crossed, stopped)


def _existing_flag(before: Block, loop: Stmt, sites: list[Block]) -> Expr | None:
    """The condition on a flag that is flipped just before each `break`, and nowhere else in the loop."""
    flips = [site[-2].exprs for site in sites if len(site) > 1 and site[-2].kind == "assign"]
    if len(flips) != len(sites) or any(flip != flips[0] for flip in flips) or flips[0][1] not in (TRUE, FALSE):
        return None
    flag, value = flips[0]
    earlier = [statement for statement in before if any(to == flag for to, _ in assignments([statement]))]
    is_ours = "#" not in flag.text and sum(to == flag for to, _ in assignments([loop])) == len(sites)
    if is_ours and earlier and earlier[-1].exprs == [flag, negation(value)]:
        return flag if value == TRUE else negation(flag)
    return None


def _relabel(block: Block, target: int, innermost: int, crossed: list[Stmt], stopped: Expr) -> None:
    for statement in list(block):
        if statement.kind == "break" and statement.label == target:
            statement.label = innermost
        for inner in statement.blocks:
            _relabel(inner, target, statement.label if is_loop(statement) else innermost, crossed, stopped)
        if statement in crossed:
            block.insert(block.index(statement) + 1, when(stopped, [Stmt("break", label=innermost)]))


def spell_out_loops(function: Function) -> None:
    """A `for` that is left early becomes a `while`, and each `while` takes its step before every `continue`."""
    for block in blocks(function.body):
        for loop in [statement for statement in block if is_loop(statement)]:
            if loop.kind == "for" and any(jump.kind != "continue" for jump, _ in _jumps(loop.blocks[0])):
                block.insert(block.index(loop), _to_while(loop))
            if loop.kind == "while" and (step := loop.blocks[1]):
                for jump, within in list(_jumps(loop.blocks[0])):
                    if jump.kind == "continue":
                        within.insert(within.index(jump), assign(*step[0].exprs))
                loop.blocks = [loop.blocks[0] + ([] if leaves(loop.blocks[0]) else step), []]


def _jumps(block: Block) -> Iterator[tuple[Stmt, Block]]:
    for statement in block:
        if statement.kind in ("break", "continue", "return"):
            yield statement, block
        elif statement.kind == "if":
            for inner in statement.blocks:
                yield from _jumps(inner)


def _to_while(loop: Stmt) -> Stmt:
    counter, low, high = loop.exprs
    step = assign(counter, plus(counter, -1 if loop.reverse else 1, counter.type))
    loop.kind = "while"
    loop.exprs = [binary(">", counter, low) if loop.reverse else binary("<", counter, high)]
    loop.blocks = [[step, *loop.blocks[0]], []] if loop.reverse else [loop.blocks[0], [step]]
    return assign(counter, high if loop.reverse else low)
