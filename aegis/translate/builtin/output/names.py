"""Gives Lean names that keep the source's, and that shadow nothing which the output mentions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from importlib.resources import files

from aegis.core.lean_text import KEYWORDS, escape, fresh_name
from aegis.translate.builtin.ir import Function, Var
from aegis.translate.builtin.source.crate import Crate
from aegis.translate.builtin.source.types import Type

RESERVED = frozenset(files(__package__).joinpath("reserved.txt").read_text().split())
"""The library's names that the output uses or that patterns see, and those that Lean makes for each type."""

_TEMPORARIES = {"bool": "b", "Option": "o", "Ordering": "o", "slice": "s", "array": "a", "tuple": "p", "Vec": "v"}


def identifier(name: str) -> str:
    return escape(name) if name.isascii() else f"«{name}»"


class Names:
    def __init__(self, crate: Crate) -> None:
        self.crate = crate
        self.taken = set(RESERVED)
        self.types: dict[Type, str] = {}
        self.functions: dict[Function, str] = {}
        self.aliases: dict[str, str] = {}
        """Statements call a type by its Rust name. Where that is reserved, it is an alias, declared last."""

    def _claim(self, name: str) -> str:
        name = fresh_name(name, self.taken)
        self.taken.add(name)
        return name

    def name_types(self, types: Iterable[Type]) -> None:
        # Top-level types first: only they can be in a signature.
        for type_ in sorted(types, key=lambda type_: type_.name.count("::")):
            name = type_.name.rpartition("::")[2]
            self.types[type_] = identifier(self._claim(name))
            if (name in RESERVED or name in KEYWORDS) and name not in self.aliases:
                self.aliases[name] = self.types[type_]

    def name_functions(self, functions: Sequence[Function], entries: Sequence[Function]) -> None:
        """`functions` has each loop in the order of its parent's text."""
        for function in [*entries, *functions]:
            if not (function.owner or function.parent or function in self.functions):
                self.functions[function] = identifier(self._claim(function.name))
        for function in functions:
            if function.owner:
                self.functions[function] = self._method(function.owner, function.name)
        loops = Counter(_root(function) for function in functions if function.parent and function.name == "loop")
        numbers: Counter[Function] = Counter()
        for function in functions:
            if parent := function.parent:
                suffix = function.name
                if suffix == "loop" and loops[_root(function)] > 1:
                    suffix += str(numbers[parent])
                    numbers[parent] += 1
                above = self.functions[parent].replace("«", "").replace("»", "")
                name = f"{above}.body" if suffix == "body" else self._claim(f"{above}_{suffix}")
                self.functions[function] = ".".join(map(identifier, name.split(".")))

    def _method(self, owner: str, name: str) -> str:
        """Inside `def T.m`, the members of `T` hide top-level names. Where they would, the method is `T_m`."""
        type_ = next((type_ for type_, lean in self.types.items() if lean == owner), None)
        variants = self.crate.variants(type_) if type_ else []
        members = {member for variant in variants for member in (variant.name, *variant.field_names)} - {owner}
        if not type_ or any(member in self.taken for member in (name, *members)):
            return identifier(self._claim(f"{owner if owner.isidentifier() else 'impl'}_{name}"))
        self.taken.update(f"{owner}.{member}" for member in members)
        return f"{owner}.{identifier(self._claim(f'{owner}.{name}').partition('.')[2])}"

    def fields(self, type_: Type) -> list[str]:
        names = self.crate.variants(type_)[0].field_names
        generated = ("mk", "rec", "recOn", "casesOn", "below", "ctorIdx", "alloc", "core")
        return [identifier(fresh_name(name, {*names, *generated}) if name in generated else name) for name in names]


def _root(function: Function) -> Function:
    return _root(function.parent) if function.parent and function.name == "loop" else function


class Locals:
    """The variables of one definition. The first of each source name keeps it; later ones are numbered."""

    def __init__(self, names: Names, variables: Iterable[Var]) -> None:
        self._global = names.taken
        self._source = {variable.name for variable in variables}
        self._taken: set[str] = set()
        self._numbers: Counter[str] = Counter()
        self._names: dict[Var, str] = {}

    def __getitem__(self, variable: Var) -> str:
        if variable not in self._names:
            type_ = variable.type
            default = "i" if type_.integer else _TEMPORARIES.get(type_.name, "x")
            name = base = (variable.name or default).lstrip("_") or default
            while (
                name in self._taken
                or name in self._global
                or name in KEYWORDS
                or (name in self._source and name != variable.name)
            ):
                self._numbers[base] += 1
                name = f"{base}{self._numbers[base]}"
            self._taken.add(name)
            self._names[variable] = identifier(name)
        return self._names[variable]
