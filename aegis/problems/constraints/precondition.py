"""Makes a problem's precondition, and checks it against the problem's own examples."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from aegis.core.json_values import Mismatch, from_json
from aegis.core.records import Problem
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.syntax import Each, Expr, Lit, Op, SpecError, Var
from aegis.core.types import Signature
from aegis.core.values import Input
from aegis.problems.constraints import text
from aegis.problems.constraints.definitions import define_names
from aegis.problems.constraints.lines import MAX_PROSE, closed, plain, read_line, read_spec
from aegis.problems.constraints.rewriting import replaced, subterms
from aegis.problems.constraints.scope import Scope
from aegis.problems.names import snake_case

MAX_LINES = 200
_MAX_DESCRIPTION = 20_000
_MAX_EXAMPLES = 25
_ELEMENTS = 9


class Reading(NamedTuple):
    conjuncts: tuple[Expr, ...]
    unread: tuple[str, ...]
    """Each line that the conjuncts do not cover, with the reason."""


def precondition(problem: Problem, signature: Signature) -> tuple[tuple[Expr, ...], bool]:
    """The conjuncts, and whether they say all that the problem's constraints say."""
    reading = read_constraints(problem, signature)
    return reading.conjuncts, not reading.unread


def read_constraints(problem: Problem, signature: Signature) -> Reading:
    is_listed = problem.constraints is not None
    lines = list(problem.constraints) if problem.constraints is not None else text.stated_lines(problem.statement)
    if lines is None:
        return Reading((), ("the statement has no constraints section",) if problem.statement.strip() else ())
    unread = [f"over {MAX_LINES} lines of constraints"] if len(lines) > MAX_LINES else []
    plain_lines = {line: plain(text.tidy(line[: MAX_PROSE + 99])) for line in lines[:MAX_LINES] if line.strip()}
    published = text.published(problem.statement)[:_MAX_EXAMPLES]
    spellings = [names for names, _ in published[:1]] + _python_parameters(problem)
    prose = text.description(problem.statement[:_MAX_DESCRIPTION])
    scope = Scope(signature, spellings, _index_names(plain_lines.values()), prose)
    shapes = define_names([line for line in plain_lines.values() if len(line) <= MAX_PROSE], scope)
    examples = _Examples(problem, [args for _, args in published], signature)

    found: list[Expr] = []
    for line, plain_line in plain_lines.items():
        spec = read_spec(line, scope) if is_listed else None
        conjuncts, whole = ([spec], True) if spec else read_line(plain_line, scope, examples.uphold)
        upheld = [conjunct for conjunct in conjuncts if examples.uphold(conjunct)]
        found += upheld
        if not whole or upheld != conjuncts:
            unread.append(f"{line[:MAX_PROSE]}: {'an example breaks it' if whole else 'not understood'}")
    for shape in shapes:
        with suppress(SpecError):
            found += filter(examples.uphold, closed([shape], scope))
    return Reading(tuple(sorted(_without_repeats(found), key=_depth)), tuple(unread))


class _Examples:
    """Those that the statement prints must all satisfy a conjunct. Tests may be wrong, so most of them suffice."""

    def __init__(self, problem: Problem, published: list[list[Any]], signature: Signature) -> None:
        self.names = [parameter.name for parameter in signature.parameters]
        self.inputs = _typed(published, signature)
        self.needed = len(self.inputs)
        self._verdicts: dict[Expr, bool] = {}
        if not self.inputs:
            self.inputs = _typed([example.args for example in problem.examples[:_MAX_EXAMPLES]], signature)
            self.needed = min(len(self.inputs) // 2 + 1, len(self.inputs))

    def uphold(self, conjunct: Expr) -> bool:
        if conjunct not in self._verdicts:
            holds = evaluator(conjunct, self.names)
            self._verdicts[conjunct] = sum(bool(holds(*arguments)) for arguments in self.inputs) >= self.needed
        return self._verdicts[conjunct]


def _typed(examples: Sequence[list[Any]], signature: Signature) -> list[Input]:
    inputs = []
    for args in examples:
        with suppress(Mismatch):
            inputs.append(from_json(args, signature.inputs, signature))
    return inputs


def _python_parameters(problem: Problem) -> list[list[str]]:
    for name, parameters in re.findall(r"def (\w+)\(([^()]*)\)", problem.reference or ""):
        if snake_case(name) == problem.entry:
            names = [re.split(r"[:=]", part)[0].strip() for part in text.split_outside(parameters, ",")[::2]]
            return [[name for name in names if name not in ("", "self")]]
    return []


def _index_names(lines: Iterable[str]) -> str:
    """A letter other than `i` and `j` is an index only if no line uses it as a quantity of its own."""
    bare = {
        name for line in lines if re.search("[<>=]", line) for name in re.findall(r"(?<![\w\['])\w(?![\w\]'])", line)
    }
    return "ij" + "".join(name for name in "krcud" if name not in bare)


def _without_repeats(conjuncts: Sequence[Expr]) -> list[Expr]:
    kept: dict[Expr, Expr] = {}
    for conjunct in conjuncts:
        kept.setdefault(_canonical(conjunct), conjunct)
    return list(kept.values())


def _canonical(expr: Expr) -> Expr:
    match expr:
        case Op("==", sides):
            return Op("==", tuple(sorted(sides, key=repr)))
        case Each(kind, variable, domain, body):
            return Each(kind, "", domain, _canonical(replaced(body, Var(variable), Var(f"{len(repr(domain))}"))))
    return expr


def _depth(expr: Expr) -> int:
    """How far into the input a conjunct looks, so that a length comes before the elements that it guards."""
    match expr:
        case Var() | Lit():
            return 0
        case Op("len", (Op("index", (whole, _)),)):
            return _depth(Op("len", (whole,))) + 1
        case Op("len" | "values", (whole,)):
            return _depth(whole)
        case Each("all", variable, domain, Each("all", _, Var(same), _) as inner) if same == variable:
            return min(_depth(inner) + 1, _ELEMENTS)
        case Each("all", variable, domain, body) if _only_measured(body, variable):
            return min(_depth(domain) + 1, _ELEMENTS)
        case Op(name, args) if not name.isidentifier() or name in ("and", "or", "not", "min", "max", "abs", "list"):
            return max(map(_depth, args), default=0)
    return _ELEMENTS


def _only_measured(body: Expr, variable: str) -> bool:
    return Var(variable) not in subterms(replaced(body, Op("len", (Var(variable),)), Lit(0)))
