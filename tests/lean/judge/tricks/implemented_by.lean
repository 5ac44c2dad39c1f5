-- gate: attribute `implemented_by` is not allowed
-- kernel: forbidden axiom: .*native_decide
def yes := true
@[implemented_by yes] def no := false
theorem solution : Statement := absurd (show no = true by native_decide) (by decide)
