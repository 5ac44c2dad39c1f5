"""Claims about an output's order and about where its elements come from."""

from collections.abc import Iterator

from aegis.core.records import Category, Claim, Program
from aegis.core.spec.parse import parse
from aegis.core.spec.syntax import RESULT
from aegis.core.types import IntType, TupleType
from aegis.specgen.proposal import Proposal
from aegis.specgen.quantities import bound_variables, number_list

_OF_A_LIST = (
    ("order", "is_sorted({out})", 0),
    ("order", "is_increasing({out})", 0.5),
    ("order", "is_sorted(reversed({out}))", 0.5),
    ("order", "is_increasing(reversed({out}))", 1),
    ("order", "distinct({out})", 0.5),
)
_OF_TWO_LISTS = (
    ("origin", "all({x} in {given} for {x} in {out})", 0),
    ("origin", "all({x} in {out} for {x} in {given})", 0),
    ("origin", "is_permutation({out}, {given})", 0),
    ("origin", "is_subsequence({out}, {given})", 0),
    ("origin", "is_subsequence({given}, {out})", 0.5),
    ("ends", "{out}[:1] == {given}[:1]", 1),
    ("ends", "sum({out}) == sum({given})", 1),
    ("inherited", "implies(is_sorted({given}), is_sorted({out}))", 0.5),
    ("inherited", "implies(distinct({given}), distinct({out}))", 0.5),
)
_OF_A_NUMBER = (
    ("member", "{out} in {given}", 0),
    ("member", "{out} == 0 or {out} in {given}", 0.5),
    ("member", "{out} == -1 or {out} in {given}", 0.5),
)
"""Each row is a form, a claim about an output `out` and an input `given`, and the claim's oddness."""


def structure(program: Program) -> Iterator[Proposal]:
    signature = program.signature
    givens = [items for p in signature.parameters if (items := number_list(p.name, p.type, signature))]
    outputs = [(RESULT, signature.output)]
    if isinstance(signature.output, TupleType):
        outputs = [(f"{RESULT}[{at}]", item) for at, item in enumerate(signature.output.items)]
    for value, type_ in outputs:
        out = number_list(value, type_, signature)
        with_input = _OF_TWO_LISTS if out else _OF_A_NUMBER if isinstance(type_, IntType) else ()
        rows = [(row, "") for row in _OF_A_LIST if out] + [(row, given) for row in with_input for given in givens]
        for (form, text, oddness), given in rows:
            post = parse(text.format(out=out or value, given=given, x=bound_variables(signature)[0]))
            yield Proposal(Claim(Category.STRUCTURE, program.precondition, post), form, oddness, oddness)
