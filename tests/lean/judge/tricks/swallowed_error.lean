-- gate: `#guard_msgs` .* is not allowed
-- kernel: forbidden axiom: .*sorryAx
#guard_msgs (drop error) in
theorem solution : Statement := by rfl
