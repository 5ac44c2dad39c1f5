import Aeneas.Specs.Operators
import Aeneas.Tactic.Step

/-! The specifications of indexing, for slices, vectors and arrays.

`step` gives an element as `s.val[i]`, with a proof of the bound. The theorems that end in `!` give `s.val[i]!`. -/

namespace Aeneas.Std
open Result

variable {T : Type} {n : Usize}

attribute [scalar_tac_simps]
  List.length_nil List.length_cons List.length_append List.length_set List.length_take List.length_drop
  List.length_replicate List.length_reverse List.length_map List.length_dropLast List.length_range

@[scalar_tac_simps] theorem getElem_eq_getElem! [Inhabited T] (l : List T) (i : Nat) (h : i < l.length) :
    l[i] = l[i]! :=
  (getElem!_pos l i h).symm

attribute [scalar_tac self.val] Slice.property
attribute [scalar_tac self.val] Array.property
attribute [grind ext] Slice.eq_of_val_eq Array.eq_of_val_eq

namespace Slice
variable (s : Slice T) (i : Usize) (x : T)

@[simp, step_simps, scalar_tac_simps, grind =] theorem len_val : s.len.val = s.val.length := rfl
@[simp, step_simps, scalar_tac_simps, grind =] theorem new_val : (new T).val = [] := rfl
@[simp, scalar_tac_simps, grind =] theorem default_val : (default : Slice T).val = [] := rfl
@[simp, step_simps, scalar_tac_simps, grind =] theorem set_val_eq : (s.set i x).val = s.val.set i.val x := rfl
@[simp, step_simps, scalar_tac_simps, grind =]
theorem take_val (count : Nat) : (s.take count).val = s.val.take count := rfl
@[simp, step_simps, scalar_tac_simps, grind =] theorem drop_val : (s.drop i).val = s.val.drop i.val := rfl

instance : GetElem (Slice T) Nat T (fun s i => i < s.val.length) := ⟨fun s i h => s.val[i]⟩

@[simp, scalar_tac_simps, grind =] theorem getElem_Nat_eq (i : Nat) (h : i < s.val.length) : s[i] = s.val[i] := rfl

@[simp, scalar_tac_simps, grind =] theorem getElem!_Nat_eq [Inhabited T] (i : Nat) : s[i]! = s.val[i]! := by
  by_cases h : i < s.val.length <;> simp [h]

theorem splice_val (start : Nat) (part : Slice T) (h : start + part.val.length ≤ s.val.length) :
    (s.splice start part).val = s.val.take start ++ part.val ++ s.val.drop (start + part.val.length) := by
  simp [splice, h]

@[simp, scalar_tac_simps, grind =] theorem splice_length (start : Nat) (part : Slice T) :
    (s.splice start part).val.length = s.val.length := by
  unfold splice
  split <;> scalar_tac

@[step] theorem ofList_spec (items : List T) (h : items.length ≤ Usize.max) : ofList items ⦃ s => s.val = items ⦄ := by
  simp [ofList, h]

@[simp] theorem ofList_val : ofList s.val = ok s := dif_pos s.property

@[step] theorem index_usize_spec (hbound : i.val < s.val.length) : s.index_usize i ⦃ x => x = s.val[i.val] ⦄ := by
  simp [index_usize, ofOption, hbound]

@[step] theorem index_mut_usize_spec (hbound : i.val < s.val.length) :
    s.index_mut_usize i ⦃ x back => x = s.val[i.val] ∧ back = s.set i ⦄ :=
  spec_bind (index_usize_spec s i hbound) (by simp)

@[step] theorem update_spec (hbound : i.val < s.val.length) : s.update i x ⦃ t => t = s.set i x ⦄ :=
  spec_bind (index_usize_spec s i hbound) (by simp)

theorem index_usize_spec! [Inhabited T] (hbound : i.val < s.val.length) :
    s.index_usize i ⦃ x => x = s.val[i.val]! ⦄ := by
  simpa [hbound] using index_usize_spec s i hbound

theorem index_mut_usize_spec! [Inhabited T] (hbound : i.val < s.val.length) :
    s.index_mut_usize i ⦃ x back => x = s.val[i.val]! ∧ back = s.set i ⦄ := by
  simpa [hbound] using index_mut_usize_spec s i hbound

@[step] theorem subslice_spec (r : core.ops.range.Range Usize) (h0 : r.start.val ≤ r.end.val)
    (h1 : r.end.val ≤ s.val.length) : s.subslice r ⦃ part => part.val = (s.val.take r.end.val).drop r.start.val ⦄ := by
  simp [subslice, h0, h1]

@[step] theorem subslice_mut_spec (r : core.ops.range.Range Usize) (h0 : r.start.val ≤ r.end.val)
    (h1 : r.end.val ≤ s.val.length) :
    s.subslice_mut r ⦃ part back => part.val = (s.val.take r.end.val).drop r.start.val ∧
      back = s.splice r.start.val ⦄ :=
  spec_bind (subslice_spec s r h0 h1) (by simp)

end Slice

namespace alloc.vec.Vec
export Slice (index_usize_spec index_mut_usize_spec update_spec set_val_eq len_val)
end alloc.vec.Vec

namespace Array
variable (a : Array T n) (i : Usize) (x : T)

@[simp, step_simps, scalar_tac_simps, grind =] theorem set_val_eq : (a.set i x).val = a.val.set i.val x := rfl
@[simp, step_simps, scalar_tac_simps, grind =]
theorem repeat_val : (Array.repeat n x).val = List.replicate n.val x := rfl
@[simp, step_simps, scalar_tac_simps, grind =] theorem to_slice_val : a.to_slice.val = a.val := rfl

@[simp, step_simps, scalar_tac_simps, grind =]
theorem make_val (items : List T) (h : items.length = n.val) : (make n items h).val = items := rfl

theorem length_eq : a.val.length = n.val := a.property
grind_pattern length_eq => a.val

@[simp] theorem from_slice_val (s : Slice T) (h : s.val.length = n.val) : (a.from_slice s).val = s.val := by
  simp [from_slice, h]

@[step] theorem index_usize_spec (hbound : i.val < a.val.length) : a.index_usize i ⦃ x => x = a.val[i.val] ⦄ :=
  Slice.index_usize_spec a.to_slice i hbound

@[step] theorem index_mut_usize_spec (hbound : i.val < a.val.length) :
    a.index_mut_usize i ⦃ x back => x = a.val[i.val] ∧ back = a.set i ⦄ :=
  spec_bind (index_usize_spec a i hbound) (by simp)

@[step] theorem update_spec (hbound : i.val < a.val.length) : a.update i x ⦃ b => b = a.set i x ⦄ :=
  spec_bind (index_usize_spec a i hbound) (by simp)

theorem index_usize_spec! [Inhabited T] (hbound : i.val < a.val.length) : a.index_usize i ⦃ x => x = a.val[i.val]! ⦄ :=
  Slice.index_usize_spec! a.to_slice i hbound

theorem index_mut_usize_spec! [Inhabited T] (hbound : i.val < a.val.length) :
    a.index_mut_usize i ⦃ x back => x = a.val[i.val]! ∧ back = a.set i ⦄ :=
  spec_bind (index_usize_spec! a i hbound) (by simp)

end Array
end Aeneas.Std
