"""Sample programs as the spec stage gets them."""

from random import Random

from msgspec.structs import replace

from aegis.core.records import Pair
from aegis.specgen.observations import Observer, truths
from tests.samples import translated


def paired(sample, specification=None, **changes):
    problem, program, translation = translated(sample, **changes)
    pair = Pair(program=program, translation=translation, inputs_compared=0)
    return replace(problem, specification=specification), pair


def observer_of(pair, tests=()):
    return Observer.of(pair.program, Random(0), tests)


def is_unbroken(claim, observer):
    return False not in truths(claim, observer.cases(claim), observer.program.signature)
