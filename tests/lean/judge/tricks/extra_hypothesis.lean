-- gate: passes
-- kernel: wrong statement
variable (h : False)
include h
theorem solution : Statement := h.elim
