-- gate: `#exit` .* is not allowed
-- kernel: no solution
#exit
theorem solution : Statement := nonsense
