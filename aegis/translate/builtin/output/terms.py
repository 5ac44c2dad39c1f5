"""Prints types and terms."""

from enum import Enum, auto

from aegis.translate.builtin.ir import Apply, Call, Construct, Field, Lambda, Literal, Term, Var
from aegis.translate.builtin.output.names import Locals, Names, identifier
from aegis.translate.builtin.source.types import BOOL, VECTORS, Type

_HEADS = {
    "bool": "Bool",
    "slice": "Slice",
    "array": "Array",
    "Option": "Option",
    "Ordering": "Ordering",
    "ControlFlow": "ControlFlow",
    "Result": "core.result.Result",
    "Range": "core.ops.range.Range",
    "RangeInclusive": "core.ops.range.RangeInclusive",
    "Rev": "core.iter.adapters.rev.Rev",
    "StepBy": "core.iter.adapters.step_by.StepBy",
    **dict.fromkeys(sorted(VECTORS), "alloc.vec.Vec"),
}
_PROPOSITIONS = {"¬ {}", *(f"{{}} {operator} {{}}" for operator in ("=", "<", "<=", ">", ">="))}
_CONNECTIVES = {"¬ {}", "{} && {}", "{} || {}"}


class Expected(Enum):
    """What Lean knows of a term's type when it reads it."""

    NOTHING = auto()
    LATER = auto()
    TYPE = auto()


def words(text: str) -> list[str]:
    """Splits at the spaces outside all brackets."""
    found: list[str] = []
    depth = 0
    for piece in text.split(" "):
        if depth:
            found[-1] += f" {piece}"
        else:
            found.append(piece)
        depth += sum(map(piece.count, "([{")) - sum(map(piece.count, ")]}"))
    return found


def enclosed(text: str) -> str:
    """The text as an argument."""
    return text if len(words(text)) == 1 else f"({text})"


def bare(type_: Type) -> Type:
    """Without the wrappers that Lean does not have."""
    return bare(type_.inner) if type_.name in ("tuple", "Reverse") and len(type_.args) == 1 else type_


def type_text(names: Names, type_: Type) -> str:
    type_ = bare(type_)
    if type_.is_own:
        return names.types[type_]
    if type_.integer:
        return f"Std.{type_.integer.name.capitalize()}"
    if type_.name.isdigit():
        return f"{type_.name}#usize"
    arguments = [enclosed(type_text(names, argument)) for argument in type_.args]
    match type_.name:
        case "tuple":
            return " × ".join(arguments) or "Unit"
        case "back":
            return " → ".join(arguments)
        case "function":
            return " → ".join([*arguments[:-1], f"Result {arguments[-1]}"])
    return " ".join([_HEADS[type_.name], *arguments])


def constructor(names: Names, type_: Type, variant: int) -> str:
    name = identifier(names.crate.variants(type_)[variant].name)
    if type_.is_own:
        return f"{names.types[type_]}.{name if names.crate.adts[type_.name].is_enum else 'mk'}"
    return name if type_.name in ("Option", "ControlFlow") else f"{_HEADS[type_.name]}.{name}"


def is_proposition(term: Term) -> bool:
    return isinstance(term, Apply) and term.template in _PROPOSITIONS


class TermPrinter:
    def __init__(self, names: Names, locals_: Locals) -> None:
        self.names = names
        self.locals = locals_

    def text(self, term: Term, expected: Expected) -> str:
        match term:
            case Var():
                return self.locals[term]
            case Literal():
                return self._literal(term)
            case Apply(template, args):
                inner = Expected.TYPE if template in _CONNECTIVES else Expected.NOTHING
                text = template.format(*(self._argument(argument, inner) for argument in args))
                return f"({text} : Bool)" if is_proposition(term) and expected is not Expected.TYPE else text
            case Call(function, args):
                return " ".join([self.names.functions[function], *(self._argument(a, Expected.TYPE) for a in args)])
            case Lambda(parameters, (body,)):
                bound = ", ".join(self.locals[parameter] for parameter in parameters)
                return f"fun {bound if len(parameters) == 1 else f'({bound})'} => {self.text(body, Expected.TYPE)}"
            case Field(index, (whole, *new)):
                name = self.names.fields(bare(whole.type))[index]
                base = self._argument(whole, Expected.NOTHING)
                return f"{{ {base} with {name} := {self.text(new[0], Expected.TYPE)} }}" if new else f"{base}.{name}"
        assert isinstance(term, Construct)
        return self._construct(term, expected)

    def _argument(self, argument: Term | Type, expected: Expected) -> str:
        if isinstance(argument, Type):
            return enclosed(type_text(self.names, argument))
        is_range = argument.type.name == "Range"  # Whatever takes one has been told its type.
        return enclosed(self.text(argument, Expected.TYPE if is_range else expected))

    def _literal(self, literal: Literal) -> str:
        value, integer = literal.value, literal.type.integer
        if literal.constant in self.names.functions:
            assert literal.constant
            return self.names.functions[literal.constant]
        if literal.type == BOOL or integer is None:
            return "true" if value else "false"
        if value and value in (integer.min, integer.max) and integer.bits >= 32:
            return f"core.num.{integer.name.capitalize()}.{'MIN' if value < 0 else 'MAX'}"
        return f"({value})#{integer.name}" if value < 0 else f"{value}#{integer.name}"

    def _construct(self, term: Construct, expected: Expected) -> str:
        type_ = term.type
        if type_.name == "tuple":
            return f"({', '.join(self.text(item, expected) for item in term.args)})"
        is_struct = type_.name == "Range" or (type_.is_own and not self.names.crate.adts[type_.name].is_enum)
        if is_struct and term.args:
            fields = self.names.fields(type_) if type_.is_own else ["start", "«end»"]
            values = [self.text(value, Expected.TYPE) for value in term.args]
            text = f"{{ {', '.join(f'{name} := {value}' for name, value in zip(fields, values, strict=True))} }}"
            ambiguous = expected is not Expected.TYPE
        else:
            inner = Expected.TYPE if type_.is_own else expected
            text = " ".join(
                [constructor(self.names, type_, term.variant), *(self._argument(a, inner) for a in term.args)]
            )
            open_ended = type_.name in ("Result", "ControlFlow") or (type_.name == "Option" and not term.args)
            ambiguous = open_ended and expected is Expected.NOTHING
        return f"({text} : {type_text(self.names, type_)})" if ambiguous else text
