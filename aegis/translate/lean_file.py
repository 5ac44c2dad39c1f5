"""The file around a program's definitions, the same for both back ends."""

from importlib.resources import files

_TEMPLATE = files(__package__).joinpath("file.lean.template").read_text(encoding="utf-8")


def lean_file(definitions: str) -> str:
    return _TEMPLATE.format(definitions)
