// Slices, vectors and the other collections.
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, VecDeque};

pub fn vector_edits(a: i64, b: i64, mut v: Vec<i64>) -> (Vec<i64>, Vec<i64>) {
    v.extend_from_slice(&[a, b, 1]);
    v.insert(a.unsigned_abs() as usize % 5, 9);
    let mut taken = vec![v.remove(1), v.swap_remove(b as usize)];
    taken.extend(v.pop());
    taken.append(&mut v.split_off(v.len() / 2));
    v.resize(4, -1);
    taken.extend(v.drain(1..3));
    taken.truncate(8);
    (v, taken)
}

pub fn vector_filters(a: i64, b: i64, mut v: Vec<i64>) -> (Vec<i64>, Vec<i64>, i64) {
    let (mut kept, mut dropped) = (v.clone(), 0);
    kept.retain(|&x| { dropped += (x <= a) as i64; x > a });
    v.dedup();
    if b == 0 { v.clear(); }
    (v, kept, dropped)
}

pub fn capacity(a: i64, b: i64, v: Vec<i64>) -> usize {
    Vec::<u8>::with_capacity((a % 9) as usize).len() + vec![0u8; (b % 9) as usize].len()
}

pub fn subslices(a: i64, b: i64, mut v: Vec<i64>) -> Vec<Vec<i64>> {
    let (i, j) = (a as usize, b as usize);
    let missing = v.get(j..i).map_or(vec![], |part| part.to_vec());
    v[i..].reverse();
    v[..=j].fill(7);
    let (left, right) = v.split_at(i);
    vec![left.to_vec(), right.to_owned(), v[..j].into(), Vec::from(&v[..]), missing]
}

pub fn slice_edits(a: i64, b: i64, mut v: Vec<i64>) -> (Vec<i64>, [i64; 3]) {
    v.rotate_left(a as usize);
    v.rotate_right(1);
    v.swap(0, b as usize);
    let mut three = [0; 3];
    three[1..].copy_from_slice(&v[..2]);
    three.sort();
    for chunk in v.chunks_mut(3) { chunk.reverse(); }
    (v, three)
}

pub fn slice_questions(a: i64, b: i64, v: Vec<i64>) -> Vec<bool> {
    let pairs: Vec<(i64, bool)> = v.iter().map(|&x| (x, x > 1)).collect();
    vec![v.contains(&a), pairs.contains(&(a, true)), v.starts_with(&[a]), v.ends_with(&[b]), v.is_sorted(), v == [a, b],
         v < vec![a, b], v[..] >= [b][..], pairs > vec![(a, false)], v.is_empty(), v.cmp(&vec![a]).is_lt(),
         (a..b).contains(&2), (..=a).contains(&b), v.split_first().is_some_and(|(x, rest)| rest.contains(x)),
         v.split_last().is_some_and(|(x, rest)| rest.first() == Some(x))]
}

pub fn pieces(a: i64, b: i64, v: Vec<i64>) -> Vec<Vec<i64>> {
    let mut out: Vec<Vec<i64>> = v.windows(a as usize).map(|w| w.to_vec()).collect();
    out.extend(v.chunks(b as usize).rev().map(<[i64]>::to_vec));
    out.extend(v.chunks_exact(2).map(|c| c.repeat(2)));
    let runs: Vec<&[i64]> = v.split(|&x| x == a).collect();
    out.push(runs.concat());
    out.push(runs.join(&-9));
    out
}

pub fn sorts(a: i64, b: i64, v: Vec<i64>) -> (Vec<Vec<i64>>, Vec<(i64, usize)>, Vec<usize>) {
    let mut copies = vec![v.clone(); 5];
    copies[0].sort_unstable();
    copies[1].sort_by(|x, y| (y / 2).cmp(&(x / 2)));
    copies[2].sort_by_key(|&x| (x % a, Reverse(x > b)));
    copies[3].sort_unstable_by_key(|x| x.abs());
    copies[4].sort_unstable_by(|x, y| y.partial_cmp(x).unwrap());
    copies.sort();
    let mut pairs: Vec<(i64, usize)> = v.iter().copied().zip(0..).collect();
    pairs.sort_unstable();
    let mut order: Vec<usize> = (0..v.len()).collect();
    order.sort_by(|&i, &j| v[j].cmp(&v[i]).then(i.cmp(&j)));
    (copies, pairs, order)
}

pub fn searches(a: i64, b: i64, mut v: Vec<i64>) -> Vec<usize> {
    if b > 0 { v.sort(); }
    let found = match v.binary_search(&a) { Ok(i) => i, Err(i) => 100 + i };
    vec![found, v.partition_point(|&x| x < a), v.binary_search_by(|x| x.cmp(&b)).unwrap_or_else(|i| i),
         v.binary_search_by_key(&a, |x| x / 2).is_err() as usize]
}

pub fn grids(a: i64, b: i64, v: Vec<i64>) -> Vec<Vec<i64>> {
    let mut grid = vec![v; 3];
    for (i, row) in grid.iter_mut().enumerate() {
        for cell in row.iter_mut().skip(i) { *cell += i as i64; }
        row.push(a);
    }
    let row = &mut grid[b as usize % 4];
    row[0] = row.len() as i64;
    grid.swap(0, 2);
    grid[1] = std::mem::take(&mut grid[0]);
    grid
}

pub fn deques(a: i64, b: i64, v: Vec<i64>) -> (Vec<i64>, Vec<Option<i64>>) {
    let mut queue = VecDeque::from(v);
    let mut seen = vec![queue.pop_front(), queue.front().copied(), queue.back().copied()];
    queue.push_front(a);
    queue.push_back(b);
    queue[1] += 1;
    if let Some(x) = queue.back_mut() { *x /= 2; }
    queue.swap(0, 1);
    seen.extend([queue.remove(a as usize), queue.pop_back(), queue.get(2).copied()]);
    (queue.into_iter().rev().collect(), seen)
}

pub fn heaps(a: i64, b: i64, v: Vec<i64>) -> (Vec<i64>, Vec<(i64, usize)>) {
    let mut largest = BinaryHeap::from(v.clone());
    largest.push(a);
    largest.pop();
    let mut smallest: BinaryHeap<_> = v.iter().enumerate().map(|(i, &x)| Reverse((x, i))).collect();
    let mut out = Vec::new();
    while let Some(&Reverse(top)) = smallest.peek() {
        if top.0 > b { break; }
        out.push(smallest.pop().unwrap().0);
    }
    (largest.into_sorted_vec(), out)
}

pub fn sets(a: i64, b: i64, v: Vec<i64>) -> (Vec<i64>, Vec<bool>, Vec<Option<i64>>) {
    let mut set: BTreeSet<i64> = v.into_iter().collect();
    let changed = vec![set.insert(a), set.remove(&b), set.contains(&3), set.len() > 3];
    let near = vec![set.range(b..).next().copied(), set.range(..=3).next_back().copied(), set.pop_first(), set.last().copied()];
    (set.iter().copied().collect(), changed, near)
}

pub fn maps(a: i64, b: i64, v: Vec<i64>) -> (Vec<(i64, i64)>, Vec<Option<i64>>, Vec<Vec<usize>>) {
    let mut counts: BTreeMap<i64, i64> = [(1, 7), (1, 8)].into_iter().collect();
    let mut groups: BTreeMap<(bool, i64), Vec<usize>> = BTreeMap::new();
    for (i, &x) in v.iter().enumerate() {
        *counts.entry(x).or_insert(0) += 1;
        counts.entry(x / 2).and_modify(|n| *n *= 2).or_insert_with(|| 5);
        groups.entry((x > a, x % 2)).or_default().push(i);
    }
    let mut seen = vec![counts.insert(a, b), counts.remove(&b), counts.get(&3).copied(), Some(counts[&1])];
    if let Some(n) = counts.get_mut(&2) { *n = -1; }
    for (key, n) in &mut counts { *n += key % 3; }
    counts.values_mut().for_each(|n| *n -= 1);
    seen.extend([counts.range(..b).next_back().map(|(&key, _)| key), counts.keys().copied().max(),
                 counts.first_key_value().map(|(_, &n)| n), counts.contains_key(&0).then_some(counts.len() as i64)]);
    seen.push(counts.pop_last().map(|pair| pair.1));
    (counts.into_iter().collect(), seen, groups.into_values().collect())
}

pub fn tables(a: i64, b: i64, mut v: Vec<i64>) -> (Vec<i64>, [i64; 3], Vec<i64>) {
    let mut next = 0;
    v.reserve(2);
    v.resize_with(6, || { next += 1; next });
    v.copy_within(1..3, a as usize);
    let squares: [i64; 3] = std::array::from_fn(|i| v[i] * v[i]);
    let halves = std::iter::successors(Some(b % 99), |&n| (n != 0).then(|| n / 2)).collect();
    (v, squares.map(|n| n - b), halves)
}
