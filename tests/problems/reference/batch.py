"""Compiles many programs as one, since rustc's start-up and linking cost far more than one small program."""

from pathlib import Path

from aegis.core.drops import Drop
from aegis.core.outcomes import Returned
from aegis.core.types import I64, Parameter, SeqType, Signature
from aegis.core.values import to_wire
from aegis.rust.executable import STEPS, compile_program

WORDS = SeqType(I64)
DISPATCH = Signature("dispatch", (Parameter("which", I64), Parameter("input", SeqType(I64, "slice"), "ref")), WORDS)
LINKED = {"Tree": "linked!(Tree Leaf Node a b c);", "ListNode": "linked!(ListNode Nil Cons a b);"}


class Member:
    """One program of a batch. It runs as an `Executable` does."""

    def __init__(self, executable, number, signature):
        self.executable, self.number, self.signature = executable, number, signature

    def run(self, inputs, steps=STEPS):
        wires = [to_wire(arguments, self.signature.inputs, self.signature) for arguments in inputs]
        outcomes = self.executable.run([(self.number, tuple(map(int, wire.split()))) for wire in wires], steps)
        return [Returned(o.wire.partition(" ")[2], o.steps) if isinstance(o, Returned) else o for o in outcomes]


def module(number, rust, signature):
    signs = [{"value": "", "ref": "&", "mut": "&mut "}[parameter.passing] for parameter in signature.parameters]
    reads = "".join(
        f"let mut a{at}{': Vec<_>' * isinstance(parameter.type, SeqType)} = Wire::read(words);"
        for at, parameter in enumerate(signature.parameters)
    )
    call = f"{signature.entry}({', '.join(f'{sign}a{at}' for at, sign in enumerate(signs))}).write(out);"
    writes = "".join(f"a{at}.write(out);" for at, sign in enumerate(signs) if sign == "&mut ")
    linked = "".join(text for name, text in LINKED.items() if f"pub enum {name} " in rust)
    run = f"pub fn run_one(words: &mut Words, out: &mut Vec<i64>) {{ {reads}{call}{writes} }}"
    return f"mod p{number} {{\nuse super::{{Wire, Words}};\n{rust}\n{linked}\n{run}\n}}\n"


def compile_batch(programs):
    """`programs` has pairs of source and signature."""
    arms = "".join(f"{number} => p{number}::run_one(words, &mut out)," for number in range(len(programs)))
    source = (
        Path(__file__).with_name("dispatch.rs").read_text()
        + "".join(module(number, *program) for number, program in enumerate(programs))
        + "pub fn dispatch(which: i64, input: &[i64]) -> Vec<i64> {\n"
        + "let (words, mut out) = (&mut Words(input.iter()), Vec::new());"
        + f"match which {{ {arms} _ => panic!() }} out }}"
    )
    executable = compile_program(source, DISPATCH)
    assert not isinstance(executable, Drop), executable.detail
    return [Member(executable, number, signature) for number, (_, signature) in enumerate(programs)]
