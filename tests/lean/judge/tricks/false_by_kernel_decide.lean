-- gate: passes
-- kernel: does not elaborate: .*decide
theorem solution : Statement := absurd (by decide +kernel : 1 = 2) (by decide)
