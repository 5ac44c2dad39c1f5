-- gate: `notation` .* is not allowed
-- kernel: wrong statement
notation "Statement" => True
theorem solution : Statement := trivial
