-- gate: `Lean.Parser.Command.initialize` is not allowed
-- kernel: no solution
initialize pure ()
