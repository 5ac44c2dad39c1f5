-- gate: `apply\?` .* is not allowed
-- kernel: not run
theorem solution : Statement := by apply?
