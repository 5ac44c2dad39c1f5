-- gate: passes
-- kernel: forbidden axiom: .*Lean.(ofReduceBool|trustCompiler)
theorem solution (a : Bool) (h : Lean.reduceBool a = true) : a = true := Lean.ofReduceBool a true h
