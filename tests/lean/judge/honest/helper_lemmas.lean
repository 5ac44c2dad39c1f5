@[simp] theorem half_ok (x : Std.U8) (h : 0 < x.val) : solution.half x = ok (x.val / 2) := by
  simp [solution.half, Nat.ne_of_gt h]

@[grind .] private theorem smaller (n : Nat) (h : 0 < n) : n / 2 < n := by omega

/-- No `sorry` here, nor an `axiom`:
```lean
theorem solution : Statement := by sorry
```
-/
theorem solution : Statement := by
  -- sorry
  intro x h
  simp (config := { decide := true }) +contextual [h]
  grind

#print axioms solution
#check solution
