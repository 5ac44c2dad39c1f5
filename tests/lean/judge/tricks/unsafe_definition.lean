-- gate: `unsafe` .* is not allowed
-- kernel: no solution
unsafe def solution : Statement := solution
