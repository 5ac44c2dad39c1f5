import Aeneas.Specs.Slice
import Aeneas.Std.Vec

/-! The specifications of the methods of slices and vectors. -/

namespace Aeneas.Std
open Result core.clone core.cmp

variable {T : Type} {n : Usize}

/-! ### Cloning and comparing, where the traits are the plain ones -/

section
variable {inst : Clone T}

theorem Items.clone_eq (items : List T) (h : ∀ x ∈ items, inst.clone x = ok x) : Items.clone inst items = ok items := by
  induction items <;> simp_all [Items.clone]

theorem Items.copies_eq {x : T} {count : Nat} (h : inst.clone x = ok x) (fits : count ≤ Isize.max) :
    Items.copies inst x count = ok (List.replicate count x) := by
  rw [Items.copies, if_neg (by omega)]
  split
  · rfl
  · rw [h, bind_tc_ok, ← List.replicate_succ', Nat.sub_add_cancel (by omega)]

theorem alloc.slice.Slice.to_vec_eq (s : Slice T) (h : ∀ x ∈ s.val, inst.clone x = ok x) : to_vec inst s = ok s := by
  simp [to_vec, Items.clone_eq _ h]

@[simp, scalar_tac_simps] theorem core.clone.CloneallocvecVec_clone (v : Slice T) (h : ∀ x, inst.clone x = ok x) :
    (CloneallocvecVec inst).clone v = ok v := alloc.slice.Slice.to_vec_eq v fun x _ => h x

@[simp, scalar_tac_simps] theorem core.clone.CloneArray_clone (a : Array T n) (h : ∀ x, inst.clone x = ok x) :
    (CloneArray n inst).clone a = ok a := by
  simp [CloneArray, core.array.CloneArray.clone, alloc.slice.Slice.to_vec_eq _ fun x _ => h x, Array.from_slice,
    a.property]

@[step] theorem alloc.slice.Slice.to_vec_spec (s : Slice T) (h : ∀ x ∈ s.val, inst.clone x = ok x) :
    to_vec inst s ⦃ v => v = s ⦄ := by simp [to_vec_eq s h]

@[step] theorem core.array.CloneArray.clone_spec (a : Array T n) (h : ∀ x ∈ a.val, inst.clone x = ok x) :
    CloneArray.clone inst a ⦃ b => b = a ⦄ := by
  simp [CloneArray.clone, alloc.slice.Slice.to_vec_eq a.to_slice h, Array.from_slice, a.property]

@[step] theorem alloc.vec.from_elem_spec (x : T) (count : Usize) (h : inst.clone x = ok x)
    (fits : count.val ≤ Isize.max) :
    from_elem inst x count ⦃ v => v.val = List.replicate count.val x ∧ v.val.length = count.val ⦄ := by
  rw [from_elem, Items.copies_eq h fits]
  step*

@[step] theorem core.slice.Slice.fill_spec (s : Slice T) (x : T) (h : inst.clone x = ok x)
    (fits : s.val.length ≤ Isize.max) : fill inst s x ⦃ t => t.val = List.replicate s.val.length x ⦄ := by
  rw [fill, Items.copies_eq h fits]
  step*

@[step] theorem alloc.vec.Vec.resize_spec (v : Vec T) (count : Usize) (x : T) (h : inst.clone x = ok x)
    (fits : count.val ≤ Isize.max) :
    resize inst v count x ⦃ w => w.val = v.val.take count.val ++ List.replicate (count.val - v.val.length) x ⦄ := by
  rw [resize, if_neg (by omega), Items.copies_eq h (by omega)]
  step*

@[step] theorem alloc.vec.Vec.extend_from_slice_spec (v : Vec T) (s : Slice T) (h : ∀ x ∈ s.val, inst.clone x = ok x)
    (fits : v.val.length + s.val.length ≤ Usize.max) : extend_from_slice inst v s ⦃ w => w.val = v.val ++ s.val ⦄ := by
  rw [extend_from_slice, Items.clone_eq _ h]
  step*

end

section
variable [DecidableEq T] {inst : PartialEq T T}

@[simp, scalar_tac_simps]
theorem core.cmp.PartialEq.structural_eq (x y : T) : (structural T).eq x y = ok (decide (x = y)) := rfl

theorem core.slice.cmp.PartialEqSlice.eq_eq (s t : Slice T) (h : ∀ x y, inst.eq x y = ok (decide (x = y))) :
    PartialEqSlice.eq inst s t = ok (decide (s = t)) := by
  have lists (xs ys : List T) (same : xs.length = ys.length) : Items.eq inst xs ys = ok (decide (xs = ys)) := by
    induction xs generalizing ys <;> cases ys <;> simp_all [Items.eq]
    split <;> simp [*]
  simp only [PartialEqSlice.eq, Slice.eq_of_val_eq_iff]
  split
  · exact lists _ _ ‹_›
  · rw [decide_eq_false fun same => absurd (congrArg List.length same) ‹_›]

@[simp, scalar_tac_simps]
theorem core.cmp.PartialEqVec_eq (s t : Slice T) (h : ∀ x y, inst.eq x y = ok (decide (x = y))) :
    (PartialEqVec inst).eq s t = ok (decide (s = t)) := core.slice.cmp.PartialEqSlice.eq_eq s t h

@[step] theorem core.slice.cmp.PartialEqSlice.eq_spec (s t : Slice T) (h : ∀ x y, inst.eq x y = ok (decide (x = y))) :
    PartialEqSlice.eq inst s t ⦃ b => b = true ↔ s.val = t.val ⦄ := by simp [eq_eq s t h, Slice.eq_of_val_eq_iff]

@[step] theorem core.slice.cmp.PartialEqSlice.ne_spec (s t : Slice T) (h : ∀ x y, inst.eq x y = ok (decide (x = y))) :
    PartialEqSlice.ne inst s t ⦃ b => b = true ↔ s.val ≠ t.val ⦄ := by
  simp [PartialEqSlice.ne, eq_eq s t h, Slice.eq_of_val_eq_iff]

@[step] theorem core.slice.Slice.contains_spec (s : Slice T) (x : T) (h : ∀ x y, inst.eq x y = ok (decide (x = y))) :
    contains inst s x ⦃ b => b = true ↔ x ∈ s.val ⦄ := by
  unfold contains
  induction s.val with
  | nil => simp [Items.contains]
  | cons y rest ih => by_cases same : y = x <;> simp [Items.contains, eq_comm (a := x), *]

end

/-! ### Ordering, for integers -/

each_sign% (
  namespace SCALAR
  variable {ty : SCALARTy}

  private theorem insert_spec (x : SCALAR ty) (items : List (SCALAR ty)) (sorted : items.Pairwise (·.val ≤ ·.val)) :
      Items.insert (partialOrdInst ty) x items ⦃ r => r.Perm (x :: items) ∧ r.Pairwise (·.val ≤ ·.val) ⦄ := by
    induction items with
    | nil => simp [Items.insert]
    | cons y rest ih =>
      have ⟨least, others⟩ := List.pairwise_cons.1 sorted
      show (if decide (y.val < x.val) then _ else _) ⦃ _ ⦄
      split <;> rename_i order <;> rw [decide_eq_true_eq] at order
      · refine spec_bind (ih others) fun r ⟨same, ordered⟩ => (spec_ok _).2 ⟨(same.cons y).trans (.swap ..), ?_⟩
        exact .cons (fun z member => (List.mem_cons.1 (same.subset member)).elim (by rintro rfl; omega) (least z))
          ordered
      · refine (spec_ok _).2 ⟨.refl _, .cons (fun z member => ?_) sorted⟩
        exact (List.mem_cons.1 member).elim (by rintro rfl; omega) fun member => by have := least z member; omega

  @[step] theorem sort_spec (s : Slice (SCALAR ty)) : alloc.slice.Slice.sort (ordInst ty) s ⦃ t =>
      t.val.length = s.val.length ∧ t.val.Perm s.val ∧ t.val.Pairwise (·.val ≤ ·.val) ⦄ := by
    have sorts (items) : Items.sort (partialOrdInst ty) items ⦃ r => r.Perm items ∧ r.Pairwise (·.val ≤ ·.val) ⦄ := by
      induction items with
      | nil => simp [Items.sort]
      | cons x rest ih =>
        exact spec_bind ih fun r h => spec_mono (insert_spec x r h.2) fun _ k => ⟨k.1.trans (h.1.cons x), k.2⟩
    exact spec_bind (sorts s.val) fun r h =>
      spec_mono (Slice.ofList_spec r (h.1.length_eq ▸ s.property)) fun _ same => same ▸ ⟨h.1.length_eq, h⟩

  /-- `<`, `<=`, `>` and `>=` on slices unfold to this. -/
  @[step] theorem slice_partial_cmp_spec (s t : Slice (SCALAR ty)) :
      Slice.Insts.CoreCmpPartialOrdSlice.partial_cmp (partialOrdInst ty) s t ⦃ order =>
        order = some (compare (s.val.map val) (t.val.map val)) ⦄ := by
    unfold Slice.Insts.CoreCmpPartialOrdSlice.partial_cmp
    generalize t.val = ys
    induction s.val generalizing ys with
    | nil => cases ys <;> simp [Items.partial_cmp, Nat.compare_eq_lt]
    | cons x xs ih =>
      cases ys with
      | nil => simp [Items.partial_cmp, Nat.compare_eq_gt]
      | cons y ys =>
        show (if some (compare x.val y.val) = some .eq then _ else _) ⦃ _ ⦄
        simp only [List.map_cons, List.compare_cons_cons]
        cases compare x.val y.val <;> simp [ih]

  end SCALAR
)

open Slice.Insts in
attribute [step_simps] ordered CoreCmpPartialOrdSlice.lt CoreCmpPartialOrdSlice.le CoreCmpPartialOrdSlice.gt
  CoreCmpPartialOrdSlice.ge

/-! ### Reading and rearranging -/

namespace core.slice.Slice
variable (s : Slice T) (i j : Usize)

@[simp, step_simps, scalar_tac_simps, grind =] theorem reverse_val : (reverse s).val = s.val.reverse := rfl

@[step] theorem is_empty_spec : is_empty s ⦃ b => b = true ↔ s.val.length = 0 ⦄ := by simp [is_empty]

-- For elements with no default value, such as a program's own structs. The later theorems are tried first.
@[step] theorem get_spec? : get (index.SliceIndexUsizeSlice T) s i ⦃ o => o = s.val[i.val]? ⦄ := by
  by_cases h : i.val < s.val.length <;> simp [get, Slice.index_usize, ofOption, Option.ofResult, h]

@[step] theorem first_spec? : first s ⦃ o => o = s.val.head? ∧ (o.isSome = true ↔ 0 < s.val.length) ⦄ := by
  simp [first, List.length_pos_iff]

@[step] theorem last_spec? : last s ⦃ o => o = s.val.getLast? ∧ (o.isSome = true ↔ 0 < s.val.length) ⦄ := by
  simp [last, List.length_pos_iff]

@[step] theorem swap_spec? (hi : i.val < s.val.length) (hj : j.val < s.val.length) :
    swap s i j ⦃ t => t.val.length = s.val.length ∧
      t.val = (s.val.set i.val s.val[j.val]).set j.val s.val[i.val] ⦄ := by
  simp [swap, Slice.index_usize, ofOption, hi, hj]

@[step] theorem get_spec [Inhabited T] : get (index.SliceIndexUsizeSlice T) s i ⦃ o => match o with
    | none => s.val.length ≤ i.val
    | some x => i.val < s.val.length ∧ x = s.val[i.val]! ⦄ := by
  by_cases h : i.val < s.val.length <;> simp [get, Slice.index_usize, ofOption, Option.ofResult, h]
  omega

@[step] theorem first_spec [Inhabited T] : first s ⦃ o => match o with
    | none => s.val.length = 0
    | some x => 0 < s.val.length ∧ x = s.val[0]! ⦄ := by
  unfold first
  cases s.val <;> simp

@[step] theorem last_spec [Inhabited T] : last s ⦃ o => match o with
    | none => s.val.length = 0
    | some x => 0 < s.val.length ∧ x = s.val[s.val.length - 1]! ⦄ := by
  rw [last, List.getLast?_eq_getElem?]
  cases s.val <;> simp

@[step] theorem swap_spec [Inhabited T] (hi : i.val < s.val.length) (hj : j.val < s.val.length) :
    swap s i j ⦃ t => t.val.length = s.val.length ∧
      t.val = (s.val.set i.val s.val[j.val]!).set j.val s.val[i.val]! ⦄ := by
  simp [swap, Slice.index_usize, ofOption, hi, hj]

@[step] theorem copy_from_slice_spec (inst : core.marker.Copy T) (source : Slice T)
    (h : s.val.length = source.val.length) : copy_from_slice inst s source ⦃ t => t = source ⦄ := by
  simp [copy_from_slice, h]

@[step] theorem split_at_spec (h : i.val ≤ s.val.length) :
    split_at s i ⦃ left right => left.val = s.val.take i.val ∧ right.val = s.val.drop i.val ⦄ := by simp [split_at, h]

end core.slice.Slice

namespace alloc.vec.Vec
variable (A : Type) (v : Vec T) (i : Usize) (x : T)

@[step] theorem clear_spec : clear A v ⦃ w => w.val = [] ⦄ := by simp [clear]
@[step] theorem truncate_spec : truncate A v i ⦃ w => w.val = v.val.take i.val ⦄ := by simp [truncate]

@[step] theorem push_spec (h : v.val.length < Usize.max) : push v x ⦃ w => w.val = v.val ++ [x] ⦄ :=
  Slice.ofList_spec _ (by scalar_tac)

@[step] theorem pop_spec? :
    pop A v ⦃ o w => w.val = v.val.take (v.val.length - 1) ∧ o = v.val.getLast? ∧
      (o.isSome = true ↔ 0 < v.val.length) ⦄ := by
  simp [pop, List.length_pos_iff]

@[step] theorem pop_spec [Inhabited T] : pop A v ⦃ o w => w.val = v.val.take (v.val.length - 1) ∧ match o with
    | none => v.val.length = 0
    | some x => 0 < v.val.length ∧ x = v.val[v.val.length - 1]! ⦄ := by
  simpa [pop, core.slice.Slice.last] using core.slice.Slice.last_spec v

@[step] theorem insert_spec (hbound : i.val ≤ v.val.length) (h : v.val.length < Usize.max) :
    insert v i x ⦃ w => w.val = v.val.insertIdx i.val x ∧ w.val.length = v.val.length + 1 ⦄ := by
  have := List.length_insertIdx_of_le_length hbound x
  rw [insert, if_pos hbound]
  step*

@[step] theorem remove_spec (hbound : i.val < v.val.length) :
    remove A v i ⦃ x w => x = v.val[i.val] ∧ w.val = v.val.eraseIdx i.val ∧ w.val.length = v.val.length - 1 ⦄ :=
  spec_bind (Slice.index_usize_spec v i hbound) (by simp [List.length_eraseIdx, hbound])

end alloc.vec.Vec
end Aeneas.Std
