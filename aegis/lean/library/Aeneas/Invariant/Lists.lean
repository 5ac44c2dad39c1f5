import Aeneas.Invariant.Laws
import Aeneas.Specs.Vec

/-! What `verify` knows of sequences: each way to build one, as its length and its element at an index. -/

namespace Aeneas.Verify
open Aeneas.Std

attribute [verify_simps]
  List.length_nil List.length_cons List.length_append List.length_set List.length_take List.length_drop
  List.length_replicate List.length_reverse List.length_map List.length_range List.length_range' List.length_insertIdx
  List.length_eraseIdx List.forall_mem_cons List.forall_mem_append List.not_mem_nil List.nil_append List.append_nil
  Slice.len_val Slice.new_val Slice.default_val Slice.set_val_eq Slice.take_val Slice.drop_val
  Array.set_val_eq Array.repeat_val Array.to_slice_val Array.make_val core.slice.Slice.reverse_val
  Option.toList_some Option.toList_none alloc.vec.Vec.deref alloc.slice.Slice.into_vec core.option.Option.is_some
  core.option.Option.is_none core.option.Option.unwrap_or Option.getD_some Option.getD_none

attribute [verify_simps]
  List.map_append List.map_cons List.map_nil List.filter_append List.filter_cons List.filter_nil List.sum_append
  List.sum_cons List.sum_nil List.count_append List.count_cons List.count_nil List.foldl_append List.foldl_cons
  List.foldl_nil List.forall_mem_map List.forall_mem_filter List.take_zero exists_false

attribute [verify_indices] List.mem_filter List.mem_map List.mem_append List.mem_cons

@[verify_law] theorem greatest {α : Type} [Max α] [LE α] [_root_.Std.IsLinearOrder α] [_root_.Std.LawfulOrderMax α]
    (l : List α) (none : α) :
    On (l.max?.getD none) ((∀ x ∈ l, x ≤ l.max?.getD none) ∧
      (l.length = 0 ∧ l.max?.getD none = none ∨ l.max?.getD none ∈ l)) := by
  unfold On
  cases h : l.max?
  · simp_all
  · exact ⟨(List.max?_eq_some_iff.1 h).2, .inr (List.max?_eq_some_iff.1 h).1⟩

@[verify_law] theorem least {α : Type} [Min α] [LE α] [_root_.Std.IsLinearOrder α] [_root_.Std.LawfulOrderMin α]
    (l : List α) (none : α) :
    On (l.min?.getD none) ((∀ x ∈ l, l.min?.getD none ≤ x) ∧
      (l.length = 0 ∧ l.min?.getD none = none ∨ l.min?.getD none ∈ l)) := by
  unfold On
  cases h : l.min?
  · simp_all
  · exact ⟨(List.min?_eq_some_iff.1 h).2, .inr (List.min?_eq_some_iff.1 h).1⟩

variable {α β : Type} (l r : List α) (x : α) (i k n : Nat) (o : Option α)

@[verify_law] theorem slice_length (s : Slice α) : On s.val.length (s.val.length ≤ Usize.max) := s.property
@[verify_law] theorem array_length {n} (a : Std.Array α n) : On a.val.length (a.val.length = n.val) := a.property
@[verify_law] theorem option_length : On o.toList.length (o.toList.length ≤ 1) := o.length_toList_le

@[verify_simps] theorem isSome_eq : o.isSome = decide (0 < o.toList.length) := by cases o <;> rfl
@[verify_simps] theorem isNone_eq : o.isNone = decide (o.toList.length = 0) := by cases o <;> rfl

-- Not for every type: the greatest of a list of numbers is a `getD` too, and has its own law.
@[verify_simps] theorem unsigned_getD {ty} (o : Option (UScalar ty)) (x : UScalar ty) :
    o.getD x = if 0 < o.toList.length then o.toList[0]! else x := by cases o <;> rfl

@[verify_simps] theorem signed_getD {ty} (o : Option (IScalar ty)) (x : IScalar ty) :
    o.getD x = if 0 < o.toList.length then o.toList[0]! else x := by cases o <;> rfl

@[verify_simps] theorem from_slice_val {n} (a : Std.Array α n) (s : Slice α) :
    (a.from_slice s).val = if s.val.length = n.val then s.val else a.val := by
  unfold Array.from_slice
  split <;> rfl

theorem prod_eq_iff (a b : α × β) : a = b ↔ a.1 = b.1 ∧ a.2 = b.2 := Prod.ext_iff
theorem option_eq_iff (a b : Option α) : a = b ↔ a.toList = b.toList := by cases a <;> cases b <;> simp
theorem slice_eq_iff (a b : Slice α) : a = b ↔ a.val = b.val := Slice.eq_of_val_eq_iff
theorem of_perm (h : l.Perm r) : l.length = r.length ∧ ∀ x ∈ l, x ∈ r := ⟨h.length_eq, fun _ => (h.subset ·)⟩

variable [Inhabited α] [Inhabited β]

@[verify_simps] theorem get!_eq : o.get! = o.toList[0]! := by cases o <;> rfl
@[verify_simps] theorem at_nil : ([] : List α)[k]! = default := rfl
@[verify_simps] theorem at_cons : (x :: l)[k]! = if k = 0 then x else l[k - 1]! := by cases k <;> simp
@[verify_simps] theorem at_append : (l ++ r)[k]! = if k < l.length then l[k]! else r[k - l.length]! := by grind
@[verify_simps] theorem at_set : (l.set i x)[k]! = if i = k ∧ k < l.length then x else l[k]! := by grind
@[verify_simps] theorem at_take : (l.take n)[k]! = if k < n then l[k]! else default := by grind
@[verify_simps] theorem at_drop : (l.drop n)[k]! = l[n + k]! := by simp
@[verify_simps] theorem at_replicate : (List.replicate n x)[k]! = if k < n then x else default := by grind
@[verify_simps] theorem at_reverse : l.reverse[k]! = if k < l.length then l[l.length - 1 - k]! else default := by grind
@[verify_simps] theorem at_map (f : α → β) : (l.map f)[k]! = if k < l.length then f l[k]! else default := by grind
@[verify_simps] theorem at_range : (List.range n)[k]! = if k < n then k else 0 := by split <;> simp [*]
@[verify_simps] theorem at_range' : (List.range' i n)[k]! = if k < n then i + k else 0 := by split <;> simp [*]
@[verify_simps] theorem at_eraseIdx : (l.eraseIdx i)[k]! = if k < i then l[k]! else l[k + 1]! := by grind

@[verify_simps] theorem at_insertIdx : (l.insertIdx i x)[k]! =
    if k < i then l[k]! else if k = i then (if k ≤ l.length then x else default) else l[k - 1]! := by
  simp only [List.getElem!_eq_getElem?_getD, List.getElem?_insertIdx]
  grind

@[verify_indices low] theorem mem_iff : x ∈ l ↔ ∃ k, k < l.length ∧ l[k]! = x := by
  simp only [List.mem_iff_getElem, getElem_eq_getElem!, exists_prop]

@[verify_indices ↓] theorem forall_mem_iff (P : α → Prop) : (∀ x ∈ l, P x) ↔ ∀ k, k < l.length → P l[k]! := by
  simp only [mem_iff]
  exact ⟨fun h k inside => h _ ⟨k, inside, rfl⟩, fun h _ ⟨k, inside, same⟩ => same ▸ h k inside⟩

@[verify_indices ↓] theorem exists_mem_iff (P : α → Prop) : (∃ x ∈ l, P x) ↔ ∃ k, k < l.length ∧ P l[k]! := by
  simp only [mem_iff]
  exact ⟨fun ⟨_, ⟨k, inside, same⟩, h⟩ => ⟨k, inside, same ▸ h⟩, fun ⟨k, inside, h⟩ => ⟨_, ⟨k, inside, rfl⟩, h⟩⟩

@[verify_indices] theorem pairwise_iff (R : α → α → Prop) :
    l.Pairwise R ↔ ∀ i j, i < j → j < l.length → R l[i]! l[j]! := by
  simp only [List.pairwise_iff_getElem, getElem_eq_getElem!]
  exact ⟨fun h i j below inside => h i j (by omega) inside below, fun h i j _ inside below => h i j below inside⟩

/-- How a fold over a prefix begins, ends and grows. -/
theorem prefix_cases {α β : Type} [Inhabited α] (f : List α → β) (l : List α) (k : Nat) :
    (k = 0 → f (l.take k) = f []) ∧ (l.length ≤ k → f (l.take k) = f l) ∧
      (0 < k → k ≤ l.length → f (l.take k) = f (l.take (k - 1) ++ [l[k - 1]!])) := by
  refine ⟨by simp +contextual, fun h => by rw [List.take_of_length_le h], fun _ _ => ?_⟩
  rw [getElem!_pos l (k - 1) (by omega), List.take_append_getElem, Nat.sub_add_cancel ‹_›]

theorem list_eq_iff {α} [Inhabited α] (l r : List α) :
    l = r ↔ l.length = r.length ∧ ∀ k, k < l.length → l[k]! = r[k]! :=
  ⟨by simp +contextual, fun ⟨same, h⟩ => List.ext_getElem same fun k left right => by
    rw [← getElem!_pos l k left, ← getElem!_pos r k right, h k left]⟩

end Aeneas.Verify
