import Aeneas.Std.Syntax
import Aeneas.Attributes

/-! The rules of `⦃ ⦄`, for sequences, branches and loops. -/

namespace Aeneas.Std
open Result

universe u v w
variable {α β γ : Type u}

@[simp] theorem bind_tc_ok (x : α) (k : α → Result β) : ok x >>= k = k x := rfl
@[simp] theorem bind_tc_fail (e : Error) (k : α → Result β) : fail e >>= k = fail e := rfl
@[simp] theorem bind_tc_div (k : α → Result β) : div >>= k = div := rfl
@[simp] theorem pure_eq_ok (x : α) : pure x = ok x := rfl

instance : LawfulMonad Result :=
  .mk' Result (id_map := fun x => by cases x <;> rfl) (pure_bind := fun _ _ => rfl)
    (bind_assoc := fun x _ _ => by cases x <;> rfl)

@[simp, step_simps, scalar_tac_simps]
theorem uncurry_apply {α : Type u} {β : Type v} {γ : Sort w} (f : α → β → γ) (p : α × β) : uncurry f p = f p.1 p.2 :=
  rfl

namespace WP
variable {m : Result α} {k : α → Result β} {P P₀ P₁ Pₘ : α → Prop} {Pₖ : β → Prop}

@[simp] theorem spec_ok (x : α) : spec (ok x) P ↔ P x := by unfold spec; rfl
@[simp] theorem spec_fail (e : Error) : spec (fail e) P ↔ False := by unfold spec; rfl
@[simp] theorem spec_div : spec div P ↔ False := by unfold spec; rfl

theorem spec_equiv_exists (m : Result α) (P : α → Prop) : spec m P ↔ ∃ y, m = ok y ∧ P y := by cases m <;> simp
theorem spec_imp_exists (h : spec m P) : ∃ y, m = ok y ∧ P y := (spec_equiv_exists m P).1 h
theorem exists_imp_spec (h : ∃ y, m = ok y ∧ P y) : spec m P := (spec_equiv_exists m P).2 h

theorem spec_mono (h : spec m P₀) (weaken : ∀ x, P₀ x → P₁ x) : spec m P₁ := by cases m <;> simp_all
theorem spec_and (h₀ : spec m P₀) (h₁ : spec m P₁) : m ⦃ x => P₀ x ∧ P₁ x ⦄ := by cases m <;> simp_all
theorem spec_bind (h : spec m Pₘ) (rest : ∀ x, Pₘ x → spec (k x) Pₖ) : spec (m >>= k) Pₖ := by cases m <;> simp_all
theorem spec_bind_iff : spec (m >>= k) Pₖ ↔ m ⦃ x => spec (k x) Pₖ ⦄ := by cases m <;> simp

/-! The forms in which `step` applies them. -/

theorem ok_intro (x : α) (P : α → Prop) (h : P x) : spec (ok x) P := (spec_ok x).2 h
theorem bind_ok_intro (x : α) (k : α → Result β) (P : β → Prop) (h : spec (k x) P) : spec (ok x >>= k) P := h

theorem bind_bind_intro (m : Result α) (k : α → Result β) (l : β → Result γ) (P : γ → Prop)
    (h : spec (m >>= fun x => k x >>= l) P) : spec (m >>= k >>= l) P := by rwa [bind_assoc]

theorem ite_intro (c : Prop) (_ : Decidable c) (yes no : Result α) (P : α → Prop) (h₁ : c → spec yes P)
    (h₂ : ¬c → spec no P) : spec (if c then yes else no) P := by split <;> simp_all

theorem ok_spec (x : α) : ok x ⦃ y => y = x ⦄ := by simp
theorem ok_pair_spec (p : α × β) : ok p ⦃ a b => a = p.1 ∧ b = p.2 ⦄ := by simp

end WP

export WP (spec_ok spec_fail spec_div spec_mono spec_bind spec_imp_exists exists_imp_spec spec_equiv_exists)

/-- A loop meets `post` if each round keeps `inv` and lowers `measure`, or leaves with `post`. -/
theorem loop.spec {α : Type u} {β : Type v} {γ : Type w} (measure : α → γ) [wf : WellFoundedRelation γ]
    (inv : α → Prop) (post : β → Prop) (body : α → Result (ControlFlow α β)) (x : α)
    (hBody : ∀ x, inv x → body x ⦃ r => match r with
      | .done y => post y
      | .cont x' => inv x' ∧ wf.rel (measure x') (measure x) ⦄)
    (hInv : inv x) : loop body x ⦃ post ⦄ := by
  induction x using (InvImage.wf measure wf.wf).induction with
  | h x ih =>
    obtain ⟨r, returns, holds⟩ := spec_imp_exists (hBody x hInv)
    rw [loop, returns]
    cases r with
    | done y => exact (spec_ok y).2 holds
    | cont next => exact ih next holds.2 holds.1

theorem loop.spec_decr_nat {α : Type u} {β : Type v} (measure : α → Nat) (inv : α → Prop) (post : β → Prop)
    (body : α → Result (ControlFlow α β)) (x : α)
    (hBody : ∀ x, inv x → body x ⦃ r => match r with
      | .done y => post y
      | .cont x' => inv x' ∧ measure x' < measure x ⦄)
    (hInv : inv x) : loop body x ⦃ post ⦄ :=
  loop.spec measure inv post body x hBody hInv

end Aeneas.Std
