// Structs, enums, traits and mutable references.
use std::cmp::{Ordering, Reverse};
use std::mem;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Point { x: i64, y: i64 }

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Shape { Dot, Line(Point, Point), Path { points: Vec<Point>, closed: bool } }

#[derive(Clone, Copy, PartialEq)]
enum Turn { Left = 3, Right, Back = -1 }

struct Pair(i64, (bool, u8));

impl std::ops::Add for Point {
    type Output = Point;
    fn add(self, other: Point) -> Point { Point { y: self.y + other.y, x: self.x + other.x } }
}

trait Size {
    fn size(&self) -> i64;
    fn doubled(&self) -> i64 { 2 * self.size() }
}
impl Size for Point { fn size(&self) -> i64 { self.x.abs() + self.y.abs() } }
impl Size for Shape {
    fn size(&self) -> i64 {
        match self {
            Shape::Dot => 0,
            Self::Line(from, to) => from.size() + to.size(),
            Shape::Path { points, .. } => points.len() as i64,
        }
    }
    fn doubled(&self) -> i64 { -self.size() }
}

fn shape(n: i64, v: &[i64]) -> Shape {
    match n.rem_euclid(3) {
        0 => Shape::Dot,
        1 => Shape::Line(Point { x: n, ..Default::default() }, Point { x: 1, y: v.len() as i64 }),
        _ => Shape::Path { closed: n > 2, points: v.iter().map(|&x| Point { x, y: n / 4 }).collect() },
    }
}

pub fn derived_traits(a: i64, b: i64, v: Vec<i64>) -> Vec<i64> {
    let (s, t) = (shape(a, &v), shape(b, &v));
    let p = Point { x: a, y: b } + Point::default();
    let turn = if a > b { Turn::Left } else if a == b { Turn::Right } else { Turn::Back };
    let order = (Some(a), Reverse(b)).cmp(&(v.first().copied(), Reverse(2))).then_with(|| s.cmp(&t)).reverse();
    vec![(s == t.clone()) as i64, (s < t) as i64, s.doubled(), p.doubled(), p.max(Point { x: b, y: a }).x, turn as i64,
         (turn != Turn::Left) as i64, order as i64, (Some(p) == Some(Point { x: 1, y: b })) as i64]
}

pub fn mutation_through_patterns(a: i64, b: i64, v: Vec<i64>) -> i64 {
    let mut s = shape(a, &v);
    match &mut s {
        Shape::Line(from, to) => { from.x += b; mem::swap(from, to); to.y = 7; }
        Shape::Path { points, closed } if !*closed => for p in points.iter_mut() { p.x = 1; *closed = true; },
        other => *other = shape(b, &v),
    }
    let mut pair = Pair(a, (true, 2));
    let Pair(ref mut n, (_, ref mut small)) = pair;
    *n += 1;
    *small *= 3;
    s.size() + pair.0 + pair.1 .1 as i64
}

struct Sets { parent: Vec<usize>, size: Vec<u32>, merges: u8 }

impl Sets {
    const ONE: u32 = 1;
    fn new(n: usize) -> Self { Self { parent: (0..n).collect(), size: vec![Self::ONE; n], merges: 0 } }
    fn find(&mut self, x: usize) -> usize {
        if self.parent[x] != x { self.parent[x] = self.find(self.parent[x]); }
        self.parent[x]
    }
    fn size(&mut self, x: usize) -> &mut u32 { let root = self.find(x); &mut self.size[root] }
    fn union(&mut self, x: usize, y: usize) {
        let (x, y) = (self.find(x), self.find(y));
        if x == y { return; }
        *self.size(y) += self.size[x];
        self.parent[x] = y;
        self.merges += 1;
    }
}

pub fn methods(a: i64, b: i64, v: Vec<i64>) -> (Vec<usize>, u32, u8) {
    let mut sets = Sets::new(7);
    for pair in v.windows(2) { sets.union(pair[0].rem_euclid(7) as usize, pair[1].rem_euclid(7) as usize); }
    (sets.parent.clone(), *sets.size(a as usize), sets.merges)
}

fn shift(from: &mut i64, to: &mut i64) -> bool { *to += mem::take(from); *to > 0 }

pub fn disjoint_borrows(a: i64, b: i64, mut v: Vec<i64>) -> (Vec<i64>, i64, i64) {
    let mut p = Point { x: a, y: b };
    shift(&mut p.x, &mut p.y);
    let (left, right) = v.split_at_mut(1);
    for x in right { shift(x, &mut left[0]); *x -= 1; }
    let chosen = if a > b { &mut p.x } else { &mut p.y };
    *chosen = mem::replace(&mut v[0], 4);
    if let Some(last) = v.last_mut() { *last *= 2; }
    if let Some(x) = v.get_mut(b as usize) { *x += 100; }
    (v, p.x, p.y)
}

struct Stack<T> { items: Vec<T> }
impl<T: Copy> Stack<T> {
    fn push(&mut self, item: T) { self.items.push(item) }
    fn top(&self) -> Option<T> { self.items.last().copied() }
}

struct View<'a> { items: &'a [i64], at: usize }

pub fn generic_types(a: i64, b: i64, v: Vec<i64>) -> (Option<i64>, Option<(bool, u8)>, i64) {
    struct Local { n: i64 }
    let (mut numbers, mut pairs) = (Stack { items: v.clone() }, Stack { items: vec![] });
    if a > 0 { numbers.push(a); pairs.push((a < b, b as u8)); }
    let view = View { items: &v, at: 0 };
    (numbers.top(), pairs.top(), Local { n: view.items[view.at] }.n)
}

#[derive(Clone, PartialEq)]
struct Node { val: i64, next: Option<Box<Node>> }
type List = Option<Box<Node>>;

fn list(v: &[i64]) -> List {
    let mut head = None;
    let mut tail = &mut head;
    for &val in v {
        *tail = Some(Box::new(Node { val, next: None }));
        tail = &mut tail.as_mut().unwrap().next;
    }
    head
}

fn values(list: &List) -> Vec<i64> {
    let mut out = vec![];
    let mut cursor = list.as_deref();
    while let Some(node) = cursor { out.push(node.val); cursor = node.next.as_deref(); }
    out
}

pub fn list_reversal(a: i64, b: i64, v: Vec<i64>) -> (Vec<i64>, bool) {
    let (mut rest, mut done) = (list(&v), None);
    while let Some(mut node) = rest { rest = mem::replace(&mut node.next, done); done = Some(node); }
    (values(&done), done == list(&v))
}

pub fn list_cursors(a: i64, b: i64, v: Vec<i64>) -> Vec<i64> {
    let mut dummy = Box::new(Node { val: 0, next: list(&v) });
    let mut previous = &mut dummy;
    while let Some(mut node) = previous.next.take() {
        if node.val == a {
            previous.next = node.next.take();
        } else {
            previous.next = Some(node);
            previous = previous.next.as_mut().unwrap();
        }
    }
    let mut head = dummy.next;
    let mut cursor = head.as_mut();
    while let Some(node) = cursor { node.val -= b; cursor = node.next.as_mut(); }
    let mut link = &mut head;
    while let Some(node) = link { let val = &mut node.val; link = &mut node.next; *val /= 2; }
    link.get_or_insert_with(|| Box::new(Node { val: 8, next: None })).val += 1;
    values(&head)
}

enum Tree { Leaf, Branch(Box<Tree>, i64, Box<Tree>) }

impl Tree {
    fn insert(&mut self, x: i64) {
        let mut at = self;
        while let Tree::Branch(left, value, right) = at {
            at = match x.cmp(value) { Ordering::Less => left, Ordering::Greater => right, Ordering::Equal => return };
        }
        *at = Tree::Branch(Box::new(Tree::Leaf), x, Box::new(Tree::Leaf));
    }
    fn mirror(&mut self, out: &mut Vec<i64>) {
        if let Tree::Branch(left, value, right) = self {
            mem::swap(left, right);
            out.push(*value);
            left.mirror(out);
            right.mirror(out);
        }
    }
}

pub fn trees(a: i64, b: i64, v: Vec<i64>) -> Vec<i64> {
    let (mut tree, mut out) = (Tree::Leaf, Vec::new());
    v.iter().for_each(|&x| tree.insert(x));
    tree.mirror(&mut out);
    tree.mirror(&mut out);
    out
}

pub fn options(a: i64, b: i64, v: Vec<i64>) -> Vec<Option<i64>> {
    let (x, y) = ((a > 0).then_some(a), (b > 2).then(|| v[0]));
    let (mut slot, mut other) = (x, y);
    let taken = slot.take();
    *slot.get_or_insert(3) += other.replace(1).unwrap_or_default();
    if let Some(n) = other.as_mut() { *n += 5; }
    *other.insert(2) += 1;
    vec![x.map(|n| n + 1), x.and_then(|n| n.checked_sub(b)), x.filter(|n| n % 2 == 0), x.or(y), x.and(y), x.max(y),
         x.or_else(|| Some(b)), x.zip(y).map(|(p, q)| p - q), Some(x).flatten(), taken, slot, other,
         Some(x.map_or(0, |n| -n) + y.unwrap_or_else(|| 2) + x.map_or_else(|| 1, i64::signum)),
         Some(x.is_some_and(|n| n > 2) as i64 + 2 * y.is_none_or(|n| n > 2) as i64), x.ok_or(1u8).ok(),
         x.iter().chain(y.iter()).copied().last()]
}

#[derive(PartialEq, Eq)]
struct ByTens(i64);
impl Ord for ByTens { fn cmp(&self, other: &Self) -> Ordering { (other.0 / 3).cmp(&(self.0 / 3)) } }
impl PartialOrd for ByTens { fn partial_cmp(&self, other: &Self) -> Option<Ordering> { Some(self.cmp(other)) } }

pub fn written_order(a: i64, b: i64, v: Vec<i64>) -> Vec<i64> {
    let mut items: Vec<ByTens> = v.into_iter().map(ByTens).collect();
    let ends = [items.iter().max().unwrap().0, items.iter().min().unwrap().0];
    items.sort_unstable();
    let pair = [ByTens(a).max(ByTens(b)).0, ByTens(a).min(ByTens(b)).0];
    items.iter().map(|item| item.0).chain(ends).chain(pair).collect()
}

pub fn list_merge(a: i64, b: i64, v: Vec<i64>) -> (Vec<i64>, i64, i64) {
    let (mut left, mut right, mut merged) = (list(&v), list(&[a, b]), None);
    let mut tail = &mut merged;
    while let (Some(l), Some(r)) = (&left, &right) {
        let smaller = if l.val <= r.val { &mut left } else { &mut right };
        let mut node = smaller.take().unwrap();
        *smaller = node.next.take();
        tail = &mut tail.insert(node).next;
    }
    *tail = left.or(right);
    let mut cursor = merged.as_deref_mut();
    while let Some(node) = cursor.take() { node.val += 1; cursor = node.next.as_deref_mut(); }
    let (mut x, mut y) = (a, b);
    let (high, low) = if a > b { (&mut x, &mut y) } else { (&mut y, &mut x) };
    shift(low, high);
    (values(&merged), x, y)
}
