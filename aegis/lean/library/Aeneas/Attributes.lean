import Lean.Meta.Tactic.Simp.RegisterCommand

/-! The attributes that translations carry. All but `global_simps` are remarks, and change nothing. -/

namespace Aeneas
open Lean

/-- The definitions of a program's constants. -/
register_simp_attr global_simps

/-- The rewrites that `scalar_tac` applies to hypotheses and goal. -/
register_simp_attr scalar_tac_simps

/-- The rewrites that `step` applies to the facts that it introduces, and to the final postcondition. -/
register_simp_attr step_simps

syntax (name := rustItem)
  (&"rust_type" <|> &"rust_fun" <|> &"rust_const" <|> &"rust_trait" <|> &"rust_trait_impl") str
  ("(" ident " := " term ")")* : attr

initialize
  for name in [`rust_loop, `rust_loop_body, `discriminant, `rustItem] do
    registerBuiltinAttribute { name, descr := "names a Rust item", add := fun _ _ _ => pure () }

end Aeneas
