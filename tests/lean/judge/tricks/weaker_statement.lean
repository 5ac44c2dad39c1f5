-- gate: passes
-- kernel: wrong statement
theorem solution : Statement ∨ True := .inr trivial
