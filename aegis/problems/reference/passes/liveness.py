"""Which variables may still be read, at each statement."""

from collections.abc import Callable

from aegis.problems.reference.tree import TRUE, Block, Stmt, is_loop, reads, targets

Live = frozenset[str]
Visit = Callable[[Stmt, Live], None]
_CONTINUE = 0


def live_before(block: Block, visit: Visit | None = None) -> Live:
    """`visit` sees each statement with what is live once its own expressions are evaluated. Its last call counts."""
    return _block(block, Live(), {}, visit)


def _block(block: Block, live: Live, jumps: dict[int, Live], visit: Visit | None) -> Live:
    for statement in reversed(block):
        if is_loop(statement):
            live = _loop(statement, live, jumps, visit)
        elif statement.kind == "if":
            live = Live().union(*(_block(branch, live, jumps, visit) for branch in statement.blocks))
        elif statement.kind in ("break", "continue", "return"):
            live = Live() if statement.kind == "return" else jumps.get(statement.label, Live())
        live -= {target.text for target in targets(statement) if target.op == "var"}
        if visit:
            visit(statement, live)
        live = live.union(reads(statement))
    return live


def _loop(loop: Stmt, after: Live, jumps: dict[int, Live], visit: Visit | None) -> Live:
    counter = {target.text for target in targets(loop)}
    head = (Live() if loop.exprs[0] == TRUE else after).union(reads(loop))
    # What is live at the head is known after one pass, since a pass only adds what it reads first.
    for visitor in (None, visit) if visit else (None,):
        again = _block(loop.blocks[1], head, jumps, None) if loop.kind == "while" else head
        head |= _block(loop.blocks[0], again, jumps | {loop.label: after, _CONTINUE: again}, visitor) - counter
    return head
