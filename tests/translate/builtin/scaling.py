"""Programs of `n` similar parts, in the shapes that make a careless translator copy what follows them."""

PARTS = {
    "ifs": "if a > {i} {{ b = b.wrapping_add(a); }}",
    "early returns": "if a > {i} {{ if b == {i} {{ return a; }} b -= 1; }}",
    "breaks": "if a > {i} {{ if b == {i} {{ break; }} if b < -{i} {{ continue; }} b -= 1; }}",
    "conditions": "if a > {i} && v[0] > {i} || v[1] < b {{ b -= 1; }} else if b == {i} {{ return a; }}",
    "matches": "match (v.get({i}), a) {{ (Some(1 | 2), 0) => return b, (Some(&x), _) if x > b => b = x, _ => b += 1 }}",
    "loops": "for &x in &v {{ if x == {i} {{ return b; }} b ^= x; }}",
}


def repeated(shape, n):
    parts = "\n".join(PARTS[shape].format(i=i) for i in range(n))
    return f"pub fn f(a: i64, mut b: i64, v: Vec<i64>) -> i64 {{\nfor _ in 0..2 {{\n{parts}\n}}\nb\n}}\n"
