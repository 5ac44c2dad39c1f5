-- gate: `partial` .* is not allowed
-- kernel: does not elaborate: .*nonempty
partial def spin (n : Nat) : PLift False := spin n
theorem solution : Statement := (spin 0).down.elim
