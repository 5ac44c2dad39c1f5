"""Turns what the spec agent wrote into claims, and puts them through the filters."""

import re
from collections.abc import Sequence
from random import Random

import msgspec

from aegis.core.base import digest
from aegis.core.drops import Drop, Reason
from aegis.core.lean_text import NAMESPACE
from aegis.core.records import Category, Claim, Pair, SecondCall, Task
from aegis.core.spec.parse import parse
from aegis.core.spec.statement import RAW_POST, check_precondition, statement
from aegis.core.spec.syntax import OTHER, TRUE, Op, SpecError, Var, conjuncts
from aegis.core.values import Input
from aegis.lean.pool import ALLOWED_AXIOMS, Lean
from aegis.specgen.filters import Draft, InLean, OnRuns
from aegis.specgen.mutants import mutants
from aegis.specgen.observations import Observer
from aegis.specgen.strength import Wrong

_MAX_LENGTH = 4000
_DEFINITION = re.compile(r"^def +(\w+)(?=\s)", re.MULTILINE)
_FORBIDDEN = re.compile(
    r"--|/-|@\[|[\"«#](?!\w)|\"|\b(?:abbrev|attribute|axiom|class|deriving|end|example|export|inductive|instance|lemma|mutual"
    r"|namespace|noncomputable|opaque|open|partial|private|protected|section|set_option|structure|theorem|universe"
    r"|unsafe|variable)\b"
)
"""Comments and strings could tell what the agent meant. The rest could change how the statement around them reads."""


class Offer(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One claim, as `prompts/agent_system.md.jinja` describes it."""

    category: Category
    post: str = ""
    lean: str = ""
    pre: tuple[str, ...] = ()
    changes: str = ""
    link: str = ""
    tries: tuple[str, ...] = ()


def vet(
    offers: Sequence[Offer], kept: Sequence[Claim], pair: Pair, tests: Sequence[Input], lean: Lean, seed: int
) -> list[Task | Drop]:
    """What becomes of each offer. `kept` are the program's statements so far."""
    observer = Observer.of(pair.program, Random(digest(seed, pair.id)), tests)
    on_runs = OnRuns(observer, Wrong(observer, [copy.wrong for copy in mutants(observer)]), pair, lean)
    in_lean = InLean(pair, lean)
    for claim in kept:
        on_runs.keep(claim)
    results: list[Task | Drop] = []
    for offer in offers:
        try:
            found = on_runs.draft(_claim(offer, pair, lean))
        except SpecError as error:
            found = Drop(Reason.ILL_FORMED_STATEMENT, str(error))
        results.append(result := in_lean.freeze(found) if isinstance(found, Draft) else found)
        if isinstance(result, Task):
            on_runs.keep(result.claim)
    return results


def _claim(offer: Offer, pair: Pair, lean: Lean) -> Claim:
    if len(msgspec.json.encode(offer)) > _MAX_LENGTH:
        raise SpecError(f"a claim has at most {_MAX_LENGTH} characters")
    if bool(offer.post) + bool(offer.lean) != (offer.category is not Category.TOTALITY):
        raise SpecError("give either `post` or `lean`, and for totality neither")
    if bool(offer.changes) != (offer.category is Category.RELATIONAL) or (offer.changes and offer.lean):
        raise SpecError("a relational claim, and no other, has `changes`, `link`, `tries` and a `post`")
    extra = [conjunct for text in offer.pre for conjunct in conjuncts(parse(text))]
    for conjunct in extra:
        check_precondition(conjunct, pair.program.signature)
    pre = tuple(dict.fromkeys([*pair.program.precondition, *extra]))
    second = _second_call(offer, pair) if offer.changes else None
    raw = _definitions(offer.lean, pair, lean) if offer.lean else None
    return Claim(offer.category, pre, parse(offer.post) if offer.post else TRUE, second, raw)


def _second_call(offer: Offer, pair: Pair) -> SecondCall:
    signature = pair.program.signature
    if offer.changes not in [parameter.name for parameter in signature.parameters]:
        raise SpecError(f"`{offer.changes}` is not a parameter")
    second = SecondCall(offer.changes, parse(offer.link), tuple(map(parse, offer.tries)))
    for value in second.tries:  # Printing checks the types.
        statement((), Op("==", (Var(OTHER), value)), signature, pair.translation.entry, second)
    return second


def _definitions(text: str, pair: Pair, lean: Lean) -> str:
    """The agent's definitions, under names that say nothing."""
    program, signature = pair.translation, pair.program.signature
    names = _DEFINITION.findall(text)
    if found := _FORBIDDEN.search(text):
        raise SpecError(f"`{found[0]}` is not allowed in `lean`")
    if RAW_POST not in names or len(names) != len(re.findall(r"\bdef\b", text)) or not text.lstrip().startswith("def "):
        raise SpecError(f"`lean` must be definitions, each starting a line with `def`, and one must be `{RAW_POST}`")
    types = {adt.name for adt in signature.adts}
    if set(re.findall(rf"\b{NAMESPACE}\s*\.\s*(\w+)", text)) - types:
        raise SpecError("`lean` may use the program's types, but not its functions")
    helpers = {name: f"spec{number}" for number, name in enumerate((n for n in names if n != RAW_POST), start=1)}
    text = re.sub(r"(?<![\w.])\w+", lambda word: helpers.get(word[0], word[0]), text).strip()
    whole = statement((), TRUE, signature, program.entry, raw=text)
    done = lean.elaborate(context=[program.lean, whole], axioms_of=RAW_POST)
    if done.errors:
        raise SpecError(done.errors[0].text[:2000])
    if done.axioms is None or set(done.axioms) - ALLOWED_AXIOMS:
        raise SpecError(f"`{RAW_POST}` rests on `sorry` or on an axiom")
    return text
