-- gate: only import allowed
-- kernel: not allowed: .*only import allowed
import Mathlib
theorem solution : Statement := by trivial
