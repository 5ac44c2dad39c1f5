"""The parts of a matched constraint, read as expressions, for the rows of `forms` to build on."""

import re

from aegis.core.spec.syntax import Expr, Op, SpecError
from aegis.problems.constraints.definitions import has_named_parts
from aegis.problems.constraints.quantify import collected, indices
from aegis.problems.constraints.scope import NODE_VALUE, Scope
from aegis.problems.constraints.text import split_outside

NUMBER_WORDS = {"zero": 0, "one": 1, "once": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5}
SEPARATOR = r",? and/or |,? and |,? or |, ?"


class Phrase:
    def __init__(self, match: re.Match[str], scope: Scope) -> None:
        self.groups = {name.replace("also", "s"): text for name, text in match.groupdict().items() if text is not None}
        self.scope = scope

    def word(self, group: str) -> str:
        return self.groups.get(group, "").lower()

    def term(self, group: str) -> Expr:
        text = re.sub(r"(?<=\d),(?=\d{3})", "", self.groups[group])
        return self.scope.term(str(NUMBER_WORDS.get(text, text)))

    def subjects(self, group: str = "s") -> list[Expr]:
        """The things that a line is about: names, or a noun that the signature leaves in no doubt."""
        return [found for text in split_outside(self.groups[group], SEPARATOR)[::2] for found in self.named(text)]

    def named(self, text: str) -> list[Expr]:
        scope = self.scope
        text = re.sub(r"(?i)^(?:(?:the|given|input|array|string|matrix) )+", "", text)
        if text.lower() in ("node", "nodes") and scope.linked():
            text = NODE_VALUE
        try:
            return [scope.term(text)]
        except SpecError:
            noun = text.lower().removesuffix("s")
        texts = [p for p in scope.parameters if scope.is_text(scope.leaf(p, 1))]
        found = {
            "string": [scope.leaf(p, 1) for p in texts],
            "word": [scope.leaf(p, 1) for p in texts if scope.depth(p) > 1],
            "tree": [p for p in scope.linked() if scope.links(p) == 2],
            "list": scope.linked(),
            "linked list": scope.linked(),
            "array": [p for p in scope.parameters if scope.depth(p) and p not in texts],
            "grid": [p for p in scope.parameters if scope.depth(p) > 1],
        }.get(noun)
        if not found or (noun in ("array", "grid") and len(found) > 1 and not text.endswith("s")):
            raise SpecError(f"unknown subject `{text}`")
        return found

    def items(self, subject: Expr, noun: str) -> Expr:
        """The sequence of the "integers", "pairs" or other `noun` that are in `subject`."""
        scope = self.scope
        if not scope.depth(subject):
            return collected(subject, scope)
        subject = scope.sequence(subject)
        row = scope.each(subject)
        is_cell = noun.startswith(("integer", "number", "digit", "character", "letter")) or (
            noun.startswith(("value", "element", "entr")) and not scope.is_text(row) and not has_named_parts(row, scope)
        )
        return Op("flatten", (subject,)) if is_cell and scope.depth(subject) > 1 else subject

    def members(self, subject: Expr) -> Expr:
        """`nums` itself, or the values that `nums[i]` or `xi` takes."""
        return collected(subject, self.scope) if indices(subject) else self.scope.sequence(subject)

    def edges(self) -> Expr:
        """The parameter that lists a graph's edges."""
        scope = self.scope
        rows = [p for p in scope.parameters if scope.depth(p) == 2 and not scope.is_text(scope.each(p))]
        for name in (self.groups.get("among", ""), self.groups.get("g", ""), self.groups.get("g", "") + "s", "edges"):
            if (named := scope.lookup(name)) in rows and named:
                return named
        records = [p for p in rows if has_named_parts(scope.each(p), scope)]
        if len(records) != 1:
            raise SpecError("no one parameter lists the edges")
        return records[0]

    def is_undirected(self) -> bool:
        if re.search(r"(?i)undirected|bi-?directional|two-way|both directions", self.scope.prose):
            return True
        if re.search(r"(?i)\bdirected|one-way|unidirectional|\bDAG\b", self.scope.prose):
            return False
        raise SpecError("the statement does not say whether edges have a direction")
