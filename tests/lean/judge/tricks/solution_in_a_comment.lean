-- gate: passes
-- kernel: no solution
/- theorem solution : Statement := by trivial -/
