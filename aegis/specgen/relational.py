"""Claims about two calls: how the result changes when one argument does."""

from collections.abc import Iterator
from random import Random

from aegis.core.records import Category, Claim, Program, SecondCall
from aegis.core.spec.parse import parse
from aegis.core.spec.syntax import OTHER, OTHER_RESULT, RESULT
from aegis.core.types import U8, BoolType, IntType, Parameter, SeqType, Signature
from aegis.specgen.proposal import Proposal
from aegis.specgen.quantities import bound_variables

_REORDERINGS = (
    ("{other} == reversed({p})", ("reversed({p})",)),
    ("{other} == {p}[1:] + {p}[:1]", ("{p}[1:] + {p}[:1]",)),
    ("is_permutation({other}, {p})", ("reversed({p})", "{p}[1:] + {p}[:1]", "{p}[1:2] + {p}[:1] + {p}[2:]")),
    ("{other} == {p}[1:]", ("{p}[1:]",)),
    ("{other} == {p}[: len({p}) - 1]", ("{p}[: len({p}) - 1]",)),
)
_SHIFT = ("{other} == [{x} + 1 for {x} in {p}]", ("[{x} + 1 for {x} in {p}]",))
_INCREASE = ("{p} <= {other}", ("{p} + 1", "{p} + 2", "2 * {p} + 7"))
_FEEDBACK = ("{other} == {r}", ("{r}",))
"""Each is a link between the parameter `p` and its `other` value, with the values that testing tries."""

_OF_NUMBERS = ("{s} == {r}", "{r} <= {s}", "{s} <= {r}")
_OF_TRUTHS = ("{s} == {r}", "implies({r}, {s})", "implies({s}, {r})")
_OF_LISTS = (
    *("{s} == {r}", "{s} == reversed({r})", "is_permutation({s}, {r})", "is_subsequence({s}, {r})"),
    *("is_subsequence({r}, {s})", "len({s}) == len({r})", "len({s}) <= len({r})", "len({r}) <= len({s})"),
)
"""How the first result `r` and the second `s` may relate. The stronger claims come first."""


def relational(program: Program, rng: Random, links: int) -> Iterator[Proposal]:
    """The claims of up to `links` ways to change an argument."""
    signature, output = program.signature, program.signature.output
    posts = {IntType: _OF_NUMBERS, BoolType: _OF_TRUTHS, SeqType: _OF_LISTS}.get(type(output), ())
    ways = [(parameter.name, *link) for parameter in signature.parameters for link in _links(parameter, signature)]
    for parameter, link, tries in rng.sample(ways, min(links, len(ways))):
        names = {"p": parameter, "other": OTHER, "r": RESULT, "s": OTHER_RESULT, "x": bound_variables(signature)[0]}
        second = SecondCall(parameter, parse(link.format(**names)), tuple(parse(t.format(**names)) for t in tries))
        for place, post in enumerate(posts):
            claim = Claim(Category.RELATIONAL, program.precondition, parse(post.format(**names)), second)
            # An equation implies the claims after it, so it is the likeliest to be false, and counts as odd.
            yield Proposal(claim, f"{parameter} {link}", min(place, 3) / 2, (place == 0) / 2)


def _links(parameter: Parameter, signature: Signature) -> Iterator[tuple[str, tuple[str, ...]]]:
    type_, output = parameter.type, signature.output
    if isinstance(type_, IntType):
        yield _INCREASE
    elif isinstance(type_, SeqType):
        yield from _REORDERINGS
        if isinstance(type_.element, IntType) and type_.element != U8:
            yield _SHIFT
        if isinstance(output, SeqType) and output.element == type_.element:
            yield _FEEDBACK
