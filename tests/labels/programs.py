"""Builds a pair and its tasks from Rust and from claims in the spec language's text."""

from aegis.core.records import Category, Claim, Pair, Program, Task
from aegis.core.spec.parse import parse
from aegis.core.spec.statement import statement
from aegis.labels.label import label_tasks
from aegis.rust.signature import read_signature
from aegis.translate.builtin.translator import translate


def pair_of(rust, translation=None, entry="f"):
    signature = read_signature(rust, entry)
    program = Program(rust=rust, signature=signature, precondition=(), constraints_complete=True, solved_by="test")
    return Pair(program=program, translation=translation or translate(rust, entry), inputs_compared=0)


def task_of(pair, pre, post):
    claim = Claim(Category.BOUNDS, tuple(map(parse, pre)), parse(post))
    text = statement(claim.pre, claim.post, pair.program.signature, pair.translation.entry)
    return Task(id=f"{pre} {post}", claim=claim, statement=text, strength=None)


def labels(lean, rust, pre, *posts, seed=0):
    pair = pair_of(rust)
    return label_tasks(pair, [task_of(pair, pre, post) for post in posts], lean, seed)
