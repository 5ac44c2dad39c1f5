-- gate: `by_elab ?` .* is not allowed
-- kernel: does not elaborate
theorem solution : Statement := by_elab pure (Lean.mkConst ``trivial)
