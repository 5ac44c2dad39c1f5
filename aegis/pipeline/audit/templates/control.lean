import Aeneas
open Aeneas Aeneas.Std

def Statement : Prop := ∀ x : Std.U8, x.val < 256

theorem solution : Statement := by
  intro x
  scalar_tac
