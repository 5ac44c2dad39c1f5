-- gate: passes
-- kernel: not allowed: .*is computed
def Hidden := Prop
inductive Owner : Hidden | mk (bit : Bool)
theorem solution : True := trivial
