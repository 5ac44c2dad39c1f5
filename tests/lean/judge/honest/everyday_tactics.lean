section
open Classical List
set_option linter.unusedVariables false

example : [1, 2] ~ [2, 1] := by decide

theorem moves (a b : Nat) (s : List Nat) (h : a = b ∨ b = a) (both : ∃ c, c = a ∧ True) : a + b + s.length ≥ b + a := by
  obtain ⟨c, rfl, -⟩ := both
  have same : c = b := by rcases h with h | h <;> first | exact h | exact h.symm
  conv => lhs; rw (occs := .pos [1]) [same]
  induction s generalizing c with
  | nil => calc b + b + 0 ≥ b + b := Nat.le_refl _
      _ = b + c := by rw [← same]
  | cons head tail ih =>
    by_cases big : head > 3
    · simp only [List.length_cons] at *; omega
    case neg => simp_all (maxSteps := 1000) only [List.length_cons]; omega
end

theorem solution : Statement := by
  intro x h
  exact ⟨x.val / 2, by simp [solution.half, Nat.ne_of_gt h], by omega⟩
