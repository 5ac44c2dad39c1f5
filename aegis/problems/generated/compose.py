"""Renders a skeleton into the texts of one problem, perhaps behind a stage that prepares its input."""

import re
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from aegis.core.templating import templates
from aegis.problems.generated.draft import Draft
from aegis.problems.generated.style import styled
from aegis.problems.generated.vocabulary import vocabulary

_FOLDER = Path(__file__).parent
_TEMPLATES = templates(__package__, ".").overlay(line_statement_prefix="%", extensions=["jinja2.ext.do"])
_FUNCTIONS = [name for name in vars(Draft) if not name.startswith("_")]
_ENTRY = re.compile(r"pub fn (\w+)\(.*\) -> (.+) \{")
_NUMS = re.compile(r"\bnums\b")
_STAGED = 0.25
_MAX_COPIES = 2
"""A stage's expression replaces each `nums` of the specification, which must stay readable."""


class Texts(NamedTuple):
    statement: str
    constraints: tuple[str, ...]
    specification: str
    candidates: str
    """An expression for a list that holds the result; empty if the specification is an equation for it."""
    rust: str

    @property
    def entry(self) -> str:
        return self.rust.partition("pub fn ")[2].partition("(")[0]


@cache
def families() -> dict[str, list[str]]:
    """Each family's skeletons, as `family/name`."""
    folders = sorted((_FOLDER / "families").iterdir())
    return {f.name: sorted(f"{f.name}/{file.stem}" for file in f.glob("*.jinja")) for f in folders if f.is_dir()}


@cache
def _stages() -> list[str]:
    return sorted(f"stages/{file.name}" for file in (_FOLDER / "stages").glob("*.jinja"))


def compose(skeleton: str, rng: Random) -> Texts:
    draft = Draft(rng)
    parts = _sections(f"families/{skeleton}.jinja", draft)
    if draft.chosen_aggregate and "terms" in parts:
        parts["specification"] = f"result == {draft.chosen_aggregate.spec(parts['terms'])}"
    statement = " ".join([parts["statement"], *draft.notes])
    texts = Texts(
        statement, tuple(draft.constraints), parts["specification"], parts.get("candidates", ""), parts["rust"]
    )
    if _takes_a_stage(texts, draft) and draft.flip(_STAGED):
        texts = _staged(texts, draft)
    return _renamed(texts._replace(rust=styled(texts.rust, rng)), rng)


def _sections(template: str, draft: Draft, **context: object) -> dict[str, str]:
    """The text under each `--- heading`. All but the Rust is put on one line."""
    text = _TEMPLATES.get_template(template).render({name: getattr(draft, name) for name in _FUNCTIONS}, **context)
    sections = (section.partition("\n") for section in f"\n{text}".split("\n--- ")[1:])
    return {name: body if name == "rust" else " ".join(body.split()) for name, _, body in sections}


def _takes_a_stage(texts: Texts, draft: Draft) -> bool:
    """A stage keeps the range of the elements and an upper limit on their number, but no other constraint."""
    return (
        next(iter(draft.types.items())) == ("nums", f"&[{draft.elements}]")
        and draft.shortest["nums"] <= 1
        and sum(bool(_NUMS.search(constraint)) for constraint in texts.constraints) == 2
        and f" <= {draft.elements.high} for x in nums" in texts.constraints[1]
        and len(_NUMS.findall(texts.specification)) <= _MAX_COPIES
    )


def _staged(texts: Texts, draft: Draft) -> Texts:
    [(entry, returns)] = _ENTRY.findall(texts.rust)
    stage: dict[str, str] = {}
    while not stage:  # A stage that does not suit the input renders as nothing.
        stage = _sections(draft.pick(*_stages()), draft, T=draft.elements, may_be_empty=not draft.shortest["nums"])
    wrapper = _sections("wrapper.jinja", draft, T=draft.elements, entry=entry, returns=returns, stage=stage)
    return Texts(
        f"{wrapper['statement']} {texts.statement}",
        tuple(_NUMS.sub("raw", constraint) for constraint in texts.constraints),
        _NUMS.sub(stage["specification"], texts.specification),
        _NUMS.sub(stage["specification"], texts.candidates),
        "\n".join([texts.rust.replace("pub fn ", "fn "), stage["rust"], wrapper["rust"]]),
    )


def _renamed(texts: Texts, rng: Random) -> Texts:
    used = set(re.findall(r"\w+", f"{texts.rust} {texts.specification} {texts.candidates}"))
    names = {
        name: rng.choice([name, *(synonym for synonym in synonyms if synonym not in used)])
        for name, synonyms in vocabulary().synonyms.items()
        if name in used
    }

    def code(text: str) -> str:
        return re.sub(r"\w+\(?", lambda word: names.get(word[0], word[0]), text)

    return Texts(
        re.sub(r"`[^`]*`", lambda quoted: code(quoted[0]), texts.statement),
        tuple(map(code, texts.constraints)),
        code(texts.specification),
        code(texts.candidates),
        code(texts.rust),
    )
