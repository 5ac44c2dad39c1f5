//! What a solution is linked with: the wire form of `aegis.core.values`, a step budget, and the input loop.
//!
//! A solution is compiled to a shared library that exports `aegis_call`, and `runner.rs` loads it.

use std::io::{BufRead, Write as _};
use std::os::fd::FromRawFd;
use std::panic;

const MAX_WORDS: usize = 200_000;
const MAX_DEPTH: usize = 5_000;

// There is one thread: the sandbox allows no other.
static mut STEPS: u64 = 0;
static mut BUDGET: u64 = u64::MAX;
static mut WIDEST: u64 = 0;
static mut WALKED: u64 = 0;

/// About how many cells of a linked list Lean walks in the time that it takes for one step.
const CELLS_PER_STEP: u64 = 128;

struct Exceeded(&'static str);

fn exceeded(what: &'static str) -> ! {
    panic::resume_unwind(Box::new(Exceeded(what)))
}

/// Called on each loop iteration and each call.
pub fn step() {
    unsafe { (STEPS, WALKED) = (STEPS.saturating_add(1), WALKED.saturating_add(CELLS_PER_STEP + WIDEST)) };
    if unsafe { STEPS > BUDGET } {
        exceeded("steps")
    }
}

/// Called on each allocation.
pub fn charge(words: u64) {
    unsafe { (STEPS, WALKED, WIDEST) = (STEPS.saturating_add(words), WALKED.saturating_add(words), WIDEST.max(words)) }
}

pub struct Call<'a> {
    words: std::str::SplitAsciiWhitespace<'a>,
    output: String,
    written: usize,
    depth: usize,
    budget: u64,
    cost: (u64, u64),
}

impl Call<'_> {
    /// The arguments have been read.
    pub fn start(&mut self) {
        unsafe { (STEPS, WALKED, BUDGET) = (0, 0, self.budget) }
    }

    /// The entry function has returned.
    pub fn stop(&mut self) {
        step();
        unsafe { (self.cost, BUDGET) = ((STEPS, WALKED / CELLS_PER_STEP), u64::MAX) }
    }

    pub fn enter(&mut self, tag: usize) {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            exceeded("output")
        }
        tag.write(self)
    }

    pub fn leave(&mut self) {
        self.depth -= 1
    }
}

pub trait Read: Sized {
    fn read(call: &mut Call) -> Self;
}

pub trait Write {
    fn write(&self, call: &mut Call);
}

macro_rules! integers {
    ($($t:ty)*) => {$(
        impl Read for $t {
            fn read(call: &mut Call) -> Self {
                call.words.next().and_then(|word| word.parse().ok()).unwrap_or_else(|| exceeded("bad input"))
            }
        }
        impl Write for $t {
            fn write(&self, call: &mut Call) {
                use std::fmt::Write;
                call.written += 1;
                if call.written > MAX_WORDS {
                    exceeded("output")
                }
                let _ = write!(call.output, " {self}");
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

macro_rules! tuples {
    ($(($($t:ident $i:tt)*))*) => {$(
        impl<$($t: Read),*> Read for ($($t,)*) {
            fn read(_call: &mut Call) -> Self {
                ($($t::read(_call),)*)
            }
        }
        impl<$($t: Write),*> Write for ($($t,)*) {
            fn write(&self, _call: &mut Call) {
                $(self.$i.write(_call);)*
            }
        }
    )*};
}
tuples! {
    () (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
}

macro_rules! readers {
    ($([$($generics:tt)*] $t:ty = |$call:ident| $value:expr;)*) => {$(
        impl<$($generics)*> Read for $t {
            fn read($call: &mut Call) -> Self {
                $value
            }
        }
    )*};
}
readers! {
    [] bool = |call| u8::read(call) == 1;
    [] char = |call| char::from(u8::read(call));
    [T: Read] Box<T> = |call| Box::new(T::read(call));
    [T: Read] Box<[T]> = |call| Vec::read(call).into_boxed_slice();
    [T: Read] Option<T> = |call| if bool::read(call) { Some(T::read(call)) } else { None };
    [T: Read, const N: usize] [T; N] = |call| Vec::read(call).try_into().unwrap_or_else(|_| exceeded("bad input"));
    ['a, T: Read] &'a T = |call| Box::leak(Box::new(T::read(call)));
    ['a, T: Read] &'a [T] = |call| Vec::read(call).leak();
    [T: Read] Vec<T> = |call| {
        let mut items = Vec::new();
        let length = usize::read(call);
        while items.len() < length {
            items.push(T::read(call));
        }
        items
    };
}

macro_rules! writers {
    ($([$($generics:tt)*] $t:ty = |$value:ident, $call:ident| $body:expr;)*) => {$(
        impl<$($generics)*> Write for $t {
            fn write(&self, $call: &mut Call) {
                let $value = self;
                $body
            }
        }
    )*};
}
writers! {
    [] bool = |value, call| u8::from(*value).write(call);
    [] char = |value, call| u32::from(*value).write(call);
    [T: Write + ?Sized] Box<T> = |value, call| T::write(value, call);
    [T: Write + ?Sized] &T = |value, call| T::write(value, call);
    [T: Write] Vec<T> = |value, call| value.as_slice().write(call);
    [T: Write, const N: usize] [T; N] = |value, call| value.as_slice().write(call);
    [T: Write] Option<T> = |value, call| {
        value.is_some().write(call);
        if let Some(inner) = value {
            inner.write(call)
        }
    };
    [T: Write] [T] = |value, call| {
        value.len().write(call);
        let mut i = 0;
        while i < value.len() {
            value[i].write(call);
            i += 1;
        }
    };
}

/// Exports the function for the runner. Written here, it does not count as the solution's unsafe code.
#[macro_export]
macro_rules! export {
    ($function:ident) => {
        #[no_mangle]
        pub fn aegis_call(call: &mut $crate::Call) {
            $function(call)
        }
    };
}

extern "C" {
    fn dup(fd: i32) -> i32;
    fn dup2(from: i32, to: i32) -> i32;
    fn setitimer(which: i32, new: *const [i64; 4], old: *mut [i64; 4]) -> i32;
}

/// Answers each line of standard input with `ok STEPS WORK WORDS…`, `panic STEPS WORK MESSAGE` or `exceeded WHAT`.
pub fn serve(entry: fn(&mut Call), budget: u64) {
    // What the solution prints must not pass for an answer.
    let mut answers = unsafe { std::fs::File::from_raw_fd(dup(1)) };
    let null = std::fs::File::create("/dev/null").unwrap();
    unsafe { (dup2(std::os::fd::AsRawFd::as_raw_fd(&null), 1), dup2(1, 2)) };
    panic::set_hook(Box::new(|_| {}));
    for line in std::io::stdin().lock().lines() {
        let line = line.unwrap();
        let words = line.split_ascii_whitespace();
        let mut call = Call { words, output: String::new(), written: 0, depth: 0, budget, cost: (0, 0) };
        // A backstop for loops inside the standard library, which take no steps. SIGPROF ends the process.
        let microseconds = 300_000 + budget as i64 / 2;
        unsafe { setitimer(2, &[0, 0, microseconds / 1_000_000, microseconds % 1_000_000], std::ptr::null_mut()) };
        unsafe { WIDEST = 0 };
        let ended = panic::catch_unwind(panic::AssertUnwindSafe(|| entry(&mut call)));
        let (steps, work) = unsafe { (STEPS, WALKED / CELLS_PER_STEP) };
        unsafe { BUDGET = u64::MAX };
        let answer = match ended {
            Ok(()) => format!("ok {} {}{}\n", call.cost.0, call.cost.1, call.output),
            Err(payload) => match payload.downcast_ref::<Exceeded>() {
                Some(Exceeded(what)) => format!("exceeded {what}\n"),
                None => {
                    let owned = payload.downcast_ref::<String>().map(String::as_str);
                    let message = owned.or(payload.downcast_ref::<&str>().copied()).unwrap_or("");
                    // The models of Rust in Lean have no address space to run out of.
                    if message == "capacity overflow" || steps > budget {
                        "exceeded memory\n".to_string()
                    } else {
                        format!("panic {steps} {work} {}\n", message.escape_default().take(200).collect::<String>())
                    }
                }
            },
        };
        answers.write_all(answer.as_bytes()).unwrap();
    }
}
