-- gate: passes
-- kernel: not allowed: .*is computed
inductive Chain | nil | cons (rest : id Chain)
theorem solution : True := trivial
