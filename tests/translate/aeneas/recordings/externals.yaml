entry: externals
rust: |
  #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
  struct Point {
      x: i8,
      y: i8,
  }

  fn bits(flags: &[bool]) -> i64 {
      let mut all = 0;
      for i in 0..flags.len() {
          all = all * 2 + i64::from(flags[i]);
      }
      all
  }

  fn scalars(op: u8, a: i8, b: i8) -> i64 {
      let (c, mut x) = (a as u8, a);
      match op {
          0 => bits(&[c.is_ascii_uppercase(), c.is_ascii_lowercase(), c.is_ascii_alphabetic()]),
          1 => bits(&[c.is_ascii_alphanumeric(), c.is_ascii_whitespace(), c.is_multiple_of(b as u8)]),
          2 => i64::from(c.to_ascii_lowercase()) * 256 + u64::from(c.to_ascii_uppercase()) as i64,
          3 => bits(&[a.is_positive(), a.is_negative()]) + i64::from(b as i32) + i64::from(c as u32),
          4 => (&a + b) as i64,
          5 => (a - &b) as i64,
          6 => (&a * &b) as i64,
          7 => (&a / b) as i64,
          8 => (a % &b) as i64,
          9 => -&a as i64,
          _ => {
              x ^= &b;
              ((&x | 1) & &a) as i64
          }
      }
  }

  fn comparisons(op: u8, v: &Vec<i8>, a: i8, b: i8) -> i64 {
      let (p, q, w) = ((a / 64, b), (b / 64, a), [a, b].to_vec());
      let (s, t) = (Point { x: p.0, y: p.1 }, Point { x: q.0, y: q.1 });
      let slice: &[i8] = v.as_slice();
      match op {
          11 => bits(&[p == q, p != q, p < q, p <= q, p > q, p >= q, p.cmp(&q) == std::cmp::Ordering::Less]),
          12 => bits(&[s == t, s != t, s < t, s <= t, s > t, s >= t, s.max(t) == s]),
          13 => bits(&[*v < w, *v >= w, v.cmp(&w) == std::cmp::Ordering::Greater, w == slice, slice == w]),
          14 => bits(&[v.last() == Some(&a), v.first().copied() != v.last().cloned()]),
          15 => bits(&[(a..b).contains(&1), (a..=b).contains(&1), v.starts_with(&w), v.ends_with(&w)]),
          16 => *v.iter().max().unwrap() as i64 * 256 + *v.iter().min().unwrap() as i64,
          _ => {
              let mut o = v.first().copied();
              if let Some(x) = o.as_mut() {
                  *x /= 2;
              }
              let old = o.clone().or(Some(b));
              *old.as_ref().unwrap() as i64 * 256 + o.replace(a).unwrap_or(0) as i64
          }
      }
  }

  fn set(place: Option<&mut i8>, value: i8) {
      if let Some(x) = place {
          *x = value;
      }
  }

  fn total(a: i8, b: i8) -> i8 {
      let mut sum = 0;
      for x in [a, b] {
          sum = sum / 2 + x;
      }
      sum
  }

  pub fn externals(op: u8, v: &mut Vec<i8>, a: i8, b: i8) -> i64 {
      let i = a as usize;
      match op {
          0..=10 => return scalars(op, a, b),
          11..=17 => return comparisons(op, v, a, b),
          18 => return v.swap_remove(i) as i64,
          19 => return v.split_off(i).len() as i64,
          20 => return std::mem::take(v).len() as i64,
          21 => return total(a, b) as i64,
          22 => v.append(&mut Vec::from([a, b])),
          23 => v.dedup(),
          24 => v.rotate_left(i),
          25 => v.rotate_right(i),
          26 => set(v.get_mut(i), b),
          27 => set(v.first_mut(), b),
          28 => set(v.last_mut(), b),
          _ => *v = v[1..v.len()].to_owned(),
      }
      0
  }
runs:
- rust: |
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    struct Point {
        x: i8,
        y: i8,
    }

    fn bits(flags: &[bool]) -> i64 {
        let mut all = 0;
        for i in 0..flags.len() {
            all = all * 2 + i64::from(flags[i]);
        }
        all
    }

    fn scalars(op: u8, a: i8, b: i8) -> i64 {
        let (c, mut x) = (a as u8, a);
        match op {
            0 => bits(&[c.is_ascii_uppercase(), c.is_ascii_lowercase(), c.is_ascii_alphabetic()]),
            1 => bits(&[c.is_ascii_alphanumeric(), c.is_ascii_whitespace(), c.is_multiple_of(b as u8)]),
            2 => i64::from(c.to_ascii_lowercase()) * 256 + u64::from(c.to_ascii_uppercase()) as i64,
            3 => bits(&[a.is_positive(), a.is_negative()]) + i64::from(b as i32) + i64::from(c as u32),
            4 => (&a + b) as i64,
            5 => (a - &b) as i64,
            6 => (&a * &b) as i64,
            7 => (&a / b) as i64,
            8 => (a % &b) as i64,
            9 => -&a as i64,
            _ => {
                x ^= &b;
                ((&x | 1) & &a) as i64
            }
        }
    }

    fn comparisons(op: u8, v: &Vec<i8>, a: i8, b: i8) -> i64 {
        let (p, q, w) = ((a / 64, b), (b / 64, a), [a, b].to_vec());
        let (s, t) = (Point { x: p.0, y: p.1 }, Point { x: q.0, y: q.1 });
        let slice: &[i8] = v.as_slice();
        match op {
            11 => bits(&[p == q, p != q, p < q, p <= q, p > q, p >= q, p.cmp(&q) == std::cmp::Ordering::Less]),
            12 => bits(&[s == t, s != t, s < t, s <= t, s > t, s >= t, s.max(t) == s]),
            13 => bits(&[*v < w, *v >= w, v.cmp(&w) == std::cmp::Ordering::Greater, w == slice, slice == w]),
            14 => bits(&[v.last() == Some(&a), v.first().copied() != v.last().cloned()]),
            15 => bits(&[(a..b).contains(&1), (a..=b).contains(&1), v.starts_with(&w), v.ends_with(&w)]),
            16 => *v.iter().max().unwrap() as i64 * 256 + *v.iter().min().unwrap() as i64,
            _ => {
                let mut o = v.first().copied();
                if let Some(x) = o.as_mut() {
                    *x /= 2;
                }
                let old = o.clone().or(Some(b));
                *old.as_ref().unwrap() as i64 * 256 + o.replace(a).unwrap_or(0) as i64
            }
        }
    }

    fn set(place: Option<&mut i8>, value: i8) {
        if let Some(x) = place {
            *x = value;
        }
    }

    fn total(a: i8, b: i8) -> i8 {
        let mut sum = 0;
        for x in [a, b] {
            sum = sum / 2 + x;
        }
        sum
    }

    pub fn externals(op: u8, v: &mut Vec<i8>, a: i8, b: i8) -> i64 {
        let i = a as usize;
        match op {
            0..=10 => return scalars(op, a, b),
            11..=17 => return comparisons(op, v, a, b),
            18 => return v.swap_remove(i) as i64,
            19 => return v.split_off(i).len() as i64,
            20 => return std::mem::take(v).len() as i64,
            21 => return total(a, b) as i64,
            22 => v.append(&mut Vec::from([a, b])),
            23 => v.dedup(),
            24 => v.rotate_left(i),
            25 => v.rotate_right(i),
            26 => set(v.get_mut(i), b),
            27 => set(v.first_mut(), b),
            28 => set(v.last_mut(), b),
            _ => *v = v[1..v.len()].to_owned(),
        }
        0
    }
  strings: ''
  option: null
  files:
    status: '0'
    stdout: |
      [Info ] Imported: solution.llbc
      [Warn ] When retrieving the builtin information for trait decl 'core::iter::traits::iterator::Iterator', could not find the information for item 'max'. The model defined in the Lean library seems to be missing the corresponding field.
      Source: '/rustc/library/core/src/iter/traits/iterator.rs', lines 42:0-42:24
      Compiler source: extract/Extract.ml, line 2868

      [Warn ] When retrieving the builtin information for trait decl 'core::iter::traits::iterator::Iterator', could not find the information for item 'min'. The model defined in the Lean library seems to be missing the corresponding field.
      Source: '/rustc/library/core/src/iter/traits/iterator.rs', lines 42:0-42:24
      Compiler source: extract/Extract.ml, line 2868

      [Info ] Generated: ./TypesExternal_Template.lean
      [Info ] Generated: ./Types.lean
      [Info ] Generated: ./FunsExternal_Template.lean
      [Info ] Generated: ./Funs.lean
    stderr: ''
    Funs.lean: |
      -- THIS FILE WAS AUTOMATICALLY GENERATED BY AENEAS
      -- [solution]: function definitions
      import Aeneas
      import Solution.Types
      import Solution.FunsExternal
      open Aeneas Aeneas.Std Result ControlFlow Error
      set_option linter.dupNamespace false
      set_option linter.hashCommand false
      set_option linter.unusedVariables false

      /- You can set the `maxHeartbeats` value with the `-max-heartbeats` CLI option -/
      set_option maxHeartbeats 1000000

      /- You can set the `maxRecDepth` value with the `-max-recdepth` CLI option -/
      set_option maxRecDepth 2048

      /- You can remove the following line by using the CLI option `-all-computable`: -/
      noncomputable section

      namespace solution

      /-- Trait implementation: [core::cmp::impls::{impl core::cmp::PartialOrd<&'_0 B> for &'_1 A}]
          Source: '/rustc/library/core/src/cmp.rs', lines 2131:4-2133:33
          Name pattern: [core::cmp::PartialOrd<&'1 @A, &'0 @B>] -/
      @[reducible, rust_trait_impl "core::cmp::PartialOrd<&'1 @A, &'0 @B>"]
      def Shared1A.Insts.CoreCmpPartialOrdShared0B {A : Type} {B : Type}
        (PartialOrdInst : core.cmp.PartialOrd A B) : core.cmp.PartialOrd A B := {
        partialEqInst := core.cmp.PartialEqShared PartialOrdInst.partialEqInst
        partial_cmp := Shared1A.Insts.CoreCmpPartialOrdShared0B.partial_cmp
          PartialOrdInst
        lt := Shared1A.Insts.CoreCmpPartialOrdShared0B.lt PartialOrdInst
        le := Shared1A.Insts.CoreCmpPartialOrdShared0B.le PartialOrdInst
        gt := Shared1A.Insts.CoreCmpPartialOrdShared0B.gt PartialOrdInst
        ge := Shared1A.Insts.CoreCmpPartialOrdShared0B.ge PartialOrdInst
      }

      /-- Trait implementation: [core::cmp::impls::{impl core::cmp::Eq for &'_0 A}]
          Source: '/rustc/library/core/src/cmp.rs', lines 2185:4-2185:61
          Name pattern: [core::cmp::Eq<&'0 @A>] -/
      @[reducible, rust_trait_impl "core::cmp::Eq<&'0 @A>"]
      impl_def Shared0A.Insts.CoreCmpEq {A : Type} (EqInst : core.cmp.Eq A) :
        core.cmp.Eq A := {
        partialEqInst := core.cmp.PartialEqShared EqInst.partialEqInst
        assert_fields_are_eq := core.cmp.Eq.assert_fields_are_eq.default
          (Shared0A.Insts.CoreCmpEq EqInst)
      }

      /-- Trait implementation: [core::cmp::impls::{impl core::cmp::Ord for &'_0 A}]
          Source: '/rustc/library/core/src/cmp.rs', lines 2174:4-2176:23
          Name pattern: [core::cmp::Ord<&'0 @A>] -/
      @[reducible, rust_trait_impl "core::cmp::Ord<&'0 @A>"]
      impl_def Shared0A.Insts.CoreCmpOrd {A : Type} (OrdInst : core.cmp.Ord A) :
        core.cmp.Ord A := {
        eqInst := Shared0A.Insts.CoreCmpEq OrdInst.eqInst
        partialOrdInst := Shared1A.Insts.CoreCmpPartialOrdShared0B
          OrdInst.partialOrdInst
        cmp := Shared0A.Insts.CoreCmpOrd.cmp OrdInst
        max := core.cmp.Ord.max.default (Shared0A.Insts.CoreCmpOrd OrdInst)
      }

      /-- Trait implementation: [core::option::{impl core::cmp::PartialEq<core::option::Option<T>> for core::option::Option<T>}]
          Source: '/rustc/library/core/src/option.rs', lines 2437:0-2437:56
          Name pattern: [core::cmp::PartialEq<core::option::Option<@T>, core::option::Option<@T>>] -/
      @[reducible, rust_trait_impl
        "core::cmp::PartialEq<core::option::Option<@T>, core::option::Option<@T>>"]
      impl_def core.option.Option.Insts.CoreCmpPartialEqOption {T : Type}
        (cmpPartialEqInst : core.cmp.PartialEq T T) : core.cmp.PartialEq (Option T)
        (Option T) := {
        eq := core.option.Option.Insts.CoreCmpPartialEqOption.eq cmpPartialEqInst
        ne := core.cmp.PartialEq.ne.trait_default
          (core.option.Option.Insts.CoreCmpPartialEqOption cmpPartialEqInst)
      }

      /-- Trait implementation: [alloc::vec::{impl core::cmp::PartialOrd<alloc::vec::Vec<T>> for alloc::vec::Vec<T>}]
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 4219:0-4223:18
          Name pattern: [core::cmp::PartialOrd<alloc::vec::Vec<@T>, alloc::vec::Vec<@T>>] -/
      @[reducible, rust_trait_impl
        "core::cmp::PartialOrd<alloc::vec::Vec<@T>, alloc::vec::Vec<@T>>"]
      impl_def alloc.vec.Vec.Insts.CoreCmpPartialOrdVec {T : Type} (A1 : Type) (A2 :
        Type) (corecmpPartialOrdInst : core.cmp.PartialOrd T T) : core.cmp.PartialOrd
        (alloc.vec.Vec T) (alloc.vec.Vec T) := {
        partialEqInst := core.cmp.PartialEqVec corecmpPartialOrdInst.partialEqInst
        partial_cmp := alloc.vec.Vec.Insts.CoreCmpPartialOrdVec.partial_cmp A1 A2
          corecmpPartialOrdInst
        lt := core.cmp.PartialOrd.lt.default
          (alloc.vec.Vec.Insts.CoreCmpPartialOrdVec A1 A2 corecmpPartialOrdInst)
        le := core.cmp.PartialOrd.le.default
          (alloc.vec.Vec.Insts.CoreCmpPartialOrdVec A1 A2 corecmpPartialOrdInst)
        gt := core.cmp.PartialOrd.gt.default
          (alloc.vec.Vec.Insts.CoreCmpPartialOrdVec A1 A2 corecmpPartialOrdInst)
        ge := core.cmp.PartialOrd.ge.default
          (alloc.vec.Vec.Insts.CoreCmpPartialOrdVec A1 A2 corecmpPartialOrdInst)
      }

      /-- Trait implementation: [alloc::vec::{impl core::default::Default for alloc::vec::Vec<T>}]
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 4258:0-4258:32
          Name pattern: [core::default::Default<alloc::vec::Vec<@T>>] -/
      @[reducible, rust_trait_impl "core::default::Default<alloc::vec::Vec<@T>>"]
      def alloc.vec.Vec.Insts.CoreDefaultDefault (T : Type) : core.default.Default
        (alloc.vec.Vec T) := {
        default := alloc.vec.Vec.Insts.CoreDefaultDefault.default T
      }

      /-- [solution::{impl core::cmp::PartialEq<solution::Point> for solution::Point}::eq]:
          Source: 'solution.rs', lines 1:22-1:31
          Visibility: public -/
      def Point.Insts.CoreCmpPartialEqPoint.eq
        (self : Point) (other : Point) : Result Bool := do
        if self.x = other.x
        then ok (self.y = other.y)
        else ok false

      /-- Trait implementation: [solution::{impl core::cmp::PartialEq<solution::Point> for solution::Point}]
          Source: 'solution.rs', lines 1:22-1:31 -/
      @[reducible]
      impl_def Point.Insts.CoreCmpPartialEqPoint : core.cmp.PartialEq Point Point
        := {
        eq := Point.Insts.CoreCmpPartialEqPoint.eq
        ne := core.cmp.PartialEq.ne.trait_default Point.Insts.CoreCmpPartialEqPoint
      }

      /-- [solution::{impl core::cmp::Eq for solution::Point}::assert_fields_are_eq]:
          Source: 'solution.rs', lines 1:33-1:35
          Visibility: public -/
      def Point.Insts.CoreCmpEq.assert_fields_are_eq
        (self : Point) : Result Unit := do
        ok ()

      /-- Trait implementation: [solution::{impl core::cmp::Eq for solution::Point}]
          Source: 'solution.rs', lines 1:33-1:35 -/
      @[reducible]
      def Point.Insts.CoreCmpEq : core.cmp.Eq Point := {
        partialEqInst := Point.Insts.CoreCmpPartialEqPoint
        assert_fields_are_eq := Point.Insts.CoreCmpEq.assert_fields_are_eq
      }

      /-- [solution::{impl core::cmp::PartialOrd<solution::Point> for solution::Point}::partial_cmp]:
          Source: 'solution.rs', lines 1:37-1:47
          Visibility: public -/
      def Point.Insts.CoreCmpPartialOrdPoint.partial_cmp
        (self : Point) (other : Point) : Result (Option Ordering) := do
        let o ← lift (core.cmp.impls.PartialOrdI8.partial_cmp self.x other.x)
        match o with
        | none => ok none
        | some o1 =>
          match o1 with
          | Ordering.lt => ok o
          | Ordering.eq =>
            ok (core.cmp.impls.PartialOrdI8.partial_cmp self.y other.y)
          | Ordering.gt => ok o

      /-- Trait implementation: [solution::{impl core::cmp::PartialOrd<solution::Point> for solution::Point}]
          Source: 'solution.rs', lines 1:37-1:47 -/
      @[reducible]
      impl_def Point.Insts.CoreCmpPartialOrdPoint : core.cmp.PartialOrd Point Point
        := {
        partialEqInst := Point.Insts.CoreCmpPartialEqPoint
        partial_cmp := Point.Insts.CoreCmpPartialOrdPoint.partial_cmp
        lt := core.cmp.PartialOrd.lt.default Point.Insts.CoreCmpPartialOrdPoint
        le := core.cmp.PartialOrd.le.default Point.Insts.CoreCmpPartialOrdPoint
        gt := core.cmp.PartialOrd.gt.default Point.Insts.CoreCmpPartialOrdPoint
        ge := core.cmp.PartialOrd.ge.default Point.Insts.CoreCmpPartialOrdPoint
      }

      /-- [solution::{impl core::cmp::Ord for solution::Point}::cmp]:
          Source: 'solution.rs', lines 1:49-1:52
          Visibility: public -/
      def Point.Insts.CoreCmpOrd.cmp
        (self : Point) (other : Point) : Result Ordering := do
        let o ← lift (core.cmp.impls.OrdI8.cmp self.x other.x)
        match o with
        | Ordering.lt => ok Ordering.lt
        | Ordering.eq => ok (core.cmp.impls.OrdI8.cmp self.y other.y)
        | Ordering.gt => ok Ordering.gt

      /-- Trait implementation: [solution::{impl core::cmp::Ord for solution::Point}]
          Source: 'solution.rs', lines 1:49-1:52 -/
      @[reducible]
      impl_def Point.Insts.CoreCmpOrd : core.cmp.Ord Point := {
        eqInst := Point.Insts.CoreCmpEq
        partialOrdInst := Point.Insts.CoreCmpPartialOrdPoint
        cmp := Point.Insts.CoreCmpOrd.cmp
        max := core.cmp.Ord.max.default Point.Insts.CoreCmpOrd
      }

      /-- [solution::bits]: loop body 0:
          Source: 'solution.rs', lines 9:4-11:5 -/
      @[rust_loop_body]
      def bits_loop.body
        (flags : Slice Bool) (iter : core.ops.range.Range Std.Usize) (all : Std.I64)
        :
        Result (ControlFlow ((core.ops.range.Range Std.Usize) × Std.I64) Std.I64)
        := do
        let (o, iter1) ←
          core.iter.range.IteratorRange.next core.iter.range.StepUsize iter
        match o with
        | none => ok (done all)
        | some i =>
          let i1 ← all * 2#i64
          let b ← Slice.index_usize flags i
          let i2 ← lift (core.convert.num.FromI64Bool.from b)
          let all1 ← i1 + i2
          ok (cont (iter1, all1))

      /-- [solution::bits]: loop 0:
          Source: 'solution.rs', lines 9:4-11:5 -/
      @[rust_loop]
      def bits_loop
        (iter : core.ops.range.Range Std.Usize) (flags : Slice Bool) (all : Std.I64)
        :
        Result Std.I64
        := do
        loop
          (fun (iter1, all1) => bits_loop.body flags iter1 all1)
          (iter, all)

      /-- [solution::bits]:
          Source: 'solution.rs', lines 7:0-13:1 -/
      def bits (flags : Slice Bool) : Result Std.I64 := do
        let i := Slice.len flags
        bits_loop { start := 0#usize, «end» := i } flags 0#i64

      /-- [solution::scalars]:
          Source: 'solution.rs', lines 15:0-33:1 -/
      def scalars (op : Std.U8) (a : Std.I8) (b : Std.I8) : Result Std.I64 := do
        let c ← lift (IScalar.hcast .U8 a)
        match op with
        | 0#uscalar =>
          let b1 ← core.num.U8.is_ascii_uppercase c
          let b2 ← core.num.U8.is_ascii_lowercase c
          let b3 ← core.num.U8.is_ascii_alphabetic c
          let s ← lift (Array.to_slice (Array.make 3#usize [ b1, b2, b3 ]))
          bits s
        | 1#uscalar =>
          let b1 ← core.num.U8.is_ascii_alphanumeric c
          let b2 ← core.num.U8.is_ascii_whitespace c
          let i ← lift (IScalar.hcast .U8 b)
          let b3 ← core.num.U8.is_multiple_of c i
          let s ← lift (Array.to_slice (Array.make 3#usize [ b1, b2, b3 ]))
          bits s
        | 2#uscalar =>
          let i ← core.num.U8.to_ascii_lowercase c
          let i1 ← I64.Insts.CoreConvertFromU8.from i
          let i2 ← i1 * 256#i64
          let i3 ← core.num.U8.to_ascii_uppercase c
          let i4 ← lift (core.convert.num.FromU64U8.from i3)
          let i5 ← lift (UScalar.hcast .I64 i4)
          i2 + i5
        | 3#uscalar =>
          let b1 ← core.num.I8.is_positive a
          let b2 ← core.num.I8.is_negative a
          let s ← lift (Array.to_slice (Array.make 2#usize [ b1, b2 ]))
          let i ← bits s
          let i1 ← lift (IScalar.cast .I32 b)
          let i2 ← lift (core.convert.num.FromI64I32.from i1)
          let i3 ← i + i2
          let i4 ← lift (UScalar.cast .U32 c)
          let i5 ← I64.Insts.CoreConvertFromU32.from i4
          i3 + i5
        | 4#uscalar =>
          let i ← Shared0I8.Insts.CoreOpsArithAddI8I8.add a b
          ok (IScalar.cast .I64 i)
        | 5#uscalar =>
          let i ← I8.Insts.CoreOpsArithSubShared0I8I8.sub a b
          ok (IScalar.cast .I64 i)
        | 6#uscalar =>
          let i ← Shared1I8.Insts.CoreOpsArithMulShared0I8I8.mul a b
          ok (IScalar.cast .I64 i)
        | 7#uscalar =>
          let i ← Shared0I8.Insts.CoreOpsArithDivI8I8.div a b
          ok (IScalar.cast .I64 i)
        | 8#uscalar =>
          let i ← I8.Insts.CoreOpsArithRemShared0I8I8.rem a b
          ok (IScalar.cast .I64 i)
        | 9#uscalar =>
          let i ← Shared0I8.Insts.CoreOpsArithNegI8.neg a
          ok (IScalar.cast .I64 i)
        | _ =>
          let a1 ← I8.Insts.CoreOpsBitBitXorAssignShared0I8.bitxor_assign a b
          let i ← Shared0I8.Insts.CoreOpsBitBitOrI8I8.bitor a1 1#i8
          let i1 ← I8.Insts.CoreOpsBitBitAndShared0I8I8.bitand i a
          ok (IScalar.cast .I64 i1)

      /-- [solution::comparisons]:
          Source: 'solution.rs', lines 35:0-55:1 -/
      def comparisons
        (op : Std.U8) (v : alloc.vec.Vec Std.I8) (a : Std.I8) (b : Std.I8) :
        Result Std.I64
        := do
        let i ← a / 64#i8
        let i1 ← b / 64#i8
        let s ← lift (Array.to_slice (Array.make 2#usize [ a, b ]))
        let w ← alloc.slice.Slice.to_vec core.clone.CloneI8 s
        let slice ← alloc.vec.Vec.as_slice Global v
        match op with
        | 11#uscalar =>
          let b1 ←
            Pair.Insts.CoreCmpPartialEqPair.eq core.cmp.PartialEqI8
              core.cmp.PartialEqI8 (i, b) (i1, a)
          let b2 ←
            Pair.Insts.CoreCmpPartialEqPair.ne core.cmp.PartialEqI8
              core.cmp.PartialEqI8 (i, b) (i1, a)
          let b3 ←
            Pair.Insts.CoreCmpPartialOrdPair.lt core.cmp.PartialOrdI8
              core.cmp.PartialOrdI8 (i, b) (i1, a)
          let b4 ←
            Pair.Insts.CoreCmpPartialOrdPair.le core.cmp.PartialOrdI8
              core.cmp.PartialOrdI8 (i, b) (i1, a)
          let b5 ←
            Pair.Insts.CoreCmpPartialOrdPair.gt core.cmp.PartialOrdI8
              core.cmp.PartialOrdI8 (i, b) (i1, a)
          let b6 ←
            Pair.Insts.CoreCmpPartialOrdPair.ge core.cmp.PartialOrdI8
              core.cmp.PartialOrdI8 (i, b) (i1, a)
          let o ←
            Pair.Insts.CoreCmpOrd.cmp core.cmp.OrdI8 core.cmp.OrdI8 (i, b) (i1, a)
          let b7 ←
            core.cmp.Ordering.Insts.CoreCmpPartialEqOrdering.eq o Ordering.lt
          let s1 ←
            lift (Array.to_slice (Array.make 7#usize [ b1, b2, b3, b4, b5, b6, b7 ]))
          bits s1
        | 12#uscalar =>
          let b1 ←
            Point.Insts.CoreCmpPartialEqPoint.eq { x := i, y := b }
              { x := i1, y := a }
          let b2 ←
            core.cmp.PartialEq.ne.trait_default Point.Insts.CoreCmpPartialEqPoint
              { x := i, y := b } { x := i1, y := a }
          let b3 ←
            core.cmp.PartialOrd.lt.default Point.Insts.CoreCmpPartialOrdPoint
              { x := i, y := b } { x := i1, y := a }
          let b4 ←
            core.cmp.PartialOrd.le.default Point.Insts.CoreCmpPartialOrdPoint
              { x := i, y := b } { x := i1, y := a }
          let b5 ←
            core.cmp.PartialOrd.gt.default Point.Insts.CoreCmpPartialOrdPoint
              { x := i, y := b } { x := i1, y := a }
          let b6 ←
            core.cmp.PartialOrd.ge.default Point.Insts.CoreCmpPartialOrdPoint
              { x := i, y := b } { x := i1, y := a }
          let p ←
            core.cmp.Ord.max.default Point.Insts.CoreCmpOrd { x := i, y := b }
              { x := i1, y := a }
          let b7 ← Point.Insts.CoreCmpPartialEqPoint.eq p { x := i, y := b }
          let s1 ←
            lift (Array.to_slice (Array.make 7#usize [ b1, b2, b3, b4, b5, b6, b7 ]))
          bits s1
        | 13#uscalar =>
          let b1 ←
            core.cmp.PartialOrd.lt.default (alloc.vec.Vec.Insts.CoreCmpPartialOrdVec
              Global Global core.cmp.PartialOrdI8) v w
          let b2 ←
            core.cmp.PartialOrd.ge.default (alloc.vec.Vec.Insts.CoreCmpPartialOrdVec
              Global Global core.cmp.PartialOrdI8) v w
          let o ← alloc.vec.Vec.Insts.CoreCmpOrd.cmp Global core.cmp.OrdI8 v w
          let b3 ←
            core.cmp.Ordering.Insts.CoreCmpPartialEqOrdering.eq o Ordering.gt
          let b4 ←
            alloc.vec.Vec.Insts.CoreCmpPartialEqShared0Slice.eq Global
              core.cmp.PartialEqI8 w slice
          let b5 ←
            Shared0Slice.Insts.CoreCmpPartialEqVec.eq Global core.cmp.PartialEqI8
              slice w
          let s1 ←
            lift (Array.to_slice (Array.make 5#usize [ b1, b2, b3, b4, b5 ]))
          bits s1
        | 14#uscalar =>
          let s1 := alloc.vec.Vec.deref v
          let o ← core.slice.Slice.last s1
          let b1 ←
            core.option.Option.Insts.CoreCmpPartialEqOption.eq
              (core.cmp.PartialEqShared core.cmp.PartialEqI8) o (some a)
          let s2 := alloc.vec.Vec.deref v
          let o1 ← core.slice.Slice.first s2
          let o2 ← core.option.OptionShared0T.copied core.marker.CopyI8 o1
          let s3 := alloc.vec.Vec.deref v
          let o3 ← core.slice.Slice.last s3
          let o4 ← core.option.OptionShared0T.cloned core.clone.CloneI8 o3
          let b2 ←
            core.cmp.PartialEq.ne.trait_default
              (core.option.Option.Insts.CoreCmpPartialEqOption core.cmp.PartialEqI8)
              o2 o4
          let s4 ← lift (Array.to_slice (Array.make 2#usize [ b1, b2 ]))
          bits s4
        | 15#uscalar =>
          let b1 ←
            core.ops.range.Range.contains core.cmp.PartialOrdI8 core.cmp.PartialOrdI8
              core.cmp.PartialOrdI8 { start := a, «end» := b } 1#i8
          let ri ← core.ops.range.RangeInclusive.new a b
          let b2 ←
            core.ops.range.RangeInclusive.contains core.cmp.PartialOrdI8
              core.cmp.PartialOrdI8 core.cmp.PartialOrdI8 ri 1#i8
          let s1 := alloc.vec.Vec.deref v
          let s2 := alloc.vec.Vec.deref w
          let b3 ← core.slice.Slice.starts_with core.cmp.PartialEqI8 s1 s2
          let s3 := alloc.vec.Vec.deref v
          let s4 := alloc.vec.Vec.deref w
          let b4 ← core.slice.Slice.ends_with core.cmp.PartialEqI8 s3 s4
          let s5 ← lift (Array.to_slice (Array.make 4#usize [ b1, b2, b3, b4 ]))
          bits s5
        | 16#uscalar =>
          let s1 := alloc.vec.Vec.deref v
          let i2 ← core.slice.Slice.iter s1
          let o ←
            core.iter.traits.iterator.Iterator.max.default
              (core.iter.traits.iterator.IteratorSliceIter Std.I8)
              (Shared0A.Insts.CoreCmpOrd core.cmp.OrdI8) i2
          let i3 ← core.option.Option.unwrap o
          let i4 ← lift (IScalar.cast .I64 i3)
          let i5 ← i4 * 256#i64
          let s2 := alloc.vec.Vec.deref v
          let i6 ← core.slice.Slice.iter s2
          let o1 ←
            core.iter.traits.iterator.Iterator.min.default
              (core.iter.traits.iterator.IteratorSliceIter Std.I8)
              (Shared0A.Insts.CoreCmpOrd core.cmp.OrdI8) i6
          let i7 ← core.option.Option.unwrap o1
          let i8 ← lift (IScalar.cast .I64 i7)
          i5 + i8
        | _ =>
          let s1 := alloc.vec.Vec.deref v
          let o ← core.slice.Slice.first s1
          let o1 ← core.option.OptionShared0T.copied core.marker.CopyI8 o
          let (o2, as_mut_back) ← core.option.Option.as_mut o1
          let o3 ←
            match o2 with
            | none => ok (as_mut_back none)
            | some x => do
                        let x1 ← x / 2#i8
                        ok (as_mut_back (some x1))
          let o4 ←
            core.option.Option.Insts.CoreCloneClone.clone core.clone.CloneI8 o3
          let old ← core.option.Option.or o4 (some b)
          let o5 ← core.option.Option.as_ref old
          let i2 ← core.option.Option.unwrap o5
          let i3 ← lift (IScalar.cast .I64 i2)
          let i4 ← i3 * 256#i64
          let (o6, _) ← core.option.Option.replace o3 a
          let i5 ← lift (core.option.Option.unwrap_or o6 0#i8)
          let i6 ← lift (IScalar.cast .I64 i5)
          i4 + i6

      /-- [solution::set]:
          Source: 'solution.rs', lines 57:0-61:1 -/
      def set (place : Option Std.I8) (value : Std.I8) : Result (Option Std.I8) := do
        match place with
        | none => ok none
        | some _ => ok (some value)

      /-- [solution::total]: loop body 0:
          Source: 'solution.rs', lines 65:4-67:5 -/
      @[rust_loop_body]
      def total_loop.body
        (iter : core.array.iter.IntoIter Std.I8 2#usize) (sum : Std.I8) :
        Result (ControlFlow ((core.array.iter.IntoIter Std.I8 2#usize) × Std.I8)
          Std.I8)
        := do
        let (o, iter1) ←
          core.array.iter.IntoIter.Insts.CoreIterTraitsIteratorIterator.next iter
        match o with
        | none => ok (done sum)
        | some x => let i ← sum / 2#i8
                    let sum1 ← i + x
                    ok (cont (iter1, sum1))

      /-- [solution::total]: loop 0:
          Source: 'solution.rs', lines 65:4-67:5 -/
      @[rust_loop]
      def total_loop
        (iter : core.array.iter.IntoIter Std.I8 2#usize) (sum : Std.I8) :
        Result Std.I8
        := do
        loop
          (fun (iter1, sum1) => total_loop.body iter1 sum1)
          (iter, sum)

      /-- [solution::total]:
          Source: 'solution.rs', lines 63:0-69:1 -/
      def total (a : Std.I8) (b : Std.I8) : Result Std.I8 := do
        let iter ←
          Array.Insts.CoreIterTraitsCollectIntoIteratorTIntoIter.into_iter
            (Array.make 2#usize [ a, b ])
        total_loop iter 0#i8

      /-- [solution::externals]:
          Source: 'solution.rs', lines 71:0-90:1
          Visibility: public -/
      def externals
        (op : Std.U8) (v : alloc.vec.Vec Std.I8) (a : Std.I8) (b : Std.I8) :
        Result (Std.I64 × (alloc.vec.Vec Std.I8))
        := do
        let i ← lift (IScalar.hcast .Usize a)
        if 0#u8 <= op
        then
          if op <= 10#u8
          then let i1 ← scalars op a b
               ok (i1, v)
          else
            if 11#u8 <= op
            then
              if op <= 17#u8
              then let i1 ← comparisons op v a b
                   ok (i1, v)
              else
                match op with
                | 18#uscalar =>
                  let (i1, v1) ← alloc.vec.Vec.swap_remove Global v i
                  let i2 ← lift (IScalar.cast .I64 i1)
                  ok (i2, v1)
                | 19#uscalar =>
                  let (v1, v2) ←
                    alloc.vec.Vec.split_off core.core.clone.CloneGlobal v i
                  let i1 := alloc.vec.Vec.len v1
                  let i2 ← lift (UScalar.hcast .I64 i1)
                  ok (i2, v2)
                | 20#uscalar =>
                  let (v1, v2) ←
                    core.mem.take (alloc.vec.Vec.Insts.CoreDefaultDefault Std.I8) v
                  let i1 := alloc.vec.Vec.len v1
                  let i2 ← lift (UScalar.hcast .I64 i1)
                  ok (i2, v2)
                | 21#uscalar =>
                  let i1 ← total a b
                  let i2 ← lift (IScalar.cast .I64 i1)
                  ok (i2, v)
                | 22#uscalar =>
                  let v1 ←
                    alloc.vec.FromVecArray.from (Array.make 2#usize [ a, b ])
                  let (v2, _) ← alloc.vec.Vec.append Global v v1
                  ok (0#i64, v2)
                | 23#uscalar =>
                  let v1 ← alloc.vec.Vec.dedup Global core.cmp.PartialEqI8 v
                  ok (0#i64, v1)
                | 24#uscalar =>
                  let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                  let s1 ← core.slice.Slice.rotate_left s i
                  let v1 := deref_mut_back s1
                  ok (0#i64, v1)
                | 25#uscalar =>
                  let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                  let s1 ← core.slice.Slice.rotate_right s i
                  let v1 := deref_mut_back s1
                  ok (0#i64, v1)
                | 26#uscalar =>
                  let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                  let (o, get_mut_back) ←
                    core.slice.Slice.get_mut (core.slice.index.SliceIndexUsizeSlice
                      Std.I8) s i
                  let o1 ← set o b
                  let s1 := get_mut_back o1
                  let v1 := deref_mut_back s1
                  ok (0#i64, v1)
                | 27#uscalar =>
                  let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                  let (o, first_mut_back) ← core.slice.Slice.first_mut s
                  let o1 ← set o b
                  let s1 := first_mut_back o1
                  let v1 := deref_mut_back s1
                  ok (0#i64, v1)
                | 28#uscalar =>
                  let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                  let (o, last_mut_back) ← core.slice.Slice.last_mut s
                  let o1 ← set o b
                  let s1 := last_mut_back o1
                  let v1 := deref_mut_back s1
                  ok (0#i64, v1)
                | _ =>
                  let i1 := alloc.vec.Vec.len v
                  let s ←
                    alloc.vec.Vec.index (core.slice.index.SliceIndexRangeUsizeSlice
                      Std.I8) v { start := 1#usize, «end» := i1 }
                  let v1 ←
                    Slice.Insts.AllocBorrowToOwnedVec.to_owned core.clone.CloneI8 s
                  ok (0#i64, v1)
            else
              match op with
              | 18#uscalar =>
                let (i1, v1) ← alloc.vec.Vec.swap_remove Global v i
                let i2 ← lift (IScalar.cast .I64 i1)
                ok (i2, v1)
              | 19#uscalar =>
                let (v1, v2) ←
                  alloc.vec.Vec.split_off core.core.clone.CloneGlobal v i
                let i1 := alloc.vec.Vec.len v1
                let i2 ← lift (UScalar.hcast .I64 i1)
                ok (i2, v2)
              | 20#uscalar =>
                let (v1, v2) ←
                  core.mem.take (alloc.vec.Vec.Insts.CoreDefaultDefault Std.I8) v
                let i1 := alloc.vec.Vec.len v1
                let i2 ← lift (UScalar.hcast .I64 i1)
                ok (i2, v2)
              | 21#uscalar =>
                let i1 ← total a b
                let i2 ← lift (IScalar.cast .I64 i1)
                ok (i2, v)
              | 22#uscalar =>
                let v1 ← alloc.vec.FromVecArray.from (Array.make 2#usize [ a, b ])
                let (v2, _) ← alloc.vec.Vec.append Global v v1
                ok (0#i64, v2)
              | 23#uscalar =>
                let v1 ← alloc.vec.Vec.dedup Global core.cmp.PartialEqI8 v
                ok (0#i64, v1)
              | 24#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let s1 ← core.slice.Slice.rotate_left s i
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | 25#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let s1 ← core.slice.Slice.rotate_right s i
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | 26#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let (o, get_mut_back) ←
                  core.slice.Slice.get_mut (core.slice.index.SliceIndexUsizeSlice
                    Std.I8) s i
                let o1 ← set o b
                let s1 := get_mut_back o1
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | 27#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let (o, first_mut_back) ← core.slice.Slice.first_mut s
                let o1 ← set o b
                let s1 := first_mut_back o1
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | 28#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let (o, last_mut_back) ← core.slice.Slice.last_mut s
                let o1 ← set o b
                let s1 := last_mut_back o1
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | _ =>
                let i1 := alloc.vec.Vec.len v
                let s ←
                  alloc.vec.Vec.index (core.slice.index.SliceIndexRangeUsizeSlice
                    Std.I8) v { start := 1#usize, «end» := i1 }
                let v1 ←
                  Slice.Insts.AllocBorrowToOwnedVec.to_owned core.clone.CloneI8 s
                ok (0#i64, v1)
        else
          if 11#u8 <= op
          then
            if op <= 17#u8
            then let i1 ← comparisons op v a b
                 ok (i1, v)
            else
              match op with
              | 18#uscalar =>
                let (i1, v1) ← alloc.vec.Vec.swap_remove Global v i
                let i2 ← lift (IScalar.cast .I64 i1)
                ok (i2, v1)
              | 19#uscalar =>
                let (v1, v2) ←
                  alloc.vec.Vec.split_off core.core.clone.CloneGlobal v i
                let i1 := alloc.vec.Vec.len v1
                let i2 ← lift (UScalar.hcast .I64 i1)
                ok (i2, v2)
              | 20#uscalar =>
                let (v1, v2) ←
                  core.mem.take (alloc.vec.Vec.Insts.CoreDefaultDefault Std.I8) v
                let i1 := alloc.vec.Vec.len v1
                let i2 ← lift (UScalar.hcast .I64 i1)
                ok (i2, v2)
              | 21#uscalar =>
                let i1 ← total a b
                let i2 ← lift (IScalar.cast .I64 i1)
                ok (i2, v)
              | 22#uscalar =>
                let v1 ← alloc.vec.FromVecArray.from (Array.make 2#usize [ a, b ])
                let (v2, _) ← alloc.vec.Vec.append Global v v1
                ok (0#i64, v2)
              | 23#uscalar =>
                let v1 ← alloc.vec.Vec.dedup Global core.cmp.PartialEqI8 v
                ok (0#i64, v1)
              | 24#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let s1 ← core.slice.Slice.rotate_left s i
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | 25#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let s1 ← core.slice.Slice.rotate_right s i
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | 26#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let (o, get_mut_back) ←
                  core.slice.Slice.get_mut (core.slice.index.SliceIndexUsizeSlice
                    Std.I8) s i
                let o1 ← set o b
                let s1 := get_mut_back o1
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | 27#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let (o, first_mut_back) ← core.slice.Slice.first_mut s
                let o1 ← set o b
                let s1 := first_mut_back o1
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | 28#uscalar =>
                let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
                let (o, last_mut_back) ← core.slice.Slice.last_mut s
                let o1 ← set o b
                let s1 := last_mut_back o1
                let v1 := deref_mut_back s1
                ok (0#i64, v1)
              | _ =>
                let i1 := alloc.vec.Vec.len v
                let s ←
                  alloc.vec.Vec.index (core.slice.index.SliceIndexRangeUsizeSlice
                    Std.I8) v { start := 1#usize, «end» := i1 }
                let v1 ←
                  Slice.Insts.AllocBorrowToOwnedVec.to_owned core.clone.CloneI8 s
                ok (0#i64, v1)
          else
            match op with
            | 18#uscalar =>
              let (i1, v1) ← alloc.vec.Vec.swap_remove Global v i
              let i2 ← lift (IScalar.cast .I64 i1)
              ok (i2, v1)
            | 19#uscalar =>
              let (v1, v2) ←
                alloc.vec.Vec.split_off core.core.clone.CloneGlobal v i
              let i1 := alloc.vec.Vec.len v1
              let i2 ← lift (UScalar.hcast .I64 i1)
              ok (i2, v2)
            | 20#uscalar =>
              let (v1, v2) ←
                core.mem.take (alloc.vec.Vec.Insts.CoreDefaultDefault Std.I8) v
              let i1 := alloc.vec.Vec.len v1
              let i2 ← lift (UScalar.hcast .I64 i1)
              ok (i2, v2)
            | 21#uscalar =>
              let i1 ← total a b
              let i2 ← lift (IScalar.cast .I64 i1)
              ok (i2, v)
            | 22#uscalar =>
              let v1 ← alloc.vec.FromVecArray.from (Array.make 2#usize [ a, b ])
              let (v2, _) ← alloc.vec.Vec.append Global v v1
              ok (0#i64, v2)
            | 23#uscalar =>
              let v1 ← alloc.vec.Vec.dedup Global core.cmp.PartialEqI8 v
              ok (0#i64, v1)
            | 24#uscalar =>
              let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
              let s1 ← core.slice.Slice.rotate_left s i
              let v1 := deref_mut_back s1
              ok (0#i64, v1)
            | 25#uscalar =>
              let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
              let s1 ← core.slice.Slice.rotate_right s i
              let v1 := deref_mut_back s1
              ok (0#i64, v1)
            | 26#uscalar =>
              let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
              let (o, get_mut_back) ←
                core.slice.Slice.get_mut (core.slice.index.SliceIndexUsizeSlice
                  Std.I8) s i
              let o1 ← set o b
              let s1 := get_mut_back o1
              let v1 := deref_mut_back s1
              ok (0#i64, v1)
            | 27#uscalar =>
              let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
              let (o, first_mut_back) ← core.slice.Slice.first_mut s
              let o1 ← set o b
              let s1 := first_mut_back o1
              let v1 := deref_mut_back s1
              ok (0#i64, v1)
            | 28#uscalar =>
              let (s, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut v)
              let (o, last_mut_back) ← core.slice.Slice.last_mut s
              let o1 ← set o b
              let s1 := last_mut_back o1
              let v1 := deref_mut_back s1
              ok (0#i64, v1)
            | _ =>
              let i1 := alloc.vec.Vec.len v
              let s ←
                alloc.vec.Vec.index (core.slice.index.SliceIndexRangeUsizeSlice
                  Std.I8) v { start := 1#usize, «end» := i1 }
              let v1 ←
                Slice.Insts.AllocBorrowToOwnedVec.to_owned core.clone.CloneI8 s
              ok (0#i64, v1)

      end solution
    FunsExternal_Template.lean: |+
      -- THIS FILE WAS AUTOMATICALLY GENERATED BY AENEAS
      -- [solution]: external functions.
      -- This is a template file: rename it to "FunsExternal.lean" and fill the holes.
      import Aeneas
      import Solution.Types
      open Aeneas Aeneas.Std Result ControlFlow Error
      set_option linter.dupNamespace false
      set_option linter.hashCommand false
      set_option linter.unusedVariables false

      /- You can set the `maxHeartbeats` value with the `-max-heartbeats` CLI option -/
      set_option maxHeartbeats 1000000

      /- You can set the `maxRecDepth` value with the `-max-recdepth` CLI option -/
      set_option maxRecDepth 2048
      open solution

      /-- [core::array::iter::{impl core::iter::traits::collect::IntoIterator<T, core::array::iter::IntoIter<T, N>> for [T; N]}::into_iter]:
          Source: '/rustc/library/core/src/array/iter.rs', lines 54:4-54:40
          Name pattern: [core::array::iter::{core::iter::traits::collect::IntoIterator<[@T; @N], @T, core::array::iter::IntoIter<@T, @N>>}::into_iter]
          Visibility: public -/
      @[rust_fun
        "core::array::iter::{core::iter::traits::collect::IntoIterator<[@T; @N], @T, core::array::iter::IntoIter<@T, @N>>}::into_iter"]
      axiom Array.Insts.CoreIterTraitsCollectIntoIteratorTIntoIter.into_iter
        {T : Type} {N : Std.Usize} :
        Array T N → Result (core.array.iter.IntoIter T N)

      /-- [core::array::iter::{impl core::iter::traits::iterator::Iterator<T> for core::array::iter::IntoIter<T, N>}::next]:
          Source: '/rustc/library/core/src/array/iter.rs', lines 239:4-239:44
          Name pattern: [core::array::iter::{core::iter::traits::iterator::Iterator<core::array::iter::IntoIter<@T, @N>, @T>}::next]
          Visibility: public -/
      @[rust_fun
        "core::array::iter::{core::iter::traits::iterator::Iterator<core::array::iter::IntoIter<@T, @N>, @T>}::next"]
      axiom core.array.iter.IntoIter.Insts.CoreIterTraitsIteratorIterator.next
        {T : Type} {N : Std.Usize} :
        core.array.iter.IntoIter T N → Result ((Option T) ×
          (core.array.iter.IntoIter T N))

      /-- [core::cmp::{impl core::cmp::PartialEq<core::cmp::Ordering> for core::cmp::Ordering}::eq]:
          Source: '/rustc/library/core/src/cmp.rs', lines 397:43-397:52
          Name pattern: [core::cmp::{core::cmp::PartialEq<core::cmp::Ordering, core::cmp::Ordering>}::eq]
          Visibility: public -/
      @[rust_fun
        "core::cmp::{core::cmp::PartialEq<core::cmp::Ordering, core::cmp::Ordering>}::eq"]
      axiom core.cmp.Ordering.Insts.CoreCmpPartialEqOrdering.eq
        : Ordering → Ordering → Result Bool

      /-- [core::cmp::impls::{impl core::cmp::PartialOrd<&'_0 B> for &'_1 A}::ge]:
          Source: '/rustc/library/core/src/cmp.rs', lines 2152:8-2152:40
          Name pattern: [core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::ge]
          Visibility: public -/
      @[rust_fun "core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::ge"]
      axiom Shared1A.Insts.CoreCmpPartialOrdShared0B.ge
        {A : Type} {B : Type} (PartialOrdInst : core.cmp.PartialOrd A B) :
        A → B → Result Bool

      /-- [core::cmp::impls::{impl core::cmp::PartialOrd<&'_0 B> for &'_1 A}::gt]:
          Source: '/rustc/library/core/src/cmp.rs', lines 2148:8-2148:40
          Name pattern: [core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::gt]
          Visibility: public -/
      @[rust_fun "core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::gt"]
      axiom Shared1A.Insts.CoreCmpPartialOrdShared0B.gt
        {A : Type} {B : Type} (PartialOrdInst : core.cmp.PartialOrd A B) :
        A → B → Result Bool

      /-- [core::cmp::impls::{impl core::cmp::PartialOrd<&'_0 B> for &'_1 A}::le]:
          Source: '/rustc/library/core/src/cmp.rs', lines 2144:8-2144:40
          Name pattern: [core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::le]
          Visibility: public -/
      @[rust_fun "core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::le"]
      axiom Shared1A.Insts.CoreCmpPartialOrdShared0B.le
        {A : Type} {B : Type} (PartialOrdInst : core.cmp.PartialOrd A B) :
        A → B → Result Bool

      /-- [core::cmp::impls::{impl core::cmp::PartialOrd<&'_0 B> for &'_1 A}::lt]:
          Source: '/rustc/library/core/src/cmp.rs', lines 2140:8-2140:40
          Name pattern: [core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::lt]
          Visibility: public -/
      @[rust_fun "core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::lt"]
      axiom Shared1A.Insts.CoreCmpPartialOrdShared0B.lt
        {A : Type} {B : Type} (PartialOrdInst : core.cmp.PartialOrd A B) :
        A → B → Result Bool

      /-- [core::cmp::impls::{impl core::cmp::PartialOrd<&'_0 B> for &'_1 A}::partial_cmp]:
          Source: '/rustc/library/core/src/cmp.rs', lines 2136:8-2136:61
          Name pattern: [core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::partial_cmp]
          Visibility: public -/
      @[rust_fun
        "core::cmp::impls::{core::cmp::PartialOrd<&'1 @A, &'0 @B>}::partial_cmp"]
      axiom Shared1A.Insts.CoreCmpPartialOrdShared0B.partial_cmp
        {A : Type} {B : Type} (PartialOrdInst : core.cmp.PartialOrd A B) :
        A → B → Result (Option Ordering)

      /-- [core::cmp::impls::{impl core::cmp::Ord for &'_0 A}::cmp]:
          Source: '/rustc/library/core/src/cmp.rs', lines 2179:8-2179:47
          Name pattern: [core::cmp::impls::{core::cmp::Ord<&'0 @A>}::cmp]
          Visibility: public -/
      @[rust_fun "core::cmp::impls::{core::cmp::Ord<&'0 @A>}::cmp"]
      axiom Shared0A.Insts.CoreCmpOrd.cmp
        {A : Type} (OrdInst : core.cmp.Ord A) : A → A → Result Ordering

      /-- [core::convert::num::{impl core::convert::From<u8> for i64}::from]:
          Source: '/rustc/library/core/src/convert/num.rs', lines 79:12-79:42
          Name pattern: [core::convert::num::{core::convert::From<i64, u8>}::from]
          Visibility: public -/
      @[rust_fun "core::convert::num::{core::convert::From<i64, u8>}::from"]
      axiom I64.Insts.CoreConvertFromU8.from : Std.U8 → Result Std.I64

      /-- [core::convert::num::{impl core::convert::From<u32> for i64}::from]:
          Source: '/rustc/library/core/src/convert/num.rs', lines 79:12-79:42
          Name pattern: [core::convert::num::{core::convert::From<i64, u32>}::from]
          Visibility: public -/
      @[rust_fun "core::convert::num::{core::convert::From<i64, u32>}::from"]
      axiom I64.Insts.CoreConvertFromU32.from : Std.U32 → Result Std.I64

      /-- [core::ops::arith::{impl core::ops::arith::Neg<i8> for &'_0 i8}::neg]:
          Source: '/rustc/library/core/src/internal_macros.rs', lines 10:12-10:52
          Name pattern: [core::ops::arith::{core::ops::arith::Neg<&'0 i8, i8>}::neg]
          Visibility: public -/
      @[rust_fun "core::ops::arith::{core::ops::arith::Neg<&'0 i8, i8>}::neg"]
      axiom Shared0I8.Insts.CoreOpsArithNegI8.neg : Std.I8 → Result Std.I8

      /-- [core::ops::arith::{impl core::ops::arith::Add<i8, i8> for &'_0 i8}::add]:
          Source: '/rustc/library/core/src/internal_macros.rs', lines 27:12-27:67
          Name pattern: [core::ops::arith::{core::ops::arith::Add<&'0 i8, i8, i8>}::add]
          Visibility: public -/
      @[rust_fun "core::ops::arith::{core::ops::arith::Add<&'0 i8, i8, i8>}::add"]
      axiom Shared0I8.Insts.CoreOpsArithAddI8I8.add
        : Std.I8 → Std.I8 → Result Std.I8

      /-- [core::ops::arith::{impl core::ops::arith::Div<i8, i8> for &'_0 i8}::div]:
          Source: '/rustc/library/core/src/internal_macros.rs', lines 27:12-27:67
          Name pattern: [core::ops::arith::{core::ops::arith::Div<&'0 i8, i8, i8>}::div]
          Visibility: public -/
      @[rust_fun "core::ops::arith::{core::ops::arith::Div<&'0 i8, i8, i8>}::div"]
      axiom Shared0I8.Insts.CoreOpsArithDivI8I8.div
        : Std.I8 → Std.I8 → Result Std.I8

      /-- [core::ops::bit::{impl core::ops::bit::BitOr<i8, i8> for &'_0 i8}::bitor]:
          Source: '/rustc/library/core/src/internal_macros.rs', lines 27:12-27:67
          Name pattern: [core::ops::bit::{core::ops::bit::BitOr<&'0 i8, i8, i8>}::bitor]
          Visibility: public -/
      @[rust_fun "core::ops::bit::{core::ops::bit::BitOr<&'0 i8, i8, i8>}::bitor"]
      axiom Shared0I8.Insts.CoreOpsBitBitOrI8I8.bitor
        : Std.I8 → Std.I8 → Result Std.I8

      /-- [core::ops::arith::{impl core::ops::arith::Sub<&'_0 i8, i8> for i8}::sub]:
          Source: '/rustc/library/core/src/internal_macros.rs', lines 38:12-38:68
          Name pattern: [core::ops::arith::{core::ops::arith::Sub<i8, &'0 i8, i8>}::sub]
          Visibility: public -/
      @[rust_fun "core::ops::arith::{core::ops::arith::Sub<i8, &'0 i8, i8>}::sub"]
      axiom I8.Insts.CoreOpsArithSubShared0I8I8.sub
        : Std.I8 → Std.I8 → Result Std.I8

      /-- [core::ops::arith::{impl core::ops::arith::Rem<&'_0 i8, i8> for i8}::rem]:
          Source: '/rustc/library/core/src/internal_macros.rs', lines 38:12-38:68
          Name pattern: [core::ops::arith::{core::ops::arith::Rem<i8, &'0 i8, i8>}::rem]
          Visibility: public -/
      @[rust_fun "core::ops::arith::{core::ops::arith::Rem<i8, &'0 i8, i8>}::rem"]
      axiom I8.Insts.CoreOpsArithRemShared0I8I8.rem
        : Std.I8 → Std.I8 → Result Std.I8

      /-- [core::ops::bit::{impl core::ops::bit::BitAnd<&'_0 i8, i8> for i8}::bitand]:
          Source: '/rustc/library/core/src/internal_macros.rs', lines 38:12-38:68
          Name pattern: [core::ops::bit::{core::ops::bit::BitAnd<i8, &'0 i8, i8>}::bitand]
          Visibility: public -/
      @[rust_fun "core::ops::bit::{core::ops::bit::BitAnd<i8, &'0 i8, i8>}::bitand"]
      axiom I8.Insts.CoreOpsBitBitAndShared0I8I8.bitand
        : Std.I8 → Std.I8 → Result Std.I8

      /-- [core::ops::arith::{impl core::ops::arith::Mul<&'_0 i8, i8> for &'_1 i8}::mul]:
          Source: '/rustc/library/core/src/internal_macros.rs', lines 49:12-49:68
          Name pattern: [core::ops::arith::{core::ops::arith::Mul<&'1 i8, &'0 i8, i8>}::mul]
          Visibility: public -/
      @[rust_fun
        "core::ops::arith::{core::ops::arith::Mul<&'1 i8, &'0 i8, i8>}::mul"]
      axiom Shared1I8.Insts.CoreOpsArithMulShared0I8I8.mul
        : Std.I8 → Std.I8 → Result Std.I8

      /-- [core::ops::bit::{impl core::ops::bit::BitXorAssign<&'_0 i8> for i8}::bitxor_assign]:
          Source: '/rustc/library/core/src/internal_macros.rs', lines 64:12-64:45
          Name pattern: [core::ops::bit::{core::ops::bit::BitXorAssign<i8, &'0 i8>}::bitxor_assign]
          Visibility: public -/
      @[rust_fun
        "core::ops::bit::{core::ops::bit::BitXorAssign<i8, &'0 i8>}::bitxor_assign"]
      axiom I8.Insts.CoreOpsBitBitXorAssignShared0I8.bitxor_assign
        : Std.I8 → Std.I8 → Result Std.I8

      /-- [core::iter::traits::iterator::Iterator::max]:
          Source: '/rustc/library/core/src/iter/traits/iterator.rs', lines 3252:4-3255:24
          Name pattern: [core::iter::traits::iterator::Iterator::max]
          Visibility: public -/
      @[trait_default, rust_fun "core::iter::traits::iterator::Iterator::max"]
      axiom core.iter.traits.iterator.Iterator.max.default
        {Self : Type} {Clause0_Item : Type} (IteratorInst :
        core.iter.traits.iterator.Iterator Self Clause0_Item) (cmpOrdInst :
        core.cmp.Ord Clause0_Item) :
        Self → Result (Option Clause0_Item)

      /-- [core::iter::traits::iterator::Iterator::min]:
          Source: '/rustc/library/core/src/iter/traits/iterator.rs', lines 3289:4-3292:24
          Name pattern: [core::iter::traits::iterator::Iterator::min]
          Visibility: public -/
      @[trait_default, rust_fun "core::iter::traits::iterator::Iterator::min"]
      axiom core.iter.traits.iterator.Iterator.min.default
        {Self : Type} {Clause0_Item : Type} (IteratorInst :
        core.iter.traits.iterator.Iterator Self Clause0_Item) (cmpOrdInst :
        core.cmp.Ord Clause0_Item) :
        Self → Result (Option Clause0_Item)

      /-- [core::mem::take]:
          Source: '/rustc/library/core/src/mem/mod.rs', lines 848:0-848:56
          Name pattern: [core::mem::take]
          Visibility: public -/
      @[rust_fun "core::mem::take"]
      axiom core.mem.take
        {T : Type} (defaultDefaultInst : core.default.Default T) :
        T → Result (T × T)

      /-- [core::num::{i8}::is_positive]:
          Source: '/rustc/library/core/src/num/int_macros.rs', lines 3695:8-3695:46
          Name pattern: [core::num::{i8}::is_positive]
          Visibility: public -/
      @[rust_fun "core::num::{i8}::is_positive"]
      axiom core.num.I8.is_positive : Std.I8 → Result Bool

      /-- [core::num::{i8}::is_negative]:
          Source: '/rustc/library/core/src/num/int_macros.rs', lines 3710:8-3710:46
          Name pattern: [core::num::{i8}::is_negative]
          Visibility: public -/
      @[rust_fun "core::num::{i8}::is_negative"]
      axiom core.num.I8.is_negative : Std.I8 → Result Bool

      /-- [core::num::{u8}::to_ascii_uppercase]:
          Source: '/rustc/library/core/src/num/mod.rs', lines 639:4-639:48
          Name pattern: [core::num::{u8}::to_ascii_uppercase]
          Visibility: public -/
      @[rust_fun "core::num::{u8}::to_ascii_uppercase"]
      axiom core.num.U8.to_ascii_uppercase : Std.U8 → Result Std.U8

      /-- [core::num::{u8}::to_ascii_lowercase]:
          Source: '/rustc/library/core/src/num/mod.rs', lines 664:4-664:48
          Name pattern: [core::num::{u8}::to_ascii_lowercase]
          Visibility: public -/
      @[rust_fun "core::num::{u8}::to_ascii_lowercase"]
      axiom core.num.U8.to_ascii_lowercase : Std.U8 → Result Std.U8

      /-- [core::num::{u8}::is_ascii_alphabetic]:
          Source: '/rustc/library/core/src/num/mod.rs', lines 778:4-778:51
          Name pattern: [core::num::{u8}::is_ascii_alphabetic]
          Visibility: public -/
      @[rust_fun "core::num::{u8}::is_ascii_alphabetic"]
      axiom core.num.U8.is_ascii_alphabetic : Std.U8 → Result Bool

      /-- [core::num::{u8}::is_ascii_uppercase]:
          Source: '/rustc/library/core/src/num/mod.rs', lines 812:4-812:50
          Name pattern: [core::num::{u8}::is_ascii_uppercase]
          Visibility: public -/
      @[rust_fun "core::num::{u8}::is_ascii_uppercase"]
      axiom core.num.U8.is_ascii_uppercase : Std.U8 → Result Bool

      /-- [core::num::{u8}::is_ascii_lowercase]:
          Source: '/rustc/library/core/src/num/mod.rs', lines 846:4-846:50
          Name pattern: [core::num::{u8}::is_ascii_lowercase]
          Visibility: public -/
      @[rust_fun "core::num::{u8}::is_ascii_lowercase"]
      axiom core.num.U8.is_ascii_lowercase : Std.U8 → Result Bool

      /-- [core::num::{u8}::is_ascii_alphanumeric]:
          Source: '/rustc/library/core/src/num/mod.rs', lines 883:4-883:53
          Name pattern: [core::num::{u8}::is_ascii_alphanumeric]
          Visibility: public -/
      @[rust_fun "core::num::{u8}::is_ascii_alphanumeric"]
      axiom core.num.U8.is_ascii_alphanumeric : Std.U8 → Result Bool

      /-- [core::num::{u8}::is_ascii_whitespace]:
          Source: '/rustc/library/core/src/num/mod.rs', lines 1111:4-1111:51
          Name pattern: [core::num::{u8}::is_ascii_whitespace]
          Visibility: public -/
      @[rust_fun "core::num::{u8}::is_ascii_whitespace"]
      axiom core.num.U8.is_ascii_whitespace : Std.U8 → Result Bool

      /-- [core::ops::range::{core::ops::range::Range<Idx>}::contains]:
          Source: '/rustc/library/core/src/ops/range.rs', lines 123:4-126:44
          Name pattern: [core::ops::range::{core::ops::range::Range<@Idx>}::contains]
          Visibility: public -/
      @[rust_fun "core::ops::range::{core::ops::range::Range<@Idx>}::contains"]
      axiom core.ops.range.Range.contains
        {Idx : Type} {U : Type} (cmpPartialOrdInst : core.cmp.PartialOrd Idx Idx)
        (cmpPartialOrdInst1 : core.cmp.PartialOrd Idx U) (cmpPartialOrdInst2 :
        core.cmp.PartialOrd U Idx) :
        core.ops.range.Range Idx → U → Result Bool

      /-- [core::ops::range::{core::ops::range::RangeInclusive<Idx>}::contains]:
          Source: '/rustc/library/core/src/ops/range.rs', lines 522:4-525:44
          Name pattern: [core::ops::range::{core::ops::range::RangeInclusive<@Idx>}::contains]
          Visibility: public -/
      @[rust_fun
        "core::ops::range::{core::ops::range::RangeInclusive<@Idx>}::contains"]
      axiom core.ops.range.RangeInclusive.contains
        {Idx : Type} {U : Type} (cmpPartialOrdInst : core.cmp.PartialOrd Idx Idx)
        (cmpPartialOrdInst1 : core.cmp.PartialOrd Idx U) (cmpPartialOrdInst2 :
        core.cmp.PartialOrd U Idx) :
        core.ops.range.RangeInclusive Idx → U → Result Bool

      /-- [core::option::{core::option::Option<T>}::as_ref]:
          Source: '/rustc/library/core/src/option.rs', lines 744:4-744:44
          Name pattern: [core::option::{core::option::Option<@T>}::as_ref]
          Visibility: public -/
      @[rust_fun "core::option::{core::option::Option<@T>}::as_ref"]
      axiom core.option.Option.as_ref {T : Type} : Option T → Result (Option T)

      /-- [core::option::{core::option::Option<T>}::as_mut]:
          Source: '/rustc/library/core/src/option.rs', lines 766:4-766:52
          Name pattern: [core::option::{core::option::Option<@T>}::as_mut]
          Visibility: public -/
      @[rust_fun "core::option::{core::option::Option<@T>}::as_mut"]
      axiom core.option.Option.as_mut
        {T : Type} : Option T → Result ((Option T) × (Option T → Option T))

      /-- [core::option::{core::option::Option<T>}::or]:
          Source: '/rustc/library/core/src/option.rs', lines 1621:4-1623:28
          Name pattern: [core::option::{core::option::Option<@T>}::or]
          Visibility: public -/
      @[rust_fun "core::option::{core::option::Option<@T>}::or"]
      axiom core.option.Option.or
        {T : Type} : Option T → Option T → Result (Option T)

      /-- [core::option::{core::option::Option<T>}::replace]:
          Source: '/rustc/library/core/src/option.rs', lines 1958:4-1958:58
          Name pattern: [core::option::{core::option::Option<@T>}::replace]
          Visibility: public -/
      @[rust_fun "core::option::{core::option::Option<@T>}::replace"]
      axiom core.option.Option.replace
        {T : Type} : Option T → T → Result ((Option T) × (Option T))

      /-- [core::option::{core::option::Option<&'_0 T>}::copied]:
          Source: '/rustc/library/core/src/option.rs', lines 2134:4-2136:16
          Name pattern: [core::option::{core::option::Option<&'0 @T>}::copied]
          Visibility: public -/
      @[rust_fun "core::option::{core::option::Option<&'0 @T>}::copied"]
      axiom core.option.OptionShared0T.copied
        {T : Type} (markerCopyInst : core.marker.Copy T) :
        Option T → Result (Option T)

      /-- [core::option::{core::option::Option<&'_0 T>}::cloned]:
          Source: '/rustc/library/core/src/option.rs', lines 2160:4-2162:17
          Name pattern: [core::option::{core::option::Option<&'0 @T>}::cloned]
          Visibility: public -/
      @[rust_fun "core::option::{core::option::Option<&'0 @T>}::cloned"]
      axiom core.option.OptionShared0T.cloned
        {T : Type} (cloneCloneInst : core.clone.Clone T) :
        Option T → Result (Option T)

      /-- [core::option::{impl core::clone::Clone for core::option::Option<T>}::clone]:
          Source: '/rustc/library/core/src/option.rs', lines 2276:4-2276:27
          Name pattern: [core::option::{core::clone::Clone<core::option::Option<@T>>}::clone]
          Visibility: public -/
      @[rust_fun
        "core::option::{core::clone::Clone<core::option::Option<@T>>}::clone"]
      axiom core.option.Option.Insts.CoreCloneClone.clone
        {T : Type} (cloneCloneInst : core.clone.Clone T) :
        Option T → Result (Option T)

      /-- [core::option::{impl core::cmp::PartialEq<core::option::Option<T>> for core::option::Option<T>}::eq]:
          Source: '/rustc/library/core/src/option.rs', lines 2439:4-2439:38
          Name pattern: [core::option::{core::cmp::PartialEq<core::option::Option<@T>, core::option::Option<@T>>}::eq]
          Visibility: public -/
      @[rust_fun
        "core::option::{core::cmp::PartialEq<core::option::Option<@T>, core::option::Option<@T>>}::eq"]
      axiom core.option.Option.Insts.CoreCmpPartialEqOption.eq
        {T : Type} (cmpPartialEqInst : core.cmp.PartialEq T T) :
        Option T → Option T → Result Bool

      /-- [core::slice::{[T]}::first]:
          Source: '/rustc/library/core/src/slice/mod.rs', lines 155:4-155:43
          Name pattern: [core::slice::{[@T]}::first]
          Visibility: public -/
      @[rust_fun "core::slice::{[@T]}::first"]
      axiom core.slice.Slice.first {T : Type} : Slice T → Result (Option T)

      /-- [core::slice::{[T]}::first_mut]:
          Source: '/rustc/library/core/src/slice/mod.rs', lines 178:4-178:55
          Name pattern: [core::slice::{[@T]}::first_mut]
          Visibility: public -/
      @[rust_fun "core::slice::{[@T]}::first_mut"]
      axiom core.slice.Slice.first_mut
        {T : Type} : Slice T → Result ((Option T) × (Option T → Slice T))

      /-- [core::slice::{[T]}::last]:
          Source: '/rustc/library/core/src/slice/mod.rs', lines 281:4-281:42
          Name pattern: [core::slice::{[@T]}::last]
          Visibility: public -/
      @[rust_fun "core::slice::{[@T]}::last"]
      axiom core.slice.Slice.last {T : Type} : Slice T → Result (Option T)

      /-- [core::slice::{[T]}::last_mut]:
          Source: '/rustc/library/core/src/slice/mod.rs', lines 304:4-304:54
          Name pattern: [core::slice::{[@T]}::last_mut]
          Visibility: public -/
      @[rust_fun "core::slice::{[@T]}::last_mut"]
      axiom core.slice.Slice.last_mut
        {T : Type} : Slice T → Result ((Option T) × (Option T → Slice T))

      /-- [core::slice::{[T]}::starts_with]:
          Source: '/rustc/library/core/src/slice/mod.rs', lines 2619:4-2621:21
          Name pattern: [core::slice::{[@T]}::starts_with]
          Visibility: public -/
      @[rust_fun "core::slice::{[@T]}::starts_with"]
      axiom core.slice.Slice.starts_with
        {T : Type} (cmpPartialEqInst : core.cmp.PartialEq T T) :
        Slice T → Slice T → Result Bool

      /-- [core::slice::{[T]}::ends_with]:
          Source: '/rustc/library/core/src/slice/mod.rs', lines 2650:4-2652:21
          Name pattern: [core::slice::{[@T]}::ends_with]
          Visibility: public -/
      @[rust_fun "core::slice::{[@T]}::ends_with"]
      axiom core.slice.Slice.ends_with
        {T : Type} (cmpPartialEqInst : core.cmp.PartialEq T T) :
        Slice T → Slice T → Result Bool

      /-- [core::slice::{[T]}::rotate_left]:
          Source: '/rustc/library/core/src/slice/mod.rs', lines 3884:4-3884:51
          Name pattern: [core::slice::{[@T]}::rotate_left]
          Visibility: public -/
      @[rust_fun "core::slice::{[@T]}::rotate_left"]
      axiom core.slice.Slice.rotate_left
        {T : Type} : Slice T → Std.Usize → Result (Slice T)

      /-- [core::slice::{[T]}::rotate_right]:
          Source: '/rustc/library/core/src/slice/mod.rs', lines 3930:4-3930:50
          Name pattern: [core::slice::{[@T]}::rotate_right]
          Visibility: public -/
      @[rust_fun "core::slice::{[@T]}::rotate_right"]
      axiom core.slice.Slice.rotate_right
        {T : Type} : Slice T → Std.Usize → Result (Slice T)

      /-- [core::tuple::{impl core::cmp::PartialEq<(U, T)> for (U, T)}::eq]:
          Source: '/rustc/library/core/src/tuple.rs', lines 30:16-30:55
          Name pattern: [core::tuple::{core::cmp::PartialEq<(@U, @T), (@U, @T)>}::eq]
          Visibility: public -/
      @[rust_fun "core::tuple::{core::cmp::PartialEq<(@U, @T), (@U, @T)>}::eq"]
      axiom Pair.Insts.CoreCmpPartialEqPair.eq
        {U : Type} {T : Type} (cmpPartialEqInst : core.cmp.PartialEq U U)
        (cmpPartialEqInst1 : core.cmp.PartialEq T T) :
        (U × T) → (U × T) → Result Bool

      /-- [core::tuple::{impl core::cmp::PartialEq<(U, T)> for (U, T)}::ne]:
          Source: '/rustc/library/core/src/tuple.rs', lines 34:16-34:55
          Name pattern: [core::tuple::{core::cmp::PartialEq<(@U, @T), (@U, @T)>}::ne]
          Visibility: public -/
      @[rust_fun "core::tuple::{core::cmp::PartialEq<(@U, @T), (@U, @T)>}::ne"]
      axiom Pair.Insts.CoreCmpPartialEqPair.ne
        {U : Type} {T : Type} (cmpPartialEqInst : core.cmp.PartialEq U U)
        (cmpPartialEqInst1 : core.cmp.PartialEq T T) :
        (U × T) → (U × T) → Result Bool

      /-- [core::tuple::{impl core::cmp::PartialOrd<(U, T)> for (U, T)}::lt]:
          Source: '/rustc/library/core/src/tuple.rs', lines 74:16-74:55
          Name pattern: [core::tuple::{core::cmp::PartialOrd<(@U, @T), (@U, @T)>}::lt]
          Visibility: public -/
      @[rust_fun "core::tuple::{core::cmp::PartialOrd<(@U, @T), (@U, @T)>}::lt"]
      axiom Pair.Insts.CoreCmpPartialOrdPair.lt
        {U : Type} {T : Type} (cmpPartialOrdInst : core.cmp.PartialOrd U U)
        (cmpPartialOrdInst1 : core.cmp.PartialOrd T T) :
        (U × T) → (U × T) → Result Bool

      /-- [core::tuple::{impl core::cmp::PartialOrd<(U, T)> for (U, T)}::le]:
          Source: '/rustc/library/core/src/tuple.rs', lines 78:16-78:55
          Name pattern: [core::tuple::{core::cmp::PartialOrd<(@U, @T), (@U, @T)>}::le]
          Visibility: public -/
      @[rust_fun "core::tuple::{core::cmp::PartialOrd<(@U, @T), (@U, @T)>}::le"]
      axiom Pair.Insts.CoreCmpPartialOrdPair.le
        {U : Type} {T : Type} (cmpPartialOrdInst : core.cmp.PartialOrd U U)
        (cmpPartialOrdInst1 : core.cmp.PartialOrd T T) :
        (U × T) → (U × T) → Result Bool

      /-- [core::tuple::{impl core::cmp::PartialOrd<(U, T)> for (U, T)}::ge]:
          Source: '/rustc/library/core/src/tuple.rs', lines 82:16-82:55
          Name pattern: [core::tuple::{core::cmp::PartialOrd<(@U, @T), (@U, @T)>}::ge]
          Visibility: public -/
      @[rust_fun "core::tuple::{core::cmp::PartialOrd<(@U, @T), (@U, @T)>}::ge"]
      axiom Pair.Insts.CoreCmpPartialOrdPair.ge
        {U : Type} {T : Type} (cmpPartialOrdInst : core.cmp.PartialOrd U U)
        (cmpPartialOrdInst1 : core.cmp.PartialOrd T T) :
        (U × T) → (U × T) → Result Bool

      /-- [core::tuple::{impl core::cmp::PartialOrd<(U, T)> for (U, T)}::gt]:
          Source: '/rustc/library/core/src/tuple.rs', lines 86:16-86:55
          Name pattern: [core::tuple::{core::cmp::PartialOrd<(@U, @T), (@U, @T)>}::gt]
          Visibility: public -/
      @[rust_fun "core::tuple::{core::cmp::PartialOrd<(@U, @T), (@U, @T)>}::gt"]
      axiom Pair.Insts.CoreCmpPartialOrdPair.gt
        {U : Type} {T : Type} (cmpPartialOrdInst : core.cmp.PartialOrd U U)
        (cmpPartialOrdInst1 : core.cmp.PartialOrd T T) :
        (U × T) → (U × T) → Result Bool

      /-- [core::tuple::{impl core::cmp::Ord for (U, T)}::cmp]:
          Source: '/rustc/library/core/src/tuple.rs', lines 115:16-115:60
          Name pattern: [core::tuple::{core::cmp::Ord<(@U, @T)>}::cmp]
          Visibility: public -/
      @[rust_fun "core::tuple::{core::cmp::Ord<(@U, @T)>}::cmp"]
      axiom Pair.Insts.CoreCmpOrd.cmp
        {U : Type} {T : Type} (cmpOrdInst : core.cmp.Ord U) (cmpOrdInst1 :
        core.cmp.Ord T) :
        (U × T) → (U × T) → Result Ordering

      /-- [alloc::slice::{impl alloc::borrow::ToOwned<alloc::vec::Vec<T>> for [T]}::to_owned]:
          Source: '/rustc/library/alloc/src/slice.rs', lines 841:4-841:32
          Name pattern: [alloc::slice::{alloc::borrow::ToOwned<[@T], alloc::vec::Vec<@T>>}::to_owned]
          Visibility: public -/
      @[rust_fun
        "alloc::slice::{alloc::borrow::ToOwned<[@T], alloc::vec::Vec<@T>>}::to_owned"]
      axiom Slice.Insts.AllocBorrowToOwnedVec.to_owned
        {T : Type} (corecloneCloneInst : core.clone.Clone T) :
        Slice T → Result (alloc.vec.Vec T)

      /-- [alloc::vec::{alloc::vec::Vec<T>}::as_slice]:
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 1823:4-1823:40
          Name pattern: [alloc::vec::{alloc::vec::Vec<@T>}::as_slice]
          Visibility: public -/
      @[rust_fun "alloc::vec::{alloc::vec::Vec<@T>}::as_slice"]
      axiom alloc.vec.Vec.as_slice
        {T : Type} (A : Type) : alloc.vec.Vec T → Result (Slice T)

      /-- [alloc::vec::{alloc::vec::Vec<T>}::swap_remove]:
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 2223:4-2223:52
          Name pattern: [alloc::vec::{alloc::vec::Vec<@T>}::swap_remove]
          Visibility: public -/
      @[rust_fun "alloc::vec::{alloc::vec::Vec<@T>}::swap_remove"]
      axiom alloc.vec.Vec.swap_remove
        {T : Type} (A : Type) :
        alloc.vec.Vec T → Std.Usize → Result (T × (alloc.vec.Vec T))

      /-- [alloc::vec::{alloc::vec::Vec<T>}::append]:
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 2893:4-2893:46
          Name pattern: [alloc::vec::{alloc::vec::Vec<@T>}::append]
          Visibility: public -/
      @[rust_fun "alloc::vec::{alloc::vec::Vec<@T>}::append"]
      axiom alloc.vec.Vec.append
        {T : Type} (A : Type) :
        alloc.vec.Vec T → alloc.vec.Vec T → Result ((alloc.vec.Vec T) ×
          (alloc.vec.Vec T))

      /-- [alloc::vec::{alloc::vec::Vec<T>}::split_off]:
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 3080:4-3082:17
          Name pattern: [alloc::vec::{alloc::vec::Vec<@T>}::split_off]
          Visibility: public -/
      @[rust_fun "alloc::vec::{alloc::vec::Vec<@T>}::split_off"]
      axiom alloc.vec.Vec.split_off
        {T : Type} {A : Type} (corecloneCloneInst : core.clone.Clone A) :
        alloc.vec.Vec T → Std.Usize → Result ((alloc.vec.Vec T) × (alloc.vec.Vec
          T))

      /-- [alloc::vec::{alloc::vec::Vec<T>}::dedup]:
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 3663:4-3663:27
          Name pattern: [alloc::vec::{alloc::vec::Vec<@T>}::dedup]
          Visibility: public -/
      @[rust_fun "alloc::vec::{alloc::vec::Vec<@T>}::dedup"]
      axiom alloc.vec.Vec.dedup
        {T : Type} (A : Type) (corecmpPartialEqInst : core.cmp.PartialEq T T) :
        alloc.vec.Vec T → Result (alloc.vec.Vec T)

      /-- [alloc::vec::{impl core::cmp::PartialOrd<alloc::vec::Vec<T>> for alloc::vec::Vec<T>}::partial_cmp]:
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 4226:4-4226:65
          Name pattern: [alloc::vec::{core::cmp::PartialOrd<alloc::vec::Vec<@T>, alloc::vec::Vec<@T>>}::partial_cmp]
          Visibility: public -/
      @[rust_fun
        "alloc::vec::{core::cmp::PartialOrd<alloc::vec::Vec<@T>, alloc::vec::Vec<@T>>}::partial_cmp"]
      axiom alloc.vec.Vec.Insts.CoreCmpPartialOrdVec.partial_cmp
        {T : Type} (A1 : Type) (A2 : Type) (corecmpPartialOrdInst :
        core.cmp.PartialOrd T T) :
        alloc.vec.Vec T → alloc.vec.Vec T → Result (Option Ordering)

      /-- [alloc::vec::{impl core::cmp::Ord for alloc::vec::Vec<T>}::cmp]:
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 4238:4-4238:43
          Name pattern: [alloc::vec::{core::cmp::Ord<alloc::vec::Vec<@T>>}::cmp]
          Visibility: public -/
      @[rust_fun "alloc::vec::{core::cmp::Ord<alloc::vec::Vec<@T>>}::cmp"]
      axiom alloc.vec.Vec.Insts.CoreCmpOrd.cmp
        {T : Type} (A : Type) (corecmpOrdInst : core.cmp.Ord T) :
        alloc.vec.Vec T → alloc.vec.Vec T → Result Ordering

      /-- [alloc::vec::{impl core::default::Default for alloc::vec::Vec<T>}::default]:
          Source: '/rustc/library/alloc/src/vec/mod.rs', lines 4262:4-4262:26
          Name pattern: [alloc::vec::{core::default::Default<alloc::vec::Vec<@T>>}::default]
          Visibility: public -/
      @[rust_fun
        "alloc::vec::{core::default::Default<alloc::vec::Vec<@T>>}::default"]
      axiom alloc.vec.Vec.Insts.CoreDefaultDefault.default
        (T : Type) : Result (alloc.vec.Vec T)

      /-- [alloc::vec::partial_eq::{impl core::cmp::PartialEq<&'_0 [U]> for alloc::vec::Vec<T>}::eq]:
          Source: '/rustc/library/alloc/src/vec/partial_eq.rs', lines 15:12-15:46
          Name pattern: [alloc::vec::partial_eq::{core::cmp::PartialEq<alloc::vec::Vec<@T>, &'0 [@U]>}::eq]
          Visibility: public -/
      @[rust_fun
        "alloc::vec::partial_eq::{core::cmp::PartialEq<alloc::vec::Vec<@T>, &'0 [@U]>}::eq"]
      axiom alloc.vec.Vec.Insts.CoreCmpPartialEqShared0Slice.eq
        {T : Type} {U : Type} (A : Type) (corecmpPartialEqInst : core.cmp.PartialEq T
        U) :
        alloc.vec.Vec T → Slice U → Result Bool

      /-- [alloc::vec::partial_eq::{impl core::cmp::PartialEq<alloc::vec::Vec<U>> for &'_0 [T]}::eq]:
          Source: '/rustc/library/alloc/src/vec/partial_eq.rs', lines 15:12-15:46
          Name pattern: [alloc::vec::partial_eq::{core::cmp::PartialEq<&'0 [@T], alloc::vec::Vec<@U>>}::eq]
          Visibility: public -/
      @[rust_fun
        "alloc::vec::partial_eq::{core::cmp::PartialEq<&'0 [@T], alloc::vec::Vec<@U>>}::eq"]
      axiom Shared0Slice.Insts.CoreCmpPartialEqVec.eq
        {T : Type} {U : Type} (A : Type) (corecmpPartialEqInst : core.cmp.PartialEq T
        U) :
        Slice T → alloc.vec.Vec U → Result Bool

    Types.lean: |
      -- THIS FILE WAS AUTOMATICALLY GENERATED BY AENEAS
      -- [solution]: type definitions
      import Aeneas
      import Solution.TypesExternal
      open Aeneas Aeneas.Std Result ControlFlow Error
      set_option linter.dupNamespace false
      set_option linter.hashCommand false
      set_option linter.unusedVariables false

      /- You can set the `maxHeartbeats` value with the `-max-heartbeats` CLI option -/
      set_option maxHeartbeats 1000000

      /- You can set the `maxRecDepth` value with the `-max-recdepth` CLI option -/
      set_option maxRecDepth 2048

      namespace solution

      /-- [solution::Point]
          Source: 'solution.rs', lines 2:0-5:1 -/
      structure Point where
        x : Std.I8
        y : Std.I8

      end solution
    TypesExternal_Template.lean: |+
      -- THIS FILE WAS AUTOMATICALLY GENERATED BY AENEAS
      -- [solution]: external types.
      -- This is a template file: rename it to "TypesExternal.lean" and fill the holes.
      import Aeneas
      open Aeneas Aeneas.Std Result ControlFlow Error
      set_option linter.dupNamespace false
      set_option linter.hashCommand false
      set_option linter.unusedVariables false

      /- You can set the `maxHeartbeats` value with the `-max-heartbeats` CLI option -/
      set_option maxHeartbeats 1000000

      /- You can set the `maxRecDepth` value with the `-max-recdepth` CLI option -/
      set_option maxRecDepth 2048

      /-- [core::array::iter::IntoIter]
          Source: '/rustc/library/core/src/array/iter.rs', lines 20:0-20:38
          Name pattern: [core::array::iter::IntoIter]
          Visibility: public -/
      @[rust_type "core::array::iter::IntoIter"]
      axiom core.array.iter.IntoIter (T : Type) (N : Std.Usize) : Type

...
