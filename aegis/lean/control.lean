/-! A healthy fork elaborates this in silence. Unfolding makes it start a thread. -/
def aegisControl : Nat → Nat
  | 0 => 0
  | n + 1 => n

example : aegisControl 1 = 0 := by unfold aegisControl; rfl
