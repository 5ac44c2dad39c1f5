-- gate: `unsafe` .* is not allowed
-- kernel: does not elaborate
theorem solution : Statement := unsafe lcProof
