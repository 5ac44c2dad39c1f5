// Control flow, patterns and the order of evaluation.
const LIMIT: i64 = 1_000_000_000 + 7;
const STEPS: [(i64, i64); 2] = [(0, 1), (-1, 0)];
const MASK: u32 = (1 << 4) - 1 | 64;
static SMALL: [u8; 3] = [1, 2, 3];

pub fn return_from_nested_loops(a: i64, b: i64, v: Vec<i64>) -> i64 {
    for i in 0..v.len() {
        let mut j = i + 1;
        while j < v.len() {
            if v[i] + v[j] == a {
                return (i * 100 + j) as i64;
            }
            j += 1;
        }
    }
    b
}

pub fn labelled_jumps(a: i64, b: i64, v: Vec<i64>) -> (i64, i64) {
    let (mut seen, mut rounds) = (0, 0);
    'outer: for &x in &v {
        'middle: for y in 0..4 {
            for z in (0..=y).rev() {
                seen += z;
                if x == a { continue 'outer; }
                if x + z == b { break 'outer; }
                if x == z { continue 'middle; }
                if x < 0 { break 'middle; }
                if seen == 17 { return (-1, rounds); }
            }
            rounds += 10;
        }
        rounds += 1;
    }
    (seen, rounds)
}

pub fn loop_and_block_values(a: i64, b: i64, v: Vec<i64>) -> i64 {
    let mut i = 0;
    let found = loop {
        if i >= v.len() { break -1; }
        if v[i] > a { break v[i] * 2; }
        i += 1;
    };
    let class = 'class: {
        if b < 0 { break 'class 1; }
        if b == found { break 'class 2; }
        i += 1;
        3
    };
    found * 100 + class * 10 + i as i64
}

pub fn guards_and_ranges(a: i64, b: i64, v: Vec<i64>) -> i64 {
    let first = match (a, b) {
        (0, 0) => 0,
        (0 | 1, y) if y > 2 => y,
        (x @ 2..=4, _) | (_, x @ -2..0) => x * 10,
        (i64::MIN..=-1, _) => 5,
        (6.., y) if v.contains(&y) => 6,
        _ => 7,
    };
    let second = match v.first() {
        Some(&x) if x > a => 1,
        Some(0 | 3) => 2,
        None => 3,
        Some(_) if b > 1 => 4,
        Some(x) => *x,
    };
    first + second * 1000 + matches!(v.last(), Some(1 | 2) | None) as i64
}

pub fn a_guard_runs_for_each_alternative(a: i64, b: i64, v: Vec<i64>) -> i64 {
    let mut runs = 0;
    match (a, b) {
        (0..=3, _) | (_, 0..=3) if { runs += 1; v.len() == runs as usize } => 10 * runs,
        _ => runs,
    }
}

pub fn slice_patterns(a: i64, b: i64, mut v: Vec<i64>) -> (i64, Vec<i64>) {
    let n = match v.as_slice() {
        [] => 0,
        [x] => *x,
        [1, rest @ ..] => rest.len() as i64,
        [first, .., last] if first == last => 50,
        [_, middle @ .., y, z] => middle.len() as i64 + y - z,
        [_, _] => -1,
    };
    if let [first, .., last] = &mut v[..] {
        std::mem::swap(first, last);
        *last += 1;
    }
    let [p, q] = [a, b];
    (n + p - q, v)
}

pub fn let_else_and_question(a: i64, b: i64, v: Vec<i64>) -> Option<i64> {
    let Some(&first) = v.first() else { return Some(-7) };
    let mut total = first.checked_mul(a)?;
    for i in 0..b.min(8) {
        total = total.checked_add(*v.get(i as usize)?)?;
    }
    Some(total)
}

fn halve(x: i64) -> Result<i64, u8> { if x % 2 == 0 { Ok(x / 2) } else { Err(x as u8) } }
fn quarter(x: i64) -> Result<i64, u8> { halve(halve(x)?) }

pub fn results(a: i64, b: i64, v: Vec<i64>) -> (i64, bool, Option<u8>) {
    let n = match quarter(a) { Ok(n) => n, Err(e) => e as i64 + 1000 };
    (n + halve(b).unwrap_or(9), quarter(b).is_ok(), u8::try_from(b).ok())
}

pub fn evaluation_order(a: i64, b: i64, mut v: Vec<i64>) -> (i64, i64, Vec<i64>) {
    let mut x = a % 5;
    let sum = x + { x += 1; x } * { x *= 2; x };
    x += { x = b % 3; 4 };
    let mut i = 0;
    v.push(v.len() as i64);
    v[{ i += 1; i - 1 }] = { i = v.len() - 1; x };
    let mut grid = [[0; 2]; 2];
    grid[{ x += 1; 0 }][{ x *= 3; 1 }] += { x -= 1; x };
    (x, i) = (i as i64 + x, 0);
    (sum + grid[0][1], x, v)
}

pub fn checks_come_before_exits(a: i64, b: i64, v: Vec<i64>) -> i64 {
    let mut rows = vec![v.clone(), v];
    let unused = &mut rows[b as usize % 3];
    rows[a as usize % 3].push(if b > 0 { return 1 } else { 2 });
    let _ = rows[0][b.unsigned_abs() as usize];
    0
}

pub fn short_circuits(a: i64, b: i64, v: Vec<i64>) -> (bool, i64) {
    let mut calls = 0;
    let r = (a > 0 && { calls += 1; b > 0 }) || { calls += 10; !v.is_empty() && v[0] > 2 };
    let mut i = 0;
    while i < v.len() && v[i] != a || i == 0 { i += 1; }
    (r ^ (a < b) | (a == 3) & !r, calls + i as i64 * 100 + ((a < b) == r) as i64 + (r > (a < 0)) as i64)
}

pub fn late_initialisation(a: i64, b: i64, v: Vec<i64>) -> i64 {
    let (x, mut y);
    if a > b { x = 1; y = a; } else { x = 2; y = b; }
    let z;
    loop {
        if y <= 0 || y > 50 { z = y; break; }
        y -= 2;
    }
    x + z
}

pub fn constants(a: i64, b: i64, v: Vec<i64>) -> i64 {
    let mut total = a % LIMIT + (b as u32 & MASK) as i64 + SMALL[v.len() % 3] as i64 + u16::BITS as i64;
    for (dx, dy) in STEPS { total += dx * 2 + dy; }
    total + match a { LIMIT => 1, _ => 0 } + i32::MIN as i64 + std::u8::MAX as i64 + usize::BITS as i64
}

pub fn panics(a: i64, b: i64, v: Vec<i64>) -> i64 {
    assert!(a != 1, "a is {a}");
    assert_ne!(a, 2);
    assert_eq!(b.signum(), 1, "{:?}", v);
    debug_assert!(false);
    match a { 3 => unreachable!(), 4 => todo!(), 5 => panic!("five"), _ => *v.first().expect("empty") }
}

pub fn characters(a: i64, b: i64, v: Vec<i64>) -> Vec<u32> {
    let c = (a as u8).wrapping_mul(16).wrapping_add(b as u8) as char;
    let class = match c { 'a'..='z' | 'A'..='Z' => 1, '\n' | '\'' => 2, _ => 3 };
    let mut out = vec![class, c.to_digit(10).unwrap_or(99), c.to_ascii_uppercase() as u32, 'é' as u32];
    out.push(char::from_digit(b as u32, 10).map_or(0, u32::from));
    out.extend(('a'..='c').map(|letter| (letter < c) as u32));
    out.extend("a\"b".bytes().chain(b"x\xff".iter().copied()).map(|byte| byte as u32));
    out
}

fn is_even(n: u8) -> bool { n == 0 || is_odd(n - 1) }
fn is_odd(n: u8) -> bool { n != 0 && is_even(n - 1) }

fn subsets(v: &[i64], start: usize, path: &mut Vec<i64>, count: &mut i64) -> bool {
    *count += path.iter().sum::<i64>();
    for i in start..v.len().min(5) {
        path.push(v[i]);
        if path.len() > 3 || subsets(v, i + 1, path, count) && v[i] == 0 { return true; }
        path.pop();
    }
    false
}

pub fn recursion(a: i64, b: i64, v: Vec<i64>) -> (bool, bool, i64) {
    let mut count = 0;
    (is_even(a as u8 % 16), subsets(&v, 0, &mut Vec::new(), &mut count), count)
}

fn first_where(mut low: i64, mut high: i64, holds: impl Fn(i64) -> bool) -> i64 {
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

fn larger<T: PartialOrd + Copy, const N: usize>(items: [T; N]) -> T {
    if items[0] > items[N - 1] { items[0] } else { items[N - 1] }
}

fn evens(v: &[i64]) -> impl Iterator<Item = i64> + '_ { v.iter().copied().filter(|x| x % 2 == 0) }

pub fn closures_and_generics(a: i64, b: i64, v: Vec<i64>) -> Vec<i64> {
    let mut total = 0;
    let mut add = |x: i64| { if x < 0 { return 0; } total += x; total };
    let twice = add(a) + add(b);
    let mut offset = 1;
    let shifted = move |x: i64| x + offset;
    offset = 100;
    let root = first_where(0, 100, |x| x * x >= a);
    vec![twice, total, shifted(offset), root, larger([a, 0, b]), larger([(a, 1u8), (b, 2)]).0, evens(&v).sum()]
}
