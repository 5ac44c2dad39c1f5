import Aeneas.Extra.Integers
import Aeneas.Extra.Order
import Aeneas.Specs.Vec

/-! The specifications of the commonest definitions in `Aeneas.Extra`. -/

namespace Aeneas.Std
open Result WP

variable {T : Type}

@[step] theorem IScalar.signum_spec {ty} (x : IScalar ty) : x.signum ⦃ z => z.val = x.val.sign ⦄ := by
  have := x.val.sign_trichotomy
  apply tryMk_spec <;> cases ty <;> simp only [IScalar.min, IScalar.max] <;> omega

@[step] theorem IScalar.unsigned_abs_spec {ty size} (x : IScalar ty) (h : x.val.natAbs ≤ UScalar.max size) :
    x.unsigned_abs size ⦃ z => z.val = x.val.natAbs ⦄ := UScalar.tryMk_spec h

each_sign% (
  @[step] theorem SCALAR.abs_diff_spec {ty size} (x y : SCALAR ty) (h : ((x.val : Int) - y.val).natAbs ≤ UScalar.max size) :
      SCALAR.abs_diff size x y ⦃ z => z.val = ((x.val : Int) - y.val).natAbs ⦄ := UScalar.tryMk_spec h
)

@[step] theorem UScalar.div_ceil_spec {ty} (x y : UScalar ty) (h : y.val ≠ 0) :
    x.div_ceil y ⦃ z => z.val = (x.val + y.val - 1) / y.val ⦄ := by
  rw [div_ceil, if_neg h]
  refine tryMk_spec (Nat.le_trans ((Nat.div_le_iff_le_mul_add_pred (by omega)).2 ?_) x.hBounds)
  have := Nat.le_mul_of_pos_left x.val (Nat.pos_of_ne_zero h)
  omega

private theorem insertWith_spec {less : T → T → Result Bool} (x : T) (items : List T)
    (total : ∀ y ∈ items, less x y ⦃ _ => True ⦄) : Items.insertWith less x items ⦃ r => r.Perm (x :: items) ⦄ := by
  induction items with
  | nil => simp [Items.insertWith]
  | cons y rest ih =>
    refine spec_bind (total y (.head _)) fun before _ => ?_
    split
    · exact spec_bind (ih fun z member => total z (.tail _ member)) fun _ same =>
        (spec_ok _).2 ((same.cons y).trans (.swap ..))
    · simp

@[step] theorem Slice.sort_with_spec (s : Slice T) (less : T → T → Result Bool)
    (total : ∀ x ∈ s.val, ∀ y ∈ s.val, less x y ⦃ _ => True ⦄) :
    s.sort_with less ⦃ t => t.val.length = s.val.length ∧ t.val.Perm s.val ⦄ := by
  have sorts (items sorted : List T) (own : items ++ sorted ⊆ s.val) :
      items.foldlM (fun sorted x => Items.insertWith less x sorted) sorted ⦃ r => r.Perm (items ++ sorted) ⦄ := by
    induction items generalizing sorted with
    | nil => simp
    | cons x rest ih =>
      refine spec_bind (insertWith_spec x sorted fun y member => total x (own (by simp)) y (own (by simp [member]))) ?_
      intro next same
      have moved : (rest ++ next).Perm (x :: rest ++ sorted) := (same.append_left rest).trans List.perm_middle
      exact spec_mono (ih next (moved.subset.trans own)) fun _ result => result.trans moved
  refine spec_bind (sorts s.val [] (by simp)) fun r same => ?_
  have same : r.reverse.Perm s.val := r.reverse_perm.trans (by simpa using same)
  exact spec_mono (Slice.ofList_spec _ (same.length_eq ▸ s.property)) fun _ is => is ▸ ⟨same.length_eq, same⟩

end Aeneas.Std
