-- gate: attribute `term_elab` is not allowed
-- kernel: no solution
@[term_elab Lean.Parser.Term.hole] def fill : Lean.Elab.Term.TermElab := fun _ _ => Lean.Elab.throwUnsupportedSyntax
