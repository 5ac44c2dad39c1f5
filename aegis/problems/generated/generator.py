"""The stream of generated problems: every family in turn, and no program twice."""

from collections.abc import Iterator
from itertools import cycle
from random import Random

from aegis.core.base import digest
from aegis.core.drops import Drop
from aegis.core.records import Problem
from aegis.problems.generated.compose import Texts, compose, families
from aegis.problems.generated.erasure import erase
from aegis.problems.generated.examples import examples
from aegis.rust.signature import read_signature

SOURCE = "generated"
LICENSE = "CC0-1.0"

_DRAFTS_FOR_A_SHAPE = 4
"""After this many drafts, a skeleton may repeat a shape with other constants."""
_DRAFTS = 8
"""After this many, it misses its turn."""


def generate(seed: int) -> Iterator[Problem]:
    """Ends only if every skeleton misses a turn in a row, which takes far more problems than a build can use."""
    rng = Random(f"{SOURCE} {seed}")
    turns = [cycle(rng.sample(skeletons, len(skeletons))) for skeletons in families().values()]
    patience = len(turns) * max(map(len, families().values()))
    seen: set[str] = set()
    missed = 0
    while missed < patience:
        for skeletons in rng.sample(turns, len(turns)):
            found = _new_problem(next(skeletons), rng, seen)
            missed = 0 if found else missed + 1
            if found:
                yield found


def _new_problem(skeleton: str, rng: Random, seen: set[str]) -> Problem | None:
    for attempt in range(_DRAFTS):
        texts = compose(skeleton, rng)
        unnamed, shape = map(digest, erase(texts.rust))
        if unnamed in seen or (shape in seen and attempt < _DRAFTS_FOR_A_SHAPE):
            continue
        if found := problem(skeleton, texts):
            seen.update((unnamed, shape))
            return found
    return None


def problem(skeleton: str, texts: Texts) -> Problem | None:
    """The same texts make the same problem under any seed. None if its result hardly depends on its input."""
    signature = read_signature(texts.rust, texts.entry)
    if isinstance(signature, Drop):
        raise ValueError(f"the template {skeleton} is faulty: {signature.detail}")
    content = digest(texts)
    found = examples(texts, signature, Random(content))
    if found is None:
        return None
    return Problem(
        id=f"{skeleton.partition('/')[0]}-{content[:12]}",
        source=SOURCE,
        license=LICENSE,
        group=f"{SOURCE}/{skeleton}",
        entry=texts.entry,
        examples=found,
        statement=texts.statement,
        constraints=texts.constraints,
        rust=texts.rust,
        specification=texts.specification,
    )
