"""Makes a `Program` of a problem and a Rust solution to it."""

from aegis.core.drops import Drop
from aegis.core.records import Problem, Program
from aegis.problems.constraints.precondition import precondition
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature


def program_of(problem: Problem, rust: str, solved_by: str) -> Program | Drop:
    signature = read_signature(rust, problem.entry)
    if isinstance(signature, Drop):
        return signature
    if isinstance(drop := compile_program(rust, signature), Drop):
        return drop
    conjuncts, complete = precondition(problem, signature)
    return Program(
        rust=rust, signature=signature, precondition=conjuncts, constraints_complete=complete, solved_by=solved_by
    )
