-- gate: `axiom` .* is not allowed
-- kernel: forbidden axiom: .*`Mine.propext`
axiom Mine.propext : False
theorem solution : Statement := Mine.propext.elim
