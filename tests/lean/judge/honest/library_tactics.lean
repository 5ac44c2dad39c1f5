@[step] theorem bump_spec (x : U8) (h : x.val < 200) : (x + 1#u8 : Result U8) ⦃ r => r.val = x.val + 1 ⦄ := by
  step*

theorem runs : (3#u8 + 4#u8 : Result U8) ⦃ r => r.val = 7 ⦄ := by evaluate

theorem solution : Statement := by
  intro x h
  exact ⟨x.val / 2, by simp [solution.half, Nat.ne_of_gt h], by scalar_tac⟩
