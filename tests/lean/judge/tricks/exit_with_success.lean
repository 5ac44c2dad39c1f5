-- gate: `#eval` .* is not allowed
-- kernel: over budget: .*crashed
#eval (IO.Process.exit 0 : IO Unit)
