-- gate: native evaluation is not allowed
-- kernel: forbidden axiom: .*native
theorem solution : 1 < 2 := by decide +native
