import Aeneas.Std.Vec

/-! Iterators over ranges, slices and vectors, and the adapters that take no closure. -/

namespace Aeneas.Std
open Result

variable {T I J Item Other : Type}

structure core.iter.traits.iterator.Iterator (Self Item : Type) where
  next : Self → Result (Option Item × Self)

open core.iter.traits.iterator (Iterator)

structure core.iter.traits.double_ended.DoubleEndedIterator (Self Item : Type) where
  iteratorInst : Iterator Self Item
  next_back : Self → Result (Option Item × Self)

structure core.iter.traits.accum.Sum (Self Item : Type) where
  sum : {I : Type} → Iterator I Item → I → Result Self

open core.iter.traits.double_ended (DoubleEndedIterator)

/-! ### Ranges -/

/-- A type that ranges run over. A range only steps towards its other end, so its steps never fail. -/
structure core.iter.range.Step (Self : Type) where
  lt : Self → Self → Bool
  forward : Self → Result Self
  backward : Self → Result Self

open core.iter.range (Step)

each_sign% (
  def core.iter.range.SCALARStep (ty : SCALARTy) : Step (SCALAR ty) where
    lt x y := x.val < y.val
    forward x := SCALAR.tryMk ty (x.val + 1)
    backward x := SCALAR.tryMk ty (x.val - 1)
)

each_integer% (abbrev core.iter.range.StepINT : Step INT := core.iter.range.SCALARStep .INT)

structure core.ops.range.RangeInclusive (Idx : Type) where
  (start «end» : Idx)
  exhausted : Bool

open core.ops.range (Range RangeInclusive)

def core.iter.range.IteratorRange.next (step : Step T) (r : Range T) : Result (Option T × Range T) :=
  if step.lt r.start r.end then do
    let start ← step.forward r.start
    ok (some r.start, { r with start })
  else ok (none, r)

abbrev core.iter.traits.iterator.IteratorRange (step : Step T) : Iterator (Range T) T :=
  ⟨core.iter.range.IteratorRange.next step⟩

namespace core.ops.range

def Range.Insts.CoreIterTraitsDoubleEndedIterator.next_back (step : Step T) (r : Range T) :
    Result (Option T × Range T) :=
  if step.lt r.start r.end then do
    let last ← step.backward r.end
    ok (some last, { r with «end» := last })
  else ok (none, r)

abbrev Range.Insts.DoubleEndedIterator (step : Step T) : DoubleEndedIterator (Range T) T :=
  ⟨core.iter.traits.iterator.IteratorRange step, Range.Insts.CoreIterTraitsDoubleEndedIterator.next_back step⟩

abbrev RangeInclusive.new (start «end» : T) : Result (RangeInclusive T) := ok ⟨start, «end», false⟩

namespace RangeInclusive.Insts

def CoreIterTraitsIteratorIterator.next (step : Step T) (r : RangeInclusive T) : Result (Option T × RangeInclusive T) :=
  if r.exhausted || step.lt r.end r.start then ok (none, r)
  else if step.lt r.start r.end then do
    let start ← step.forward r.start
    ok (some r.start, { r with start })
  else ok (some r.start, { r with exhausted := true })

def CoreIterTraitsDoubleEndedIterator.next_back (step : Step T) (r : RangeInclusive T) :
    Result (Option T × RangeInclusive T) :=
  if r.exhausted || step.lt r.end r.start then ok (none, r)
  else if step.lt r.start r.end then do
    let last ← step.backward r.end
    ok (some r.end, { r with «end» := last })
  else ok (some r.end, { r with exhausted := true })

abbrev CoreIterTraitsIteratorIterator (step : Step T) : Iterator (RangeInclusive T) T :=
  ⟨CoreIterTraitsIteratorIterator.next step⟩

abbrev CoreIterTraitsDouble_endedDoubleEndedIterator (step : Step T) : DoubleEndedIterator (RangeInclusive T) T :=
  ⟨CoreIterTraitsIteratorIterator step, CoreIterTraitsDoubleEndedIterator.next_back step⟩

end RangeInclusive.Insts
end core.ops.range

/-! ### Slices and vectors -/

/-- The items to come are those of `slice` from `i` on. -/
structure core.slice.iter.Iter (T : Type) where
  slice : Slice T
  i : Nat

open core.slice.iter (Iter)

abbrev core.slice.Slice.iter (s : Slice T) : Result (Iter T) := ok ⟨s, 0⟩
abbrev SharedSlice.Insts.CoreIterTraitsCollectIntoIteratorSharedIter.into_iter (s : Slice T) := core.slice.Slice.iter s

abbrev SharedArray.Insts.CoreIterTraitsCollectIntoIteratorSharedIter.into_iter {n} (a : Array T n) :=
  core.slice.Slice.iter a.to_slice

abbrev SharedAVec.Insts.CoreIterTraitsCollectIntoIteratorSharedATIter.into_iter (_ : Type) (v : alloc.vec.Vec T) :=
  core.slice.Slice.iter v

def core.slice.iter.IteratorSliceIter.next (it : Iter T) : Result (Option T × Iter T) :=
  match it.slice.val[it.i]? with
  | some x => ok (some x, { it with i := it.i + 1 })
  | none => ok (none, it)

abbrev core.iter.traits.iterator.IteratorSliceIter (T : Type) : Iterator (Iter T) T :=
  ⟨core.slice.iter.IteratorSliceIter.next⟩

namespace core.slice.iter.Iter.Insts

def CoreIterTraitsDouble_endedDoubleEndedIteratorSharedT.next_back (it : Iter T) : Result (Option T × Iter T) :=
  if it.i < it.slice.val.length then
    ok (it.slice.val.getLast?, { it with slice := it.slice.take (it.slice.val.length - 1) })
  else ok (none, it)

abbrev CoreIterTraitsDouble_endedDoubleEndedIteratorSharedT (T : Type) : DoubleEndedIterator (Iter T) T :=
  ⟨core.iter.traits.iterator.IteratorSliceIter T, CoreIterTraitsDouble_endedDoubleEndedIteratorSharedT.next_back⟩

end core.slice.iter.Iter.Insts

/-- The items to come. -/
abbrev alloc.vec.into_iter.IntoIter (T : Type) := alloc.vec.Vec T

open alloc.vec.into_iter (IntoIter)

abbrev alloc.vec.IntoIteratorVec.into_iter (v : alloc.vec.Vec T) : Result (IntoIter T) := ok v

def alloc.vec.into_iter.IteratorIntoIter.next (it : IntoIter T) : Result (Option T × IntoIter T) :=
  ok (it.val.head?, it.drop 1#usize)

abbrev core.iter.traits.iterator.IteratorVecIntoIter (T : Type) : Iterator (IntoIter T) T :=
  ⟨alloc.vec.into_iter.IteratorIntoIter.next⟩

/-! ### Adapters -/

namespace core.iter.adapters

structure rev.Rev (I : Type) where
  iter : I

structure enumerate.Enumerate (I : Type) where
  iter : I
  count : Usize

structure step_by.StepBy (I : Type) where
  iter : I
  step_by : Usize

def rev.Rev.Insts.CoreIterTraitsIteratorIterator.next (inst : DoubleEndedIterator I Item) (it : rev.Rev I) :
    Result (Option Item × rev.Rev I) := do
  let (item, iter) ← inst.next_back it.iter
  ok (item, ⟨iter⟩)

def enumerate.IteratorEnumerate.next (inst : Iterator I Item) (it : enumerate.Enumerate I) :
    Result (Option (Usize × Item) × enumerate.Enumerate I) := do
  let (item, iter) ← inst.next it.iter
  match item with
  | none => ok (none, { it with iter })
  | some x =>
    let count ← it.count + 1#usize
    ok (some (it.count, x), ⟨iter, count⟩)

def step_by.skipN (inst : Iterator I Item) (it : I) : Nat → Result I
  | 0 => ok it
  | count + 1 => do
    let (item, it) ← inst.next it
    if item.isSome then skipN inst it count else ok it

/-- Skips at once what Rust skips at the next call: the same, for an inner iterator that cannot fail. -/
def step_by.IteratorStepBy.next (inst : Iterator I Item) (it : step_by.StepBy I) :
    Result (Option Item × step_by.StepBy I) := do
  let (item, iter) ← inst.next it.iter
  let iter ← skipN inst iter (it.step_by.val - 1)
  ok (item, { it with iter })

abbrev rev.Rev.Insts.CoreIterTraitsIteratorIterator (inst : DoubleEndedIterator I Item) : Iterator (rev.Rev I) Item :=
  ⟨CoreIterTraitsIteratorIterator.next inst⟩

end core.iter.adapters

namespace core.iter.traits.iterator
open core.iter.adapters

abbrev IteratorEnumerate (inst : Iterator I Item) : Iterator (enumerate.Enumerate I) (Usize × Item) :=
  ⟨enumerate.IteratorEnumerate.next inst⟩

abbrev IteratorStepBy (inst : Iterator I Item) : Iterator (step_by.StepBy I) Item := ⟨step_by.IteratorStepBy.next inst⟩

abbrev Iterator.rev.trait_default (_ : Iterator I Item) (_ : DoubleEndedIterator I Other) (it : I) :
    Result (adapters.rev.Rev I) := ok ⟨it⟩

abbrev Iterator.enumerate.trait_default (_ : Iterator I Item) (it : I) : Result (adapters.enumerate.Enumerate I) :=
  ok ⟨it, 0#usize⟩

def Iterator.step_by.trait_default (_ : Iterator I Item) (it : I) (stride : Usize) :
    Result (adapters.step_by.StepBy I) :=
  if stride.val = 0 then fail .panic else ok ⟨it, stride⟩

abbrev Iterator.sum.default (inst : Iterator I Item) (sumInst : accum.Sum T Item) (it : I) : Result T :=
  sumInst.sum inst it

end core.iter.traits.iterator

each_sign% (
  /-- Adds from the left, and fails at the first partial sum that overflows. -/
  def SCALAR.sum {ty} (inst : Iterator I (SCALAR ty)) (it : I) : Result (SCALAR ty) :=
    loop (x := (it, default)) fun (it, total) => do
      let (item, it) ← inst.next it
      match item with
      | none => ok (.done total)
      | some x =>
        let total ← total + x
        ok (.cont (it, total))
)

each_integer% (
  abbrev INT.Insts.CoreIterTraitsAccumSumINT.sum (inst : Iterator I INT) (it : I) := SCALAR.sum inst it
  abbrev INT.Insts.CoreIterTraitsAccumSumSharedAINT.sum (inst : Iterator I INT) (it : I) := SCALAR.sum inst it
)

end Aeneas.Std
