/-! What a Rust call does (it returns, panics or never ends), loops, and claims about calls. -/

namespace Aeneas.Std
open Lean.Order

universe u v w
variable {α : Type u} {β : Type v}

inductive Error where
  | assertionFailure | integerOverflow | divisionByZero | arrayOutOfBounds | maximumSizeExceeded | panic | undef
  deriving Repr, DecidableEq

inductive Result (α : Type u) where
  | ok (v : α)
  | fail (e : Error)
  | div
  deriving Repr, DecidableEq

open Result

instance : Inhabited (Result α) := ⟨div⟩

@[inline] def bind (x : Result α) (f : α → Result β) : Result β :=
  match x with
  | ok v => f v
  | fail e => fail e
  | div => div

@[always_inline] instance : Monad Result where
  pure := ok
  bind := bind

instance : PartialOrder (Result α) := inferInstanceAs (PartialOrder (FlatOrder div))
instance : CCPO (Result α) := inferInstanceAs (CCPO (FlatOrder div))

instance : MonoBind Result where
  bind_mono_left h := by
    cases h
    · exact FlatOrder.rel.bot
    · exact FlatOrder.rel.refl
  bind_mono_right {_ _ x _ _} h := by
    cases x
    · exact h _
    all_goals exact FlatOrder.rel.refl

@[inline] def lift (x : α) : Result α := ok x

@[inline] def Result.ofOption (x : Option α) (e : Error) : Result α :=
  match x with
  | some v => ok v
  | none => fail e

@[inline] def Option.ofResult : Result α → Option α
  | ok v => some v
  | _ => none

def massert (b : Prop) [Decidable b] : Result Unit := if b then ok () else fail .assertionFailure

inductive Never

inductive ControlFlow (α : Type u) (β : Type v) where
  | cont (v : α)
  | done (v : β)
  deriving Repr, DecidableEq

/-- Runs `body` from the state `x` until it answers `done`. -/
def loop (body : α → Result (ControlFlow α β)) (x : α) : Result β :=
  match body x with
  | ok (.cont next) => loop body next
  | ok (.done y) => ok y
  | fail e => fail e
  | div => div
partial_fixpoint

/-- Lets a recursive function call itself from inside a loop. -/
@[partial_fixpoint_monotone]
theorem monotone_loop {γ : Sort w} [PartialOrder γ] (body : γ → α → Result (ControlFlow α β)) (x : α)
    (h : monotone body) : monotone fun c => loop (body c) x := by
  intro c d le
  refine loop.fixpoint_induct (body c) (fun run => ∀ x, run x ⊑ loop (body d) x) ?_ ?_ x
  · exact admissible_pi_apply (fun x r => r ⊑ loop (body d) x) fun _ _ chain below => csup_le chain below
  · intro run ih x
    have step : FlatOrder.rel (b := div) (body c x) (body d x) := h c d le x
    rw [loop.eq_def (body d)]
    dsimp only
    generalize body c x = r, body d x = s at step
    cases step
    · exact FlatOrder.rel.bot
    · split
      · exact ih _
      all_goals exact FlatOrder.rel.refl

/-- The call ends, does not fail, and its result satisfies `post`. Written `x ⦃ r => post r ⦄`. -/
def WP.spec (x : Result α) (post : α → Prop) : Prop :=
  match x with
  | ok v => post v
  | _ => False

instance WP.decidableSpec (x : Result α) (post : α → Prop) [decide : DecidablePred post] : Decidable (spec x post) :=
  match x with
  | ok v => decide v
  | fail _ | div => isFalse id

-- Otherwise unification would try to run the program.
attribute [irreducible] WP.spec

def uncurry {γ : Sort w} (f : α → β → γ) (p : α × β) : γ := f p.1 p.2

instance (post : α → β → Prop) [decide : ∀ a b, Decidable (post a b)] (p : α × β) : Decidable (uncurry post p) :=
  decide p.1 p.2

end Aeneas.Std
