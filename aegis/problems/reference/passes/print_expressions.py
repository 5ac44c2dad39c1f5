"""Prints expressions, with only the parentheses and literal suffixes that Rust or a reader needs."""

from aegis.problems.reference.passes.names import rust_name
from aegis.problems.reference.tree import COMPARISONS, Expr, Mode, is_place, rewritten
from aegis.problems.reference.types import CHAR, SIZE, Refusal, Shape, is_copy, rust_type

_POSTFIX, _UNARY, _CAST, _COMPARISON, _IF = 14, 13, 12, 5, 1
_LEVELS = {"*": 11, "/": 11, "%": 11, "+": 10, "-": 10, ">>": 9, "&": 8, "^": 7, "|": 6, "&&": 4, "||": 3}
_ESCAPES = {"\n": "\\n", "\t": "\\t", "\r": "\\r", "\\": "\\\\"}


def is_anchored(expr: Expr) -> bool:
    """Whether rustc can tell the type from the expression alone."""
    match expr.op:
        case "number":
            return False
        case "literal":
            return expr.text != "None"
        case "bytes":
            return bool(expr.text)
        case "binary" if expr.text == ">>":
            return is_anchored(expr.args[0])
        case "binary" | "unary" | "vec":
            return any(map(is_anchored, expr.args)) or expr.text in COMPARISONS
        case "call" if expr.text in ("min", "max", "Some"):
            return any(map(is_anchored, expr.args))
        case "if":
            return any(map(is_anchored, expr.args[1:]))
        case "tuple":
            return all(map(is_anchored, expr.args))
        case "repeat" | "shallow":
            return is_anchored(expr.args[0])
    return True


def anchored(expr: Expr) -> Expr:
    def spell(part: Expr) -> Expr:
        if part.op == "number" and part.type is not SIZE:
            return Expr("literal", f"{_digits(part)}i64", (), part.type)
        if part.op == "vec" and not part.args:
            return Expr("literal", rust_type(part.type).replace("Vec<", "Vec::<", 1) + "::new()", (), part.type)
        return part

    return expr if is_anchored(expr) else rewritten(expr, spell)


def _digits(expr: Expr) -> str:
    if not -(2**63) <= (value := int(expr.text)) < 2**63:
        raise Refusal("an integer beyond 64 bits")
    return f"{value:_}" if abs(value) >= 100_000 else expr.text


def _quoted(letters: str, quote: str) -> str:
    escapes = _ESCAPES | {quote: f"\\{quote}"}
    return "b" + quote + "".join(escapes.get(c, c if c.isprintable() else f"\\x{ord(c):02x}") for c in letters) + quote


class ExpressionPrinter:
    def __init__(self, names: dict[str, str], modes: dict[str, Mode]) -> None:
        self.names, self.modes = names, modes

    def text(self, expr: Expr, level: int = 0) -> str:
        text, own = self._print(expr)
        return text if own >= level else f"({text})"

    def listed(self, exprs: tuple[Expr, ...]) -> str:
        return ", ".join(map(self.text, exprs))

    def receiver(self, expr: Expr) -> str:
        """What stands before `.` or `[`, where Rust borrows and dereferences by itself."""
        while expr.op in ("ref", "mut"):
            expr = expr.args[0]
        if expr.op == "var":
            return self.names[expr.text]
        return _quoted(expr.text, '"') if expr.op == "bytes" else self.text(anchored(expr), _POSTFIX)

    def _is_reference(self, expr: Expr) -> bool:
        return expr.op == "child" or (expr.op == "var" and expr.text in self.modes)

    def _print(self, expr: Expr) -> tuple[str, int]:
        args = expr.args
        match expr.op:
            case "var" if self.modes.get(expr.text) == "mut":
                return f"*{self.names[expr.text]}", _UNARY
            case "number" | "literal":
                text = (
                    _digits(expr)
                    if expr.op == "number"
                    else _quoted(expr.text, "'")
                    if expr.type is CHAR
                    else expr.text
                )
                return text, _UNARY if text.startswith("-") else _POSTFIX
            case "binary":
                return self._binary(expr)
            case "unary":
                return expr.text + self.text(args[0], _POSTFIX if args[0].op == "unary" else _UNARY), _UNARY
            case "cast":
                return f"{self.text(anchored(args[0]), _CAST)} as {rust_type(expr.type)}", _CAST
            case "if":
                otherwise = self.text(args[2]) if args[2].op == "if" else f"{{ {self.text(args[2])} }}"
                return f"if {self.text(args[0], _IF + 1)} {{ {self.text(args[1])} }} else {otherwise}", _IF
            case "ref" | "mut":
                return self._reference(expr), _UNARY
            case "shallow":
                return self._print(args[0])
            case "share" if expr.text == "move" or not is_place(args[0]):
                return self._print(args[0])
        return self._postfix(expr), _POSTFIX

    def _postfix(self, expr: Expr) -> str:
        args = expr.args
        match expr.op:
            case "bytes":
                return f"{self.receiver(expr)}.to_vec()" if expr.text else "Vec::new()"
            case "call":
                return f"{self.names.get(expr.text, expr.text)}({self.listed(args)})"
            case "method":
                return f"{self.receiver(args[0])}.{self._method(expr.text, args[1:])}"
            case "tuple":
                return f"({self.listed(args)})"
            case "vec":
                return f"vec![{self.listed(args)}]" if args else "Vec::new()"
            case "repeat":
                return f"vec![{self.text(args[0])}; {self.text(args[1])}]"
            case "struct":
                assert isinstance(expr.type, Shape)
                pairs = zip(map(self.field, expr.type.layout.fields), map(self.text, args), strict=True)
                return f"{rust_type(expr.type)} {{ {', '.join(f if f == v else f'{f}: {v}' for f, v in pairs)} }}"
            case "index" | "entry":
                return f"{self.receiver(args[0])}[{self.text(args[1])}]" + f".{expr.text}" * (expr.op == "entry")
            case "field":
                return f"{self.receiver(args[0])}.{self.field(expr.text)}"
            case "child":
                return f"{self.names[expr.text]}({self._reference(Expr('ref', '', args, expr.type))})"
            case "share" | "clone":
                is_slice = self.modes.get(args[0].text) == "ref" and rust_type(expr.type).startswith("Vec<")
                return f"{self.receiver(args[0])}.{'to_vec' if is_slice and args[0].op == 'var' else 'clone'}()"
        return self.names[expr.text]

    @staticmethod
    def field(name: str) -> str:
        return name if name.isdecimal() else rust_name(name)

    def _method(self, name: str, args: tuple[Expr, ...]) -> str:
        if name == "pow":
            return f"pow({self.text(args[0]) if args[0].op == 'number' else f'{self.text(args[0], _CAST)} as u32'})"
        if name == "contains":
            return f"contains(&{self.text(args[0], _UNARY)})"
        return "pop().unwrap()" if name == "pop" else f"{name}({self.listed(args)})"

    def _reference(self, expr: Expr) -> str:
        inner = expr.args[0]
        if self._is_reference(inner) or (inner.op == "bytes" and expr.op == "ref"):
            return self.receiver(inner)
        if inner.op == "vec" and expr.op == "ref" and inner.args and all(is_copy(item.type) for item in inner.args):
            return f"&[{self.listed(inner.args)}]"
        return ("&" if expr.op == "ref" else "&mut ") + self.text(inner, _UNARY)

    def _binary(self, expr: Expr) -> tuple[str, int]:
        op, (left, right) = expr.text, expr.args
        sized = left.args[0] if left.op == "cast" else left
        if op in ("==", "!=", ">") and sized.op == "method" and sized.text == "len" and right.text == "0":
            return f"{'' if op == '==' else '!'}{self.receiver(sized.args[0])}.is_empty()", _UNARY
        level = _LEVELS.get(op, _COMPARISON)
        if op == ">>" or (op in COMPARISONS and not is_anchored(right)):
            left = anchored(left)

        def side(operand: Expr, needed: int) -> str:
            # Few readers know how the bit operators bind, or `&&` among `||`.
            mixed = operand.op == "binary" and operand.text != op and op in (">>", "&", "^", "|")
            mixed |= op == "||" and operand.op == "binary" and operand.text == "&&"
            return self.text(operand, _CAST if mixed else needed)

        before = side(left, level + (level == _COMPARISON))
        if op == "<" and before.endswith((" as i64", " as usize")):
            before = f"({before})"
        return f"{before} {op} {side(right, level + (op not in ('&&', '||')))}", level
