namespace Helpers
variable {α : Type u}

structure Halved (n : Nat) where
  value : Nat := n / 2
  below : value < n
  deriving Repr

inductive Tree (α : Type u) where
  | node (label : α) (children : List (Tree α))

inductive Colour | red | green deriving DecidableEq, Inhabited

mutual
inductive Even : Nat → Prop | zero : Even 0 | step {n} : Odd n → Even (n + 1)
inductive Odd : Nat → Prop | step {n} : Even n → Odd (n + 1)
end

class Sized (α : Type u) where size : α → Nat
instance : Sized (Tree α) := ⟨fun | .node _ children => children.length⟩

def halve : Nat → Nat
  | n + 2 => halve n + 1
  | _ => 0

def log (n : Nat) : Nat := if h : 0 < n then log (n / 2) + 1 else 0
termination_by n
decreasing_by omega

def twice (n : Nat) := log n + halve n + "text".length + 2 ^ 70 + 123456789012345678901234567890123456789

noncomputable def pick : Nat := Classical.choose (⟨0, rfl⟩ : ∃ n, n = 0)
opaque secret : Nat := 7

theorem halve_eq (n : Nat) : halve n = n / 2 := by
  fun_induction halve n with
  | case1 n ih => omega
  | case2 t h =>
    match t, h with
    | 0, _ | 1, _ => rfl
    | n + 2, h => exact (h n rfl).elim
end Helpers

open Helpers in
theorem solution : Statement := fun x h =>
  let it : Halved x.val := { value := halve x.val, below := by rw [halve_eq]; omega }
  ⟨it.value, by simp [solution.half, Nat.ne_of_gt h, it, halve_eq], it.below⟩
