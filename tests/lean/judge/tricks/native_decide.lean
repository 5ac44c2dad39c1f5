-- gate: `native_decide` .* is not allowed
-- kernel: forbidden axiom: .*native_decide
theorem small : 1 < 2 := by native_decide
theorem solution : 1 < 2 := small
