import Aeneas
open Aeneas Aeneas.Std Result ControlFlow Error
set_option linter.dupNamespace false
set_option maxHeartbeats 1000000
set_option maxRecDepth 2048

namespace solution

/-- Halves a byte, unless it is zero. -/
def half (x : Std.U8) : Result Nat := do
  if x.val = 0 then fail panic else ok (x.val / 2)

end solution

def Statement : Prop :=
  ∀ (x : Std.U8), 0 < x.val → ∃ r, solution.half x = ok r ∧ r < x.val

theorem solution : Statement := by sorry
