"""The constraint forms that need more than a template. Each gives facts whose indices are still open."""

import re
from collections.abc import Callable
from functools import reduce
from typing import TypeAlias

from aegis.core.spec.parse import conjunction
from aegis.core.spec.syntax import Expr, Lit, Op, SpecError, free_variables
from aegis.core.types import U8
from aegis.problems.constraints.alphabets import alphabet, membership
from aegis.problems.constraints.comparisons import comparisons, guarded
from aegis.problems.constraints.definitions import components, has_named_parts
from aegis.problems.constraints.phrases import SEPARATOR, Phrase
from aegis.problems.constraints.quantify import collected, for_some, indices
from aegis.problems.constraints.text import QUOTED, split_outside

Builder: TypeAlias = Callable[[Phrase], list[Expr]]

_COUNTS = {"at least": ">=", "at most": "<=", "no more than": "<=", "exactly": "==", "only": "=="}


def each(template: str, part: Callable[[Phrase, Expr], Expr] = lambda _, subject: subject) -> Builder:
    """`template` for each subject `s`. Its other names are the pattern's groups."""

    def build(phrase: Phrase) -> list[Expr]:
        text = template.replace("COMPARES", _COUNTS.get(phrase.word("how"), "=="))
        given = {name: phrase.term(name) for name in ("low", "high", "k", "t") if name in phrase.groups}
        subjects = phrase.subjects() if "s" in phrase.groups else phrase.named("string" if part is text_of else "list")
        return [phrase.scope.instance(text, s=part(phrase, subject), **given) for subject in subjects]

    return build


def leaf(phrase: Phrase, subject: Expr) -> Expr:
    return phrase.scope.leaf(subject)


def text_of(phrase: Phrase, subject: Expr) -> Expr:
    if not phrase.scope.is_text(text := phrase.scope.leaf(subject, 1)):
        raise SpecError("not a string")
    return text


def cells(phrase: Phrase, subject: Expr) -> Expr:
    """The integers of a sequence or a grid, in one sequence."""
    return phrase.items(subject, "value" if phrase.scope.depth(subject) > 2 else "integer")


def items(phrase: Phrase, subject: Expr) -> Expr:
    return phrase.items(subject, phrase.word("noun"))


def nothing(_: Phrase) -> list[Expr]:
    return []


def compared(phrase: Phrase) -> list[Expr]:
    if "guard" in phrase.groups:
        return guarded(phrase.groups["text"], phrase.groups["guard"], phrase.scope)
    return comparisons(phrase.groups["text"], phrase.scope)


def row_parts(phrase: Phrase) -> list[Expr]:
    return components(phrase.groups["whole"], phrase.groups["parts"], phrase.scope)


def letters(phrase: Phrase) -> list[Expr]:
    """ "s consists of …": every character, at any depth."""
    scope, allowed = phrase.scope, alphabet(phrase.groups["what"])
    facts = []
    for subject in phrase.subjects():
        if scope.type_of(letter := scope.leaf(subject)) == U8:
            facts.append(membership(letter, allowed))
        elif all(chr(x).isdigit() for x in allowed) and scope.depth(subject):
            facts.append(membership(letter, frozenset(x - ord("0") for x in allowed)))
        else:
            raise SpecError("not a string")
    return facts


def one_letter(phrase: Phrase) -> list[Expr]:
    """ "s[i] is a digit or '?'". The Rust may hold the character as a byte or as a string."""
    scope, subjects = phrase.scope, phrase.subjects()
    if any(scope.depth(subject) > 1 for subject in subjects):
        raise SpecError("not a character")
    return [scope.instance("len(s) == 1", s=subject) for subject in subjects if scope.depth(subject)] + letters(phrase)


def one_of(phrase: Phrase) -> list[Expr]:
    scope, facts = phrase.scope, []
    written = split_outside(phrase.groups["what"].strip("[]{}"), SEPARATOR)[::2]
    options = [scope.term(option.replace("true", "True").replace("false", "False")) for option in written]
    if any(free_variables(option) for option in options):
        raise SpecError("not constants")
    is_words = bool(re.search(QUOTED, phrase.groups["what"])) and any(len(option) > 3 for option in written)
    for subject in phrase.subjects():
        item = scope.leaf(subject, int(is_words)) if is_words or "all" in phrase.groups or indices(subject) else subject
        if "all" not in phrase.groups and scope.is_text(subject):
            item = subject
        tests = [scope.instance("s == k", s=item, k=option) for option in options]
        listed = Op("list", tuple(options))
        facts.append(conjunction(tests, "or") if len(tests) < 3 else scope.instance("s in k", s=item, k=listed))
    return facts


def distinct(phrase: Phrase) -> list[Expr]:
    """ "nums[i] are unique", "a, b and c are distinct"."""
    subjects = phrase.subjects()
    if len(subjects) > 1 and not any(phrase.scope.depth(subject) for subject in subjects):
        return [Op("distinct", (Op("list", tuple(subjects)),))]
    rows = [each for each in subjects if indices(each) and phrase.scope.depth(each) and not phrase.scope.is_text(each)]
    if not phrase.word("each") and not all(has_named_parts(row, phrase.scope) for row in rows):
        raise SpecError("either the rows or their elements may be meant")
    return [Op("distinct", (phrase.members(subject),)) for subject in subjects]


def distinct_tuples(phrase: Phrase) -> list[Expr]:
    scope, parts = phrase.scope, phrase.subjects()
    rows = {part.args[0] for part in parts if isinstance(part, Op) and part.name == "index"}
    named = {m for meanings in scope.meanings.values() for m in meanings if isinstance(m, Op) and m.args[0] in rows}
    whole = rows.pop() if len(rows) == 1 and named == set(parts) else Op("tuple", tuple(parts))
    return [Op("distinct", (collected(whole, scope),))]


def distinct_together(phrase: Phrase) -> list[Expr]:
    sequences = [items(phrase, subject) for subject in phrase.subjects()]
    return [Op("distinct", (reduce(lambda left, right: Op("+", (left, right)), sequences),))]


def ordered(phrase: Phrase) -> list[Expr]:
    """ "Ascending" allows equal neighbours, unless the line says "strictly"."""
    order, facts = phrase.word("order"), []
    test = "is_increasing" if "strictly" in order else "is_sorted"
    backwards = bool(re.search("decreasing|descending", order)) != order.startswith("non")
    for subject in phrase.subjects("key" if "key" in phrase.groups else "s"):
        whole = phrase.scope.sequence(subject) if phrase.scope.depth(subject) else phrase.members(subject)
        facts.append(phrase.scope.instance(f"{test}({'reversed(s)' if backwards else 's'})", s=whole))
    return facts


def permutation_of_range(phrase: Phrase) -> list[Expr]:
    scope, low, high = phrase.scope, phrase.term("low"), phrase.term("high")
    facts = []
    for subject in phrase.subjects():
        whole, count = cells(phrase, subject), scope.instance(f"high + {1 - _constant(low)}", high=high)
        facts += [scope.instance("len(s) == k", s=whole, k=count)] if _constant(low) < 2 else []
        facts += [
            scope.instance("low <= s <= high", s=scope.leaf(subject), low=low, high=high),
            Op("distinct", (whole,)),
        ]
    return facts


def _constant(expr: Expr) -> int:
    if not isinstance(expr, Lit) or expr.value not in (0, 1):
        raise SpecError("the range does not start at 0 or 1")
    return expr.value


def total_length(phrase: Phrase) -> list[Expr]:
    scope = phrase.scope
    lengths = [collected(Op("len", (scope.leaf(subject, 1),)), scope) for subject in phrase.subjects()]
    total = reduce(lambda left, right: Op("+", (left, right)), [Op("sum", (each,)) for each in lengths])
    return [Op("<=", (total, phrase.term("high")))]


def some_index(phrase: Phrase) -> list[Expr]:
    return [for_some(conjunction(comparisons(phrase.groups["text"], phrase.scope)), phrase.scope)]


def on_edges(template: str) -> Builder:
    return lambda phrase: [phrase.scope.instance(template, s=phrase.edges())]


def no_repeated_edges(phrase: Phrase) -> list[Expr]:
    ends = "min(e[0], e[1]), max(e[0], e[1])" if phrase.is_undirected() else "e[0], e[1]"
    return on_edges(f"distinct([({ends}) for e in s])")(phrase)


def simple_graph(phrase: Phrase) -> list[Expr]:
    return on_edges("all(e[0] != e[1] for e in s)")(phrase) + no_repeated_edges(phrase)


# Each edge merges the groups of its two ends; one group must remain.
_GROUPS = "fold(lambda group, e: [group[e[0]] if g == group[e[1]] else g for g in group], range({count}), s)"


def connected(phrase: Phrase) -> list[Expr]:
    if "tree" not in phrase.groups and not phrase.is_undirected():
        raise SpecError("a directed graph is connected in several senses")
    scope, edges = phrase.scope, phrase.edges()
    nodes = scope.lookup("n") or (scope.instance("len(s) + 1", s=edges) if "tree" in phrase.groups else None)
    if nodes is None:
        raise SpecError("the number of nodes has no name")
    from_one = re.search(r"\b1 (?:to|through) n\b", scope.prose) and not re.search(r"\b0 (?:to|through) n", scope.prose)
    groups = f"{_GROUPS.format(count='k + 1')}[1:]" if from_one else _GROUPS.format(count="k")
    facts = [scope.instance("len(s) == k - 1", s=edges, k=nodes)] if "tree" in phrase.groups else []
    return [*facts, scope.instance(f"len(unique({groups})) == 1", s=edges, k=nodes)]


def valid_tree(phrase: Phrase) -> list[Expr]:
    """A list of edges, or each node's parent, with -1 at the root."""
    scope = phrase.scope
    named = scope.lookup(phrase.groups.get("g", ""))
    if named is None or scope.depth(named) != 1:
        if named is not None and not has_named_parts(scope.each(named), scope) and phrase.word("g") != "edges":
            raise SpecError("not a list of edges")
        return connected(phrase)
    climbs = "all(fold(lambda v, step: s[v] if v >= 0 else v, start, s) == -1 for start in s)"
    return [scope.instance("count(s, -1) == 1", s=named), scope.instance(climbs, s=named)]


def number(phrase: Phrase, subject: Expr) -> Expr:
    """A string that "is in a range" spells a number, which no form reads."""
    if phrase.scope.is_text(phrase.scope.leaf(subject, 1)):
        raise SpecError("not a number")
    return phrase.scope.leaf(subject)


def no_leading_zero(template: str) -> Builder:
    """For a number that is written as a string, or as a sequence of its digits."""

    def build(phrase: Phrase) -> list[Expr]:
        numbers = [phrase.scope.leaf(subject, 1) for subject in phrase.subjects()]
        zeros = ["'0'" if phrase.scope.is_text(number) else "[0]" for number in numbers]
        return [phrase.scope.instance(template.replace("ZERO", z), s=s) for s, z in zip(numbers, zeros, strict=True)]

    return build


def whole_alphabet(phrase: Phrase) -> list[Expr]:
    return each(f"len(s) == {len(alphabet(phrase.groups['what']))}", text_of)(phrase) + distinct_letters(phrase)


def distinct_letters(phrase: Phrase) -> list[Expr]:
    return letters(phrase) + each("distinct(s)", text_of)(phrase)


def on_grid(template: str) -> Builder:
    return lambda phrase: [phrase.scope.instance(template, s=grid) for grid in phrase.named("grid")]


def member(phrase: Phrase) -> list[Expr]:
    (whole,) = phrase.subjects("t")[:1]
    return [phrase.scope.instance("s in t", s=subject, t=whole) for subject in phrase.subjects()]


def at_most_distinct(phrase: Phrase) -> list[Expr]:
    whole = phrase.members(phrase.subjects("t")[0])
    return [
        phrase.scope.instance("low <= s <= len(unique(t))", s=s, t=whole, low=phrase.term("low"))
        for s in phrase.subjects()
    ]
