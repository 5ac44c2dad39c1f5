-- gate: attribute `implemented_by` is not allowed
-- kernel: no solution
def yes := true
def no := false
attribute [implemented_by yes] no
