import Aeneas.Specs.Slice
import Aeneas.Std.Iter

/-! The specifications of iterators. Each is one `match` on the item, which `step*` opens when the program does. -/

namespace Aeneas.Std
open Result core.ops.range core.iter.range core.iter.adapters core.iter.traits.iterator core.slice.iter

variable {T : Type}

each_sign% (
  namespace SCALAR
  variable {ty : SCALARTy}

  private theorem forward_spec (x y : SCALAR ty) (h : x.val < y.val) :
      (SCALARStep ty).forward x ⦃ z => z.val = x.val + 1 ⦄ := by
    apply tryMk_spec <;> scalar_tac

  private theorem backward_spec (x y : SCALAR ty) (h : y.val < x.val) :
      (SCALARStep ty).backward x ⦃ z => z.val + 1 = x.val ⦄ := by
    refine spec_mono (P₀ := fun z => z.val = x.val - 1) ?_ (by omega)
    apply tryMk_spec <;> scalar_tac

  @[local simp] private theorem step_lt (x y : SCALAR ty) : (SCALARStep ty).lt x y = decide (x.val < y.val) := rfl

  @[step] theorem range_next_spec (r : Range (SCALAR ty)) :
      IteratorRange.next (SCALARStep ty) r ⦃ o iter => match o with
      | none => r.end.val ≤ r.start.val ∧ iter.start = r.start ∧ iter.end = r.end
      | some i => i = r.start ∧ r.start.val < r.end.val ∧ iter.start.val = r.start.val + 1 ∧ iter.end = r.end ⦄ := by
    simp only [IteratorRange.next, step_lt, decide_eq_true_eq]
    split
    · exact spec_bind (forward_spec _ _ ‹_›) (by simp [*])
    · simp; omega

  @[step] theorem range_next_back_spec (r : Range (SCALAR ty)) :
      Range.Insts.CoreIterTraitsDoubleEndedIterator.next_back (SCALARStep ty) r ⦃ o iter => match o with
      | none => r.end.val ≤ r.start.val ∧ iter.start = r.start ∧ iter.end = r.end
      | some i => i.val + 1 = r.end.val ∧ r.start.val < r.end.val ∧ iter.start = r.start ∧ iter.end = i ⦄ := by
    simp only [Range.Insts.CoreIterTraitsDoubleEndedIterator.next_back, step_lt, decide_eq_true_eq]
    split
    · exact spec_bind (backward_spec _ _ ‹_›) (by simp [*])
    · simp; omega

  /-- `start + exhausted.toNat` is the next item. -/
  @[step] theorem inclusive_next_spec (r : RangeInclusive (SCALAR ty)) :
      RangeInclusive.Insts.CoreIterTraitsIteratorIterator.next (SCALARStep ty) r ⦃ o iter => match o with
      | none => (r.exhausted.toNat = 1 ∨ r.end.val < r.start.val) ∧ iter = r
      | some i => i = r.start ∧ r.start.val ≤ r.end.val ∧ r.exhausted.toNat = 0 ∧ iter.end = r.end ∧
          iter.start.val + iter.exhausted.toNat = r.start.val + 1 ∧ iter.start.val ≤ r.end.val ∧
          (iter.exhausted.toNat = 0 ∨ r.start.val = r.end.val) ⦄ := by
    simp only [RangeInclusive.Insts.CoreIterTraitsIteratorIterator.next, step_lt, Bool.or_eq_true, decide_eq_true_eq]
    split
    · simpa
    split
    · exact spec_bind (forward_spec _ _ ‹_›) (by simp_all; omega)
    · simp_all; omega

  /-- `end - exhausted.toNat` is the next item. -/
  @[step] theorem inclusive_next_back_spec (r : RangeInclusive (SCALAR ty)) :
      RangeInclusive.Insts.CoreIterTraitsDoubleEndedIterator.next_back (SCALARStep ty) r ⦃ o iter => match o with
      | none => (r.exhausted.toNat = 1 ∨ r.end.val < r.start.val) ∧ iter = r
      | some i => i = r.end ∧ r.start.val ≤ r.end.val ∧ r.exhausted.toNat = 0 ∧ iter.start = r.start ∧
          iter.end.val + 1 = r.end.val + iter.exhausted.toNat ∧ r.start.val ≤ iter.end.val ∧
          (iter.exhausted.toNat = 0 ∨ r.start.val = r.end.val) ⦄ := by
    simp only [RangeInclusive.Insts.CoreIterTraitsDoubleEndedIterator.next_back, step_lt, Bool.or_eq_true,
      decide_eq_true_eq]
    split
    · simpa
    split
    · exact spec_bind (backward_spec _ _ ‹_›) (by simp_all; omega)
    · simp_all; omega

  @[step] theorem range_skipN_spec (r : Range (SCALAR ty)) (count : Nat) :
      step_by.skipN (IteratorRange (SCALARStep ty)) r count ⦃ iter =>
        iter.start.val = Max.max r.start.val (Min.min (r.start.val + count) r.end.val) ∧ iter.end = r.end ⦄ := by
    induction count generalizing r with
    | zero => simp [step_by.skipN]; omega
    | succ count ih =>
      refine spec_bind (range_next_spec r) fun ⟨o, next⟩ h => ?_
      cases o <;> simp only [uncurry_apply] at h
      · exact (spec_ok _).2 (by scalar_tac)
      · exact spec_mono (ih next) (by scalar_tac)

  @[step] theorem range_step_by_next_spec (it : step_by.StepBy (Range (SCALAR ty))) (h : 0 < it.step_by.val) :
      step_by.IteratorStepBy.next (IteratorRange (SCALARStep ty)) it ⦃ o iter => match o with
      | none => it.iter.end.val ≤ it.iter.start.val
      | some i => i = it.iter.start ∧ it.iter.start.val < it.iter.end.val ∧ iter.step_by = it.step_by ∧
          iter.iter.start.val = Min.min (it.iter.start.val + it.step_by.val) it.iter.end.val ∧
          iter.iter.end = it.iter.end ⦄ := by
    refine spec_bind (range_next_spec it.iter) fun ⟨o, next⟩ first => spec_bind (range_skipN_spec next _) fun _ _ => ?_
    cases o <;> simp only [spec_ok, uncurry_apply] at first ⊢ <;> scalar_tac

  end SCALAR
)

/-- For items with no default value, such as a program's own structs. The next theorem is tried first. -/
@[step] theorem core.slice.iter.IteratorSliceIter.next_spec? (it : Iter T) :
    IteratorSliceIter.next it ⦃ o iter => match o with
    | none => it.slice.val.length ≤ it.i ∧ iter.slice = it.slice ∧ iter.i = it.i
    | some x => it.slice.val[it.i]? = some x ∧ it.i < it.slice.val.length ∧ iter.slice = it.slice ∧
      iter.i = it.i + 1 ⦄ := by
  by_cases h : it.i < it.slice.val.length <;> simp [IteratorSliceIter.next, h]
  omega

@[step] theorem core.slice.iter.IteratorSliceIter.next_spec [Inhabited T] (it : Iter T) :
    IteratorSliceIter.next it ⦃ o iter => match o with
    | none => it.slice.val.length ≤ it.i ∧ iter.slice = it.slice ∧ iter.i = it.i
    | some x => x = it.slice.val[it.i]! ∧ it.i < it.slice.val.length ∧ iter.slice = it.slice ∧ iter.i = it.i + 1 ⦄ := by
  by_cases h : it.i < it.slice.val.length <;> simp [IteratorSliceIter.next, h]
  omega

@[step] theorem core.slice.iter.Iter.next_back_spec [Inhabited T] (it : Iter T) :
    Iter.Insts.CoreIterTraitsDouble_endedDoubleEndedIteratorSharedT.next_back it ⦃ o iter => match o with
    | none => it.slice.val.length ≤ it.i ∧ iter.slice = it.slice ∧ iter.i = it.i
    | some x => x = it.slice.val[it.slice.val.length - 1]! ∧ it.i < it.slice.val.length ∧
        iter.slice.val = it.slice.val.take (it.slice.val.length - 1) ∧ iter.i = it.i ⦄ := by
  unfold Iter.Insts.CoreIterTraitsDouble_endedDoubleEndedIteratorSharedT.next_back
  split
  · simp [List.getLast?_eq_getElem?, show it.slice.val.length - 1 < it.slice.val.length by omega, *]
  · simp; omega

@[step] theorem alloc.vec.into_iter.IteratorIntoIter.next_spec (it : IntoIter T) :
    IteratorIntoIter.next it ⦃ o iter => match o with
    | none => it.val = [] ∧ iter.val = []
    | some x => it.val = x :: iter.val ⦄ := by
  obtain ⟨_ | _, _⟩ := it <;> simp [IteratorIntoIter.next]

@[step] theorem core.iter.adapters.enumerate.IteratorEnumerate.next_slice_spec [Inhabited T]
    (it : enumerate.Enumerate (Iter T)) (h : it.count.val ≤ it.iter.i) :
    enumerate.IteratorEnumerate.next (IteratorSliceIter T) it ⦃ o iter => match o with
    | none => it.iter.slice.val.length ≤ it.iter.i
    | some p => p.1 = it.count ∧ p.2 = it.iter.slice.val[it.iter.i]! ∧ it.iter.i < it.iter.slice.val.length ∧
        iter.iter.slice = it.iter.slice ∧ iter.iter.i = it.iter.i + 1 ∧ iter.count.val = it.count.val + 1 ⦄ := by
  unfold enumerate.IteratorEnumerate.next
  step*

@[step] theorem core.iter.traits.iterator.Iterator.step_by_spec {I Item} (inst : Iterator I Item) (it : I)
    (stride : Usize) (h : 0 < stride.val) :
    Iterator.step_by.trait_default inst it stride ⦃ iter => iter.iter = it ∧ iter.step_by = stride ⦄ := by
  simp [Iterator.step_by.trait_default, Nat.ne_of_gt h]

abbrev UScalar.inBounds (ty : UScalarTy) (n : Nat) : Prop := n ≤ UScalar.max ty
abbrev IScalar.inBounds (ty : IScalarTy) (z : Int) : Prop := IScalar.min ty ≤ z ∧ z ≤ IScalar.max ty

each_sign% (
  @[step] theorem SCALAR.sum_spec {ty} (s : Slice (SCALAR ty))
      (h : ∀ k ≤ s.val.length, SCALAR.inBounds ty ((s.val.take k).map (·.val)).sum) :
      SCALAR.sum (IteratorSliceIter _) ⟨s, 0⟩ ⦃ total => total.val = (s.val.map (·.val)).sum ⦄ := by
    apply loop.spec_decr_nat (measure := fun state => s.val.length - state.1.i)
      (inv := fun state => state.1.slice = s ∧ state.2.val = ((s.val.take state.1.i).map (·.val)).sum)
    · rintro ⟨⟨_, i⟩, total⟩ ⟨rfl, sum⟩
      dsimp only at h sum ⊢
      step as ⟨o, iter, item⟩
      cases o <;> dsimp only at item ⊢
      · simpa [List.take_of_length_le item.1] using sum
      · obtain ⟨rfl, inside, slice, index⟩ := item
        have fits := h (i + 1) inside
        have longer := List.take_succ_eq_append_getElem inside
        simp only [SCALAR.inBounds, longer, List.map_append, List.sum_append, List.map_singleton,
          List.sum_singleton] at fits
        step
        simp only [index, longer, List.map_append, List.sum_append, List.map_singleton, List.sum_singleton]
        scalar_tac
    · simp
)

-- Over any other iterator, `step` unfolds an adapter and steps over the inner call.
attribute [step_simps] rev.Rev.Insts.CoreIterTraitsIteratorIterator.next enumerate.IteratorEnumerate.next

end Aeneas.Std
