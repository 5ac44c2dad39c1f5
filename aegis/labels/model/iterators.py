"""Models of iterators. An iterator's fields say what kind it is."""

from aegis.core.types import USIZE
from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.model.effects import Effects
from aegis.labels.model.integers import checked
from aegis.labels.model.operations import least
from aegis.labels.model.terms import every, le, lt, negate
from aegis.labels.model.values import EMPTY, Scalar, Seq, Struct, Value, listed, merge, pair


def step(m: Effects, it: Value) -> Value:
    item, rest = _next(m, it)
    return pair(EMPTY if item is None else listed([item]), rest)


def step_by(m: Effects, it: Struct, stride: Scalar) -> Struct:
    m.check(lt(0, stride.term), "panic")
    return Struct({"iter": it, "step_by": stride})


def _moved(x: Scalar, distance: int) -> Scalar:
    return Scalar(x.term + distance, x.type)


def _next(m: Effects, it: Value, back: bool = False) -> tuple[Value, Value]:
    """The next item, or None, and what is left of the iterator."""
    if isinstance(it, Seq):
        return (it.at(0), it.part(1, it.length)) if m.decide(lt(0, it.length)) else (None, it)
    item: Value = None
    changes: dict[str, Value] = {}
    match it.fields:
        case {"start": start, "end": end, "exhausted": exhausted}:
            if m.decide(every(negate(exhausted), le(start.term, end.term))):
                item, more = end if back else start, lt(start.term, end.term)
                changes["end" if back else "start"] = merge(more, _moved(item, -1 if back else 1), item)
                changes["exhausted"] = negate(more)
        case {"start": start, "end": end} if m.decide(lt(start.term, end.term)):
            item = _moved(end, -1) if back else start
            changes = {"end": item} if back else {"start": _moved(start, 1)}
        case {"slice": items, "i": i} if m.decide(lt(i.term, items.length)):
            item = items.at(items.length - 1 if back else i.term)
            changes = {"slice": items.part(0, items.length - 1)} if back else {"i": _moved(i, 1)}
        case {"iter": inner, "count": count}:
            item, changes["iter"] = _next(m, inner)
            if item is not None:
                item, changes["count"] = pair(count, item), checked(m, count.term + 1, USIZE)
        case {"iter": inner, "step_by": stride}:
            if list(inner.fields) != ["start", "end"]:
                raise Unsupported("step_by over anything but a range")
            m.check(lt(0, stride.term), "panic")
            if (item := _next(m, inner)[0]) is not None:
                start = Scalar(least(item.term + stride.term, inner.fields["end"].term), item.type)
                changes["iter"] = Struct(inner.fields | {"start": start})
        case {"iter": inner}:
            item, changes["iter"] = _next(m, inner, back=True)
    return item, Struct(it.fields | changes)
