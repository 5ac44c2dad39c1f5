// Iterator chains, including which closures run.

pub fn totals(a: i64, b: i64, v: Vec<i64>) -> (i64, i64, usize, i64) {
    (v.iter().filter(|&&x| x > a).map(|x| x * b).sum(), v.iter().take(3).product(), v.iter().filter(|x| **x == b).count(),
     v.iter().rev().fold(0, |acc, x| (acc * 3 + x) % 101))
}

pub fn extremes(a: i64, b: i64, v: Vec<i64>) -> Vec<Option<i64>> {
    vec![v.iter().max().copied(), v.iter().cloned().min(), v.iter().max_by_key(|&&x| x / 3).copied(),
         v.iter().min_by_key(|&&x| (x / 3, x > a)).copied(), v.iter().copied().max_by(|x, y| (x / 2).cmp(&(y / 2))),
         v.iter().copied().min_by(|x, y| (x / 2).cmp(&(y / 2))), v.iter().copied().reduce(|x, y| x - y),
         v.iter().map(|&x| (x % 2, x)).max().map(|pair| pair.1), Some(v.iter().copied().fold(b, i64::max))]
}

pub fn searches(a: i64, b: i64, v: Vec<i64>) -> (Vec<bool>, Vec<Option<usize>>, Vec<Option<i64>>) {
    (vec![v.iter().any(|&x| x == a), v.windows(2).all(|w| w[0] <= w[1] + 4), v.iter().eq(v.iter().rev())],
     vec![v.iter().position(|&x| x > a), v.iter().rposition(|&x| x > a), v.iter().rev().position(|&x| x == b),
          Some(v.iter().skip(2).len())],
     vec![v.iter().find(|x| **x > b).copied(), v.iter().rfind(|x| **x > b).copied(), v.iter().nth(a as usize).copied(),
          v.iter().find_map(|x| 12i64.checked_div(*x)), v.iter().map(|x| x / 2).last(), (1..).find(|n| n * n > a % 50)])
}

pub fn ranges(a: i64, b: i64, v: Vec<i64>) -> Vec<Vec<i64>> {
    let (low, high, step) = (a % 9, b % 9 + 6, v.len());
    vec![(low..high).step_by(step).collect(), (low..=high).rev().step_by(2).collect(), (low..=high).step_by(3).collect(),
         (1..step + 3).step_by(step).rev().map(|i| i as i64).collect(), (253..=255u8).map(i64::from).collect(),
         (low..).step_by(2).take(3).collect(), (low..high).rev().skip(1).take(step).collect()]
}

pub fn positions(a: i64, b: i64, v: Vec<i64>) -> Vec<Vec<(usize, i64)>> {
    let (skip, take) = (a as usize, b as usize);
    vec![v.iter().copied().enumerate().skip(skip).rev().collect(), v.iter().copied().skip(1).take(take).enumerate().collect(),
         v.iter().copied().rev().enumerate().step_by(2).collect(), v.iter().copied().filter(|&x| x > 1).enumerate().skip(1).collect(),
         (2..6).zip(v.iter().skip(1).copied()).rev().collect(), (0..4).rev().zip(v.iter().copied().filter(|&x| x != 2)).collect()]
}

pub fn prefixes(a: i64, b: i64, v: Vec<i64>) -> Vec<Vec<i64>> {
    vec![v.iter().copied().take_while(|&x| x != a).collect(), v.iter().copied().skip_while(|&x| x < b).collect(),
         v.iter().map_while(|&x| 6i64.checked_rem(x)).collect(), v.iter().filter_map(|&x| 6i64.checked_div(x)).rev().collect(),
         v.iter().scan(0, |sum, &x| { *sum += x; (*sum < 12).then_some(*sum) }).collect(),
         std::iter::once(a).chain(v.iter().copied()).chain(std::iter::repeat(b).take(2)).collect()]
}

pub fn nesting(a: i64, b: i64, v: Vec<i64>) -> (Vec<i64>, i64, (Vec<i64>, Vec<bool>), (Vec<i64>, Vec<i64>)) {
    let rows = vec![v.clone(), vec![], vec![a, b]];
    let mut total = 0;
    for x in rows.iter().flatten().take_while(|&&x| x != 6) {
        if *x == 5 { break; }
        if *x < 0 { continue; }
        total += x;
    }
    ((0..3).flat_map(|i| (0..i).map(move |j| i * a + j)).collect(), total, v.iter().map(|&x| (x, x > a)).unzip(),
     v.iter().partition(|&&x| x > b))
}

pub fn closures_run_as_in_rust(a: i64, b: i64, v: Vec<i64>) -> Vec<i64> {
    let mut log = Vec::new();
    let first = v.iter().map(|&x| { log.push(x); x }).take(2).count();
    let found = v.iter().rev().map(|&x| { log.push(-x); x }).any(|x| x == a);
    let pairs = (0..2).zip(v.iter().map(|&x| { log.push(x / 2); x })).count();
    let last = v.iter().map(|&x| { log.push(7); 12 / x }).last();
    log.extend([first as i64, found as i64, pairs as i64, last.unwrap_or(0)]);
    log
}

pub fn stepping(a: i64, b: i64, mut v: Vec<i64>) -> (Vec<i64>, Vec<i64>) {
    let mut items = v.iter().filter(|&&x| x != a);
    let mut out = vec![*items.next().unwrap_or(&-1)];
    out.extend(items.by_ref().take(2));
    for x in &mut items { if *x == b { break; } }
    while let Some(x) = items.next() { out.push(x + items.next().map_or(0, |y| y * 10)); }
    if let Some(x) = v.iter_mut().find(|x| **x > b) { *x = 0; }
    for (x, y) in v.iter_mut().zip(&out) { *x -= y; }
    (out, v)
}

pub fn tokens(a: i64, b: i64, v: Vec<i64>) -> Vec<i64> {
    let text: Vec<u8> = v.iter().map(|&x| b"+- 7a"[x.rem_euclid(5) as usize]).collect();
    let kinds = text.split(|&byte| byte == b' ').map(|token| match token {
        b"+" | b"-" => 1,
        b"" => 2,
        [b'0'..=b'9', ..] => 3,
        _ => (token == b"a") as i64 + 4,
    });
    kinds.flat_map(|kind| 0..kind).take(a as usize).collect()
}
