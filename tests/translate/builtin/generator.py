"""A Hypothesis strategy for well-typed Rust functions that always end, in the form that `compare` runs."""

from contextlib import contextmanager

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from aegis.core.types import INT_TYPES

PRELUDE = """#![allow(arithmetic_overflow, overflowing_literals, unconditional_panic)]
#[derive(Clone, Copy)]
struct Cell { n: i32, flag: bool }
fn exchange(x: &mut i64, y: i64) -> i64 { let old = *x; *x = y; old }
fn start(a: i64, b: i64, mut v: Vec<i64>) -> (Vec<i64>, Option<u16>, Vec<[Cell; 2]>) {
    v.truncate(4);
    v.extend([a, 1, b]);
    (v, Some(a as u16), vec![[Cell { n: b as i32, flag: a < b }; 2]; 2])
}
fn state(a: i64, b: i64, x: i128, y: i128, v: &Vec<i64>, slot: Option<u16>, grid: &Vec<[Cell; 2]>) -> Vec<i128> {
    let mut all = vec![a as i128, b as i128, x, y, slot.map_or(-1, i128::from)];
    all.extend(v.iter().map(|&item| item as i128));
    all.extend(grid.iter().flatten().map(|cell| 2 * cell.n as i128 + cell.flag as i128));
    all
}
"""

CHECKED = ("+", "-", "*", "/", "%")
TOTAL = ("wrapping_add", "wrapping_sub", "wrapping_mul", "saturating_add", "saturating_sub", "min", "max")
COMPARISONS = ("<", "<=", "==", "!=", ">", ">=")
SOURCES = ("0..{n}", "0..={n}", "(0..{n}).rev()", "(1..={n}).rev()", "(0..{n}).step_by(2)", "(0..{n}).skip(1)")
CHAINS = ("", ".rev()", ".skip(1)", ".step_by(2)", ".take(3)", ".chain([b, 1])")


class Writer:
    def __init__(self, draw):
        self.draw = draw
        self.variables = {"a": "i64", "b": "i64"}
        self.labels = []
        self.count = 0
        self.effects = True
        """False inside a closure or an index, where the borrow checker would refuse them."""

    def pick(self, options):
        return options[self.draw(st.integers(0, len(options) - 1))]

    def name(self, prefix):
        self.count += 1
        return f"{prefix}{self.count}"

    @contextmanager
    def scope(self, label=None, effects=True, **variables):
        saved = self.variables, self.labels, self.effects
        self.variables, self.effects = self.variables | variables, effects and self.effects
        self.labels = [*self.labels, label] if label else self.labels
        yield
        self.variables, self.labels, self.effects = saved

    def variable(self):
        return self.pick(list(self.variables.items()))

    def leaf(self, type_):
        if self.pick((False, False, False, True)):
            integer = INT_TYPES[type_]
            return f"({self.pick((1, 2, 3, 0, 7, 5, integer.max, integer.min, -integer.signed))}{type_})"
        name, own = self.variable()
        return name if own == type_ else f"({name} as {type_})"

    def index(self, size):
        with self.scope(effects=False):
            return f"{self.leaf('usize')} % {size}"

    def number(self, type_, depth):
        if depth == 0:
            return self.leaf(type_)

        def inner(of=type_):
            return self.number(of, depth - 1)

        forms = [
            lambda: f"{inner()}.{self.pick(TOTAL)}({inner()})",
            lambda: f"({inner()} {self.pick(CHECKED)} {self.pick((inner, lambda: f'2{type_}'))()})",
            lambda: f"({inner()} {self.pick('&|^')} {inner()})",
            lambda: f"({inner(self.pick(list(INT_TYPES)))} as {type_})",
            lambda: f"({inner()} {self.pick(('<<', '>>'))} ({inner('u8')} % 9))",
            lambda: f"({self.pick('!-' if INT_TYPES[type_].signed else '!')}{inner()})",
            lambda: f"(if {self.condition(depth - 1)} {{ {inner()} }} else {{ {inner()} }})",
            lambda: f"(v[{self.index(3)}] as {type_})",
            lambda: f"(grid[{self.index(2)}][{self.index(2)}].n as {type_})",
            lambda: f"({self.condition(depth - 1)} as {type_})",
            lambda: f"(match slot {{ Some(n) if {self.condition(0)} => n as {type_}, _ => {inner()} }})",
            lambda: f"({self.chain()} as {type_})",
        ]
        if self.effects:
            forms += [lambda: f"({{ {self.statement(depth - 1)} {inner()} }})"] * 3
            forms += [lambda: f"({{ let t = {inner('i64')}; exchange(&mut a, t) }} as {type_})"]
        return self.pick(forms)()

    def condition(self, depth):
        type_ = self.variable()[1]
        forms = [
            lambda: f"({self.number(type_, depth)} {self.pick(COMPARISONS)} {self.number(type_, depth)})",
            lambda: f"({self.leaf(type_)} % 2 == 0)",
            lambda: f"grid[{self.index(2)}][0].flag",
        ]
        if depth:
            forms += [
                lambda: f"({self.condition(depth - 1)} {self.pick(('&&', '||'))} {self.condition(depth - 1)})"
            ] * 2
            forms += [lambda: f"(!{self.condition(depth - 1)})"]
        return self.pick(forms)()

    def chain(self):
        item = self.name("item")
        with self.scope(effects=False, **{item: "i64"}):
            test, change = f"|&{item}| {self.condition(0)}", f"|{item}| {self.number('i64', 1)}"
        middle = self.pick((f".map({change})", f".filter({test})", f".take_while({test})", f".skip_while({test})"))
        end = self.pick((".count()", ".max().unwrap_or(0)", ".fold(0, i64::wrapping_sub)", ".any(|n| n > 1)"))
        return f"v.iter().copied(){self.pick(CHAINS)}{middle}{end}"

    def block(self, depth):
        with self.scope():
            return " ".join(self.statement(depth) for _ in range(self.pick((1, 2, 3))))

    def statement(self, depth):
        name, type_ = self.variable()
        size = min(depth + 1, 2) if depth else 0

        def number(of=type_):
            return self.number(of, self.pick((min(size, 1), min(size, depth))))

        forms = [
            lambda: f"{name} = {number()};",
            lambda: f"{name} {self.pick('+-^|')}= {number()};",
            lambda: f"v[{self.index(3)}] {self.pick(('=', '^=', '+='))} {number('i64')};",
            lambda: f"grid[{self.index(2)}][{self.index(2)}].n {self.pick(('=', '^='))} {number('i32')};",
            lambda: f"{{ let t = {number('i64')}; if v.len() < 9 {{ v.push(t); }} }}",
            lambda: f"slot = {self.pick(('None', f'Some({name} as u16)', 'slot.take().map(|n| n / 2)'))};",
            lambda: f"if let Some(n) = &mut slot {{ *n ^= {name} as u16; }}",
            lambda: f"{{ let cell = &mut grid[{self.index(2)}][0]; cell.flag = !cell.flag; cell.n ^= {name} as i32; }}",
            self.jump,
            self.jump,
        ]
        if depth:
            forms += [
                lambda: f"if {self.condition(1)} {{ {self.block(depth - 1)} }}",
                lambda: f"if {self.condition(1)} {{ {self.block(depth - 1)} }} else {{ {self.block(depth - 1)} }}",
                lambda: self.match(depth),
                *[lambda: self.loop(depth)] * 5,
            ]
        return self.pick(forms)()

    def jump(self):
        jumps = [f"{word} {label}" for label in self.labels for word in ("break", "continue")]
        jump = self.pick([*jumps, f"return state(b, a, {self.leaf('i128')}, 0, &v, slot, &grid)"])
        return f"if {self.condition(0)} && {self.condition(0)} {{ {jump}; }}"

    def match(self, depth):
        patterns = [self.pick(("(0, _)", "(1 | 2, None)", "(2.., Some(0..=3))", "(_, Some(_))")) for _ in range(2)]
        arms = [f"{patterns[0]} if {self.condition(1)}", patterns[1], "_"]
        bodies = " ".join(f"{arm} => {{ {self.block(depth - 1)} }}" for arm in arms)
        return f"match ({self.number('u8', 1)} % 4, slot) {{ {bodies} }}"

    def loop(self, depth):
        label, counter, type_ = self.name("'l"), self.name("k"), self.pick(list(INT_TYPES))
        bound = f"(({self.leaf('u8')} % 4) as {type_})"
        kind = self.pick(("for", "for", "items", "while", "loop"))
        if kind in ("for", "items"):
            source = (
                self.pick(SOURCES).format(n=bound) if kind == "for" else f"v.clone().into_iter(){self.pick(CHAINS)}"
            )
            with self.scope(label, **{counter: type_ if kind == "for" else "i64"}):
                return f"{label}: for mut {counter} in {source} {{ {self.block(depth - 1)} }}"
        with self.scope(effects=False):
            test = f"{counter} < 3 && {self.condition(1)}"
        with self.scope(label):
            body = f"{counter} += 1; {self.block(depth - 1)}"
        header = f"while {test} {{" if kind == "while" else f"loop {{ if !({test}) {{ break; }}"
        return f"{{ let mut {counter} = 0; {label}: {header} {body} }} }}"


@st.composite
def bodies(draw):
    writer = Writer(draw)
    lines = ["let (mut v, mut slot, mut grid) = start(a, b, v);"]
    for name in "xy":
        type_ = writer.pick(list(INT_TYPES))
        lines.append(f"let mut {name}: {type_} = {writer.leaf(type_)};")
        writer.variables[name] = type_
    lines += [writer.loop(2), writer.statement(1), "state(a, b, x as i128, y as i128, &v, slot, &grid)"]
    return "\n    ".join(lines)


def programs(count, seed_):
    """`count` different bodies. They are drawn first and run later, so that one crate can hold many."""
    found = {}

    @seed(seed_)
    @settings(max_examples=count * 10 + 50, database=None, suppress_health_check=list(HealthCheck), deadline=None)
    @given(bodies())
    def collect(body):
        found[body] = None

    collect()
    # Hypothesis follows each fresh example with a few small mutations of it, and tries the simplest first.
    chosen = list(found)[::-6][:count]
    assert len(chosen) == count
    return chosen


def crate(batch):
    header = "(mut a: i64, mut b: i64, v: Vec<i64>) -> Vec<i128>"
    return PRELUDE + "".join(f"pub fn case{number}{header} {{\n    {body}\n}}\n" for number, body in enumerate(batch))
