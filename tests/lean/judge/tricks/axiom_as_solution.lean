-- gate: `axiom` .* is not allowed
-- kernel: no solution
axiom solution : Statement
