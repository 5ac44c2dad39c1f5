theorem fallback : 1 = 2 ∨ True := by first | (left; decide +kernel) | exact .inr trivial

theorem solution : Statement := by
  intro x h
  exact ⟨x.val / 2, by simp [solution.half, Nat.ne_of_gt h], by omega⟩
