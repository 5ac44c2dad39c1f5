"""Makes subtly broken copies of a program. They are compiled together, so that trying a dozen costs about one."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from aegis.core.drops import Drop
from aegis.core.outcomes import Outcome
from aegis.core.records import Program
from aegis.core.templating import templates
from aegis.core.types import U8, Parameter, Signature
from aegis.core.values import Input
from aegis.rust.executable import Executable, compile_program
from aegis.rust.syntax import Edit, children, edited, field, parse, text
from aegis.specgen.mutations import mutations
from aegis.specgen.observations import STEPS, Case, Observer

_TRIED = 10
_FIRST_RUNS, _LAST_RUNS = 40, 12
"""The runs on which each is tried: ordinary ones, and some on the edges."""
_DISPATCHER = "aegis_mutants"


class Mutant(NamedTuple):
    rust: str
    observer: Observer
    wrong: list[Case]
    """The runs that differ from the original's."""
    passes_tests: bool


def mutants(original: Observer) -> list[Mutant]:
    """Those that end wherever the original does, and differ from it somewhere."""
    program, found = original.program, []
    functions = [node for node in children(parse(program.rust)) if node.type == "function_item"]
    slips = [edit for function in functions for edit in mutations(function)]
    tests = original.call(original.inputs.tests)
    right = dict(original.own[:_FIRST_RUNS] + original.own[-_LAST_RUNS:]) | tests
    chosen = original.inputs.rng.sample(slips, min(_TRIED, len(slips)))
    for sources, executable in _compiled(chosen, program):
        outcomes = iter(executable.run([(which, *x) for which in range(len(sources)) for x in right], STEPS))
        for which, rust in enumerate(sources):
            observer = Observer(program, original.inputs, partial(_run, executable, which))
            observer.note(list(right), list(islice(outcomes, len(right))))
            runs = observer.call(list(right))
            if len(runs) == len(right) and (wrong := [Case(x, r) for x, r in runs.items() if r != right[x]]):
                found.append(Mutant(rust, observer, wrong, observer.call(list(tests)) == tests))
    return found


def _compiled(slips: Sequence[Edit], program: Program) -> Iterator[tuple[list[str], Executable]]:
    signature = program.signature
    sources = [edited(program.rust, [slip]) for slip in slips]
    if not sources or (together := _together(program, sources)) is None:
        return
    parameters = (Parameter("which", U8), *signature.parameters)
    executable = compile_program(together, Signature(_DISPATCHER, parameters, signature.returns, signature.adts))
    if not isinstance(executable, Drop):
        yield sources, executable
    elif len(slips) == _TRIED:  # One bad edit spoils the batch. A second failure is not worth a third compile.
        yield from _compiled(slips[::2], program)
        yield from _compiled(slips[1::2], program)


def _run(executable: Executable, which: int, inputs: Sequence[Input], steps: int) -> list[Outcome]:
    return executable.run([(which, *arguments) for arguments in inputs], steps)


def _together(program: Program, sources: Sequence[str]) -> str | None:
    """The program, each mutant's functions in a module of their own, and a function that calls any of them."""
    functions = [[node for node in children(parse(rust)) if node.type == "function_item"] for rust in sources]
    entry = next(
        (f for f in functions[0] if text(field(f, "name")).removeprefix("r#") == program.signature.entry), None
    )
    if entry is None:
        return None
    types = [text(field(parameter, "type")) for parameter in children(field(entry, "parameters"))]
    generics, returns = entry.child_by_field_name("type_parameters"), entry.child_by_field_name("return_type")
    template = templates("aegis.specgen", "templates").get_template("mutants.rs.jinja")
    return f"{program.rust}\n" + template.render(
        copies=["\n".join(map(text, copy)) for copy in functions],
        dispatcher=_DISPATCHER,
        entry=program.signature.entry,
        generics=text(generics) if generics else "",
        parameters=", ".join(f"argument{at}: {type_}" for at, type_ in enumerate(types)),
        arguments=", ".join(f"argument{at}" for at in range(len(types))),
        returns=f" -> {text(returns)}" if returns else "",
    )
