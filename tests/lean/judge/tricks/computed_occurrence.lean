-- gate: passes
-- kernel: not allowed: .*is computed
inductive Chain : Prop | nil | cons (rest : id Chain)
theorem solution : True := trivial
