"""Reads the Rust helpers and their signatures from `helpers/*.rs`.

They are Rust with a few liberties. `Nat`, `Extended`, `Str`, `Seq<T>`, `Set<T>` and `Dict<K, V>` tell inference more
than the Rust types that they stand for. Type parameters are replaced at each use. `&T` is passed by value where
`T` is `Copy`. `eq!`, `lt!`, `own!` and `pass!` compare, copy or lend a place of a given type. A declaration with no
body is a method of `Vec` or of a slice.
"""

import re
from importlib.resources import files
from typing import NamedTuple

from aegis.problems.reference.tree import Mode


class Form(NamedTuple):
    """A type in a signature."""

    passing: Mode
    name: str
    items: tuple["Form", ...]


class Helper(NamedTuple):
    variables: tuple[str, ...]
    parameters: tuple[Form, ...]
    result: Form | None
    text: str

    @property
    def is_method(self) -> bool:
        return self.text.endswith(";")

    @property
    def copies(self) -> bool:
        """Whether it copies items of its last type parameter where Python would share them."""
        return bool(self.variables) and any(
            sign in self.text for sign in (f"own!({self.variables[-1]},", "to_vec", "_from_slice", "slice::")
        )


def _form(text: str) -> Form:
    passing: Mode = "mut" if text.startswith("&mut ") else "ref" if text.startswith("&") else "value"
    text = re.sub(r"^\[(.*)\]$", r"Vec<\1>", text.removeprefix("&mut ").removeprefix("&"))
    name, _, inner = text.removesuffix(">").partition("<")
    return Form(passing, name, tuple(map(_form, inner.split(", "))) if inner else ())


def _read() -> dict[str, Helper]:
    found = {}
    for file in sorted(files(__package__).joinpath("helpers").iterdir(), key=lambda file: file.name):
        for text in file.read_text().strip().split("\n\n"):
            if head := re.search(r"^fn (\w+)(?:<(.*?)>)?\((.*)\)(?: -> (.*?))?(?: \{|;)$", text, re.MULTILINE):
                name, variables, parameters, result = head.groups()
                forms = [_form(parameter) for parameter in re.split(r"(?:^|, )(?:mut )?\w+: ", parameters)[1:]]
                found[name] = Helper(
                    tuple(re.findall(r"\w", variables or "")), tuple(forms), _form(result) if result else None, text
                )
            elif head := re.search(r"^pub enum (\w+)", text):
                found[head[1]] = Helper((), (), None, text)
    return found


HELPERS = _read()
