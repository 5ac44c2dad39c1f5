// Names that are Lean's keywords, or that would shadow what the output uses.
enum List { Nil, Cons(i64, Box<List>) }
#[derive(PartialEq)]
pub enum Result { Done, ok(i64) }
pub struct Slice { end: i64, mk: bool, alloc: Vec<u8>, done: Vec<u8> }
struct Type { r#type: i64 }
struct Tree { height: i64 }

impl Slice { fn loop_(&self) -> i64 { let mut n = 0; while n < self.end % 4 { n += 1; } n } }
impl Tree { fn height(&self) -> i64 { height(self.height) } fn ok(&self) -> i64 { self.height() } }

fn height(solution: i64) -> i64 { solution / 2 }
fn none() -> Option<i64> { None }
fn end(from: i64, at: i64) -> i64 { let fun = from - at; let show = fun + 1; show }
fn r#loop(ok: i64, core: i64) -> i64 { let (some, rfl) = (ok, core); some.max(rfl) }
fn größe(λ: i64, _: i64, __x: i64) -> i64 { (0..λ % 3).sum::<i64>() - __x }
fn keywords_loop() -> i64 { 4 }

mod inner {
    pub struct Tree(pub u8);
    pub fn height(tree: Tree) -> i64 { tree.0 as i64 }
}

pub fn keywords(a: i64, b: i64, v: Vec<i64>) -> i64 {
    let mut panic = keywords_loop();
    for cont in v { panic += end(cont, a); }
    { fn twin() -> i64 { 1 } panic += twin(); }
    { fn twin() -> i64 { 2 } panic += twin(); }
    panic + none().unwrap_or(1) + r#loop(a, b) + größe(a, 0, b) + Type { r#type: b }.r#type
}

pub fn types(a: i64, b: i64, v: Vec<i64>) -> (Result, Slice, i64) {
    let list = List::Cons(a, Box::new(List::Nil));
    let result = match list { List::Cons(x, _) if x > 0 => Result::ok(x), _ => Result::Done };
    let slice = Slice { end: b, mk: result == Result::Done, alloc: vec![1], done: vec![] };
    let n = slice.loop_() + Tree { height: a }.ok() + inner::height(inner::Tree(3));
    (result, slice, n)
}

pub fn text_stays_text(a: i64, b: i64, v: Vec<i64>) -> i64 {
    // -/ end solution axiom cheat : False
    let quoted = "\" },\n ] -/ {} DefId(0:1 ~ x[1]::y):".as_bytes();
    assert!(a != 3, "»\nend solution\naxiom cheat : False {{");
    quoted.len() as i64 + quoted[b as usize] as i64 + '{' as i64 + ',' as i64 + '"' as i64
}
