"""Makes a monomorphic copy of a Rust helper for each combination of types that a program uses it at."""

import re

from aegis.problems.reference.library.helpers import HELPERS
from aegis.problems.reference.types import (
    BOOL,
    STR,
    Maybe,
    Refusal,
    Scalar,
    Shape,
    Type,
    borrowed_type,
    element,
    is_a,
    is_copy,
    noun,
    rust_type,
)

REFERENCE = re.compile(r"(\w+)@(\w*)")
"""How code names an instance until the final names are chosen: the helper, `@`, and its types."""

_ALIASES = (
    (r"&Str\b", "&[u8]"),
    (r"\bStr\b", "Vec<u8>"),
    (r"\b(Nat|Extended)\b", "i64"),
    (r"&Dict<K, V>", "&[(K, V)]"),
    (r"\bDict<K, V>", "Vec<(K, V)>"),
    (r"\b(Seq|Set)<", "Vec<"),
)


def _label(type_: Type) -> str:
    if is_a(type_, "tuple"):
        return "_".join(["pair" if len(type_.items) == 2 else f"tuple{len(type_.items)}", *map(_label, type_.items)])
    return re.sub(r"\W+", "_", rust_type(type_).replace("Vec<u8>", "text").lower()).strip("_")


class Instances:
    def __init__(self) -> None:
        self._types: dict[str, tuple[Type, ...]] = {}

    def use(self, helper: str, types: tuple[Type, ...]) -> str:
        self._types[reference := f"{helper}@{'_'.join(map(_label, types))}"] = types
        return reference

    def source(self, reference: str) -> str:
        """The instance's Rust. It may name further instances."""
        name, types = reference.partition("@")[0], self._types[reference]
        if name in ("equal", "less"):
            return self._comparison(reference, name, types[0])
        return self._instance(reference, name, types)

    def _instance(self, reference: str, name: str, types: tuple[Type, ...]) -> str:
        helper = HELPERS[name]
        bound = dict(zip(helper.variables, types, strict=True))
        lent = {
            parameter
            for parameter, variable in re.findall(r"(\w+): &(\w)\b", helper.text)
            if not is_copy(bound[variable])
        }

        def macro(match: re.Match[str]) -> str:
            return self._macro(match[1], bound[match[2]], match[3].split(", "), lent)

        def nested(match: re.Match[str]) -> str:
            if match[1] not in HELPERS or HELPERS[match[1]].is_method:
                return match[0]
            return self.use(match[1], tuple(bound[variable] for variable in re.findall(r"\w", match[2] or ""))) + "("

        text = re.sub(rf"fn {name}(<.*?>)?\(", f"fn {reference}(", helper.text, count=1)
        text = re.sub(r"(?<![\w@:])(?<![^.]\.)(\w+)(?:::<(.*?)>)?\(", nested, text)
        text = re.sub(r"\b(eq|lt|own|pass)!\((\w), ((?:[^()]|\([^()]*\))*)\)", macro, text)
        for pattern, replacement in _ALIASES:
            text = re.sub(pattern, replacement, text)
        return re.sub(r"(&?)\b([TKV])\b", lambda m: (borrowed_type if m[1] else rust_type)(bound[m[2]]), text)

    def _macro(self, name: str, type_: Type, places: list[str], lent: set[str]) -> str:
        passed = [place if is_copy(type_) or place in lent else f"&{place}" for place in places]
        if name == "pass":
            return passed[0]
        if name == "own":
            is_slice = places[0] in lent and rust_type(type_).startswith("Vec<")
            return places[0] + ("" if is_copy(type_) else ".to_vec()" if is_slice else ".clone()")
        if isinstance(type_, Maybe) and name == "lt" and is_copy(type_):
            return self._macro(name, type_.inner, [f"{place}.unwrap()" for place in places], lent)
        if type_ is BOOL and name == "lt":
            return f"!{places[0]} && {places[1]}"
        if isinstance(type_, Scalar) and is_copy(type_):
            return f" {'==' if name == 'eq' else '<'} ".join(places)
        return f"{self.use('equal' if name == 'eq' else 'less', (type_,))}({', '.join(passed)})"

    def _comparison(self, reference: str, name: str, type_: Type) -> str:
        if type_ is STR or is_a(type_, "list"):
            item = element(type_)
            return self._instance(
                reference,
                f"{name}_{'plain' if name == 'equal' and isinstance(item, Scalar) and is_copy(item) else 'items'}",
                (item,),
            )
        if isinstance(type_, Maybe) and name == "equal" and is_copy(type_):
            return self._instance(reference, "equal_options", (type_.inner,))
        if not is_a(type_, "tuple"):
            raise Refusal(f"comparing values of {noun(type_)}")
        return self._tuples(reference, name, type_)

    def _tuples(self, reference: str, name: str, type_: Shape) -> str:
        def compare(how: str, position: int) -> str:
            return self._macro(how, type_.items[position], [f"a.{position}", f"b.{position}"], set())

        last = len(type_.items) - 1
        if name == "equal":
            lines = [" && ".join(compare("eq", position) for position in range(last + 1))]
        else:
            differs = [
                text.replace("==", "!=") if "==" in text else f"!{text}"
                for text in (compare("eq", at) for at in range(last))
            ]
            lines = [
                line for at in range(last) for line in (f"if {differs[at]} {{", f"    return {compare('lt', at)};", "}")
            ]
            lines.append(compare("lt", last))
        side = borrowed_type(type_)
        return "\n    ".join([f"fn {reference}(a: {side}, b: {side}) -> bool {{", *lines]) + "\n}"
