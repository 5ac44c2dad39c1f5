set_option maxHeartbeats 1000000 in
set_option maxRecDepth 10000 in
theorem solution : ∀ (y : U8), 0 < y.val → ∃ r, solution.half y = .ok r ∧ r < y.val := by
  intro x h
  exact ⟨x.val / 2, by simp [solution.half, Nat.ne_of_gt h], by omega⟩
