"""Compiles a problem's Python reference to safe Rust, or names the construct that prevents it."""

from aegis.core.drops import Drop, Reason
from aegis.core.records import Problem
from aegis.problems.reference.lower.constraints import apply_constraints
from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.lower.rounds import lower_module
from aegis.problems.reference.passes.aliasing import Mutations, check_aliasing
from aegis.problems.reference.passes.declarations import declare
from aegis.problems.reference.passes.exits import flatten_jumps, spell_out_loops
from aegis.problems.reference.passes.operands import name_operands
from aegis.problems.reference.passes.ownership import choose_ownership
from aegis.problems.reference.passes.print_program import print_program
from aegis.problems.reference.passes.sizes import choose_sizes
from aegis.problems.reference.passes.temporaries import remove_temporaries
from aegis.problems.reference.python.displays import spell_out_displays
from aegis.problems.reference.python.interface import fit_entry, parameter_types, type_of
from aegis.problems.reference.python.memo import spell_out_caches
from aegis.problems.reference.python.quotients import allow_whole_quotients
from aegis.problems.reference.python.source import TOO_DEEP, read_source
from aegis.problems.reference.python.variables import resolve
from aegis.problems.reference.tree import Function, expressions
from aegis.problems.reference.types import NONE, Refusal, layouts


def compile_reference(problem: Problem) -> str | Drop:
    """The same problem always gives the same text. Nothing is run."""
    if problem.reference is None:
        return Drop(Reason.NO_SOLUTION, "the problem has no Python reference")
    try:
        return _finish(_lower(problem, problem.reference), problem.entry)
    except Refusal as refusal:
        return Drop(Reason.UNSUPPORTED_PYTHON, str(refusal))
    except RecursionError:
        return Drop(Reason.UNSUPPORTED_PYTHON, TOO_DEEP)


def _lower(problem: Problem, reference: str) -> Context:
    source = read_source(reference, problem.entry)
    parameters = parameter_types(source.entry, problem.examples)
    expected = type_of(source.entry.returns, [example.expected for example in problem.examples])
    fit_entry(source, len(parameters))
    spell_out_caches(source)
    module = resolve(source)
    spell_out_displays(source.body)
    allow_whole_quotients(module)
    parameters, facts = apply_constraints(problem, module.entry.parameters, parameters)
    return lower_module(module, parameters, facts, expected)


def _reached(cx: Context) -> list[Function]:
    found = [cx.module.entry]
    for function in found:
        for part in expressions(function.body):
            if part.op == "call" and part.text in cx.called and cx.called[part.text] not in found:
                found.append(cx.called[part.text])
    return found


def _finish(cx: Context, name: str) -> str:
    functions = _reached(cx)
    entry = functions[0]
    if entry.returns is NONE and "mut" not in entry.modes.values():
        raise Refusal("a function that has no result and changes no argument")
    if any(layout.kind in ("dict", "object") for layout in layouts(entry.returns)):
        raise Refusal("a dict or an object in the signature")
    for function in functions:
        function.captured = [id_ for id_ in function.captured if id_ not in cx.constants]
        flatten_jumps(function)
        remove_temporaries(function)
    mutations = Mutations(functions)
    for function in functions:
        choose_ownership(function, mutations)
    check_aliasing(functions, mutations)
    for function in functions:
        choose_sizes(function, cx.types)
        spell_out_loops(function)
        name_operands(function)
        declare(function)
    return print_program(functions, name, cx.types, cx.helpers)
