"""Finds the names that a statement defines: `n == nums.length`, `edges[i] = [ui, vi]`, "an m x n grid"."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from aegis.core.spec.syntax import Expr, Lit, Op, SpecError, Var
from aegis.core.types import TupleType
from aegis.problems.constraints.comparisons import chain
from aegis.problems.constraints.quantify import indices
from aegis.problems.constraints.rewriting import replaced, shifted
from aegis.problems.constraints.scope import Scope

COMPONENTS = r"\b(?P<whole>\w+(?:\[\w\])*) ?==? ?[\[(](?P<parts>[A-Za-z]\w*(?:, ?[A-Za-z]\w*)+)[\])]"
NODE_COUNT = r"(?:The )?number of (?:the )?nodes in (?:the |each |both )?(?:given |binary |linked )*(?:list|tree)s?"

_SIZE = r"(?:\d ?\* ?)?[a-z]\b(?: [+-] \d)?"
_NAMES = r"(?<!of )(?<!in )(?<!from )\b(?P<a>\w+)(?:,? and (?P<b>\w+))?"

# Each phrase that gives a name to a length, and the equations that it amounts to.
_LENGTHS = (
    (rf"{_NAMES},? (?:of|with) (?:lengths?|sizes?) (?P<m>\w) and (?P<n>\w)\b", ["{m} == len({a})", "{n} == len({b})"]),
    (
        rf"{_NAMES},? (?:both |each )?(?:of|with|has|having) (?:a |the same |equal |even )?(?:length|size) (?:of )?"
        rf"(?P<n>{_SIZE})(?! x )",
        ["len({a}) == {n}", "len({b}) == {n}"],
    ),
    (
        rf"{_NAMES},? (?:consisting of|containing|that contains|that consists of|of) (?P<n>{_SIZE}) (?!x )",
        ["len({a}) == {n}", "len({b}) == {n}"],
    ),
    (r"\b(?P<n>\w) is the (?:length|size) of (?:the )?(?:array |string )?(?P<a>\w+)", ["len({a}) == {n}"]),
)
_GRID = re.compile(r"\b([a-z]) [x*] ([a-z]|\d+)\b")


def define_names(lines: Sequence[str], scope: Scope) -> list[Expr]:
    """Adds the names to `scope`, and returns what their definitions in prose say of the input's shape."""
    shapes = [fact for match in re.finditer(COMPONENTS, scope.prose) for fact in _optional_components(match, scope)]
    for line in lines:
        if match := re.fullmatch(COMPONENTS, line):
            _optional_components(match, scope)
        if match := re.fullmatch(rf"{NODE_COUNT} is (\w+)", line, re.IGNORECASE):
            for linked in scope.linked():
                scope.define(match[1], scope.instance("len(s)", s=linked))
    _solve_all(lines, scope)
    mentioned = set(re.findall(r"\w+", " ".join(lines)))
    for equations in _prose_equations(scope):
        names = set(re.findall(r"\b[a-z]\b(?!\])", " ".join(re.sub(r"len\(.*\)", "", each) for each in equations)))
        is_grid = any("[i]" in equation for equation in equations)
        if any(scope.lookup(name) is None and (is_grid or name in mentioned) for name in names):
            _solve_all(equations, scope)
            shapes += [fact for equation in equations for fact in _equation(equation, scope)]
    _solve_all(lines, scope)
    return shapes


def components(whole: str, parts: str, scope: Scope) -> list[Expr]:
    """Names the parts of a row, and gives its length."""
    row, names = scope.term(whole), [name.strip() for name in parts.split(",")]
    if not (scope.depth(row) or isinstance(scope.type_of(row), TupleType)):
        raise SpecError("not a row")
    for position, name in enumerate(names):
        scope.define(name, scope.index(row, Lit(position)))
    return [scope.instance(f"len(s) == {len(names)}", s=row)]


def _optional_components(match: re.Match[str], scope: Scope) -> list[Expr]:
    try:
        return components(match["whole"], match["parts"], scope)
    except SpecError:
        return []


def _equation(text: str, scope: Scope) -> list[Expr]:
    try:
        return [scope.term(text)]
    except SpecError:
        return []


def _prose_equations(scope: Scope) -> Iterator[list[str]]:
    grids = [p.name for p in scope.parameters if isinstance(p, Var) and scope.depth(p) >= 2]
    for match in _GRID.finditer(scope.prose):
        # The grid is the parameter named just after the size, or just before it, or else the only one.
        near = re.findall(r"\w+", scope.prose[match.end() :][:80])[:6]
        near += re.findall(r"\w+", scope.prose[: match.start()][-40:])[::-1][:3]
        named = [word for word in near if (meaning := scope.lookup(word)) and scope.depth(meaning) >= 2]
        if candidates := named or (grids if len(grids) == 1 and not _has_components(grids[0], scope) else []):
            yield [f"len({candidates[0]}) == {match[1]}", f"len({candidates[0]}[i]) == {match[2]}"]
    for pattern, templates in _LENGTHS:
        for match in re.finditer(pattern, scope.prose):
            usable = [template for template in templates if "{b}" not in template or match["b"]]
            yield [template.format(**match.groupdict()) for template in usable]


def _has_components(name: str, scope: Scope) -> bool:
    return has_named_parts(scope.each(Var(name)), scope)


def has_named_parts(row: Expr, scope: Scope) -> bool:
    """Whether the statement treats such rows as records, like `[ui, vi]`, and not as rows of a grid."""
    whole = row.args[0] if isinstance(row, Op) else None
    for meanings in scope.meanings.values():
        for meaning in meanings:
            match meaning:
                case Op("index", (Op("index", (outer, _)), Lit())) if outer == whole:
                    return True
    return False


def _solve_all(lines: Sequence[str], scope: Scope) -> None:
    pairs = []
    for line in lines:
        for clause in re.split(r"(?<=\]), (?=\w+ ==)", line):
            sides, relations = chain(clause)
            run: list[str] = []
            for side, relation in zip(sides, [*relations, ""], strict=True):
                run += side
                if relation != "==":
                    pairs += [(a, b) for a in run for b in run if a != b] if len(run) > len(side) else []
                    run = []
    # A name is best defined outright and by a whole parameter, so the other equations get their turn later.
    for unknown, known in sorted(pairs, key=lambda pair: (not pair[0].isidentifier(), "[" in pair[1])) * 2:
        with suppress(SpecError):
            _solve(unknown, known, scope)


def _solve(unknown: str, known: str, scope: Scope) -> None:
    match = re.fullmatch(r"(?:(\d+) ?\*? ?)?([A-Za-z]\w*)(?: ?([+-]) ?(\d+))?", unknown)
    if not match or scope.lookup(name := match[2]) is not None:
        return
    meaning = scope.term(known)
    if isinstance(meaning, Op) and meaning.name == "len" and not name.endswith(("i", "j")):
        # `n == grid[i].length` says that all rows are as long as the first.
        for index in indices(meaning):
            meaning = replaced(meaning, Var(index), Lit(0))
    meaning = shifted(meaning, -int(f"{match[3]}{match[4]}") if match[3] else 0)
    scope.define(name, Op("//", (meaning, Lit(int(match[1])))) if match[1] else meaning)
