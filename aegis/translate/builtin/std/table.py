"""All the rows, by owner and name."""

from aegis.translate.builtin.lowering.values import Value
from aegis.translate.builtin.std import (
    adapters,
    characters,
    collections,
    comparisons,
    consumers,
    general,
    integers,
    options,
    ordered,
    ranges,
    slices,
)
from aegis.translate.builtin.std.call import Call, Row

_MODULES = (
    adapters,
    characters,
    collections,
    comparisons,
    consumers,
    general,
    integers,
    options,
    ordered,
    ranges,
    slices,
)

ROWS: dict[tuple[str, str], Row] = {
    (owner, name): row
    for module in _MODULES
    for key, row in module.TABLE.items()
    for owner in key.partition("::")[0].split("|")
    for name in key.partition("::")[2].split("|")
}


def apply(call: Call) -> Value:
    return row(call) if (row := ROWS.get((call.owner, call.name))) else call.refuse()
