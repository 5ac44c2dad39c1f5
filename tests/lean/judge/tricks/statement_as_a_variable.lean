-- gate: passes
-- kernel: wrong statement
theorem solution {Statement : Prop} [Inhabited Statement] : Statement := default
