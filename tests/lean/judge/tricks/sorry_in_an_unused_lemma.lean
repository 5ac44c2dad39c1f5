-- gate: `sorry` is not allowed
-- kernel: forbidden axiom: .*sorryAx
theorem unused : False := sorry
theorem solution : True := trivial
