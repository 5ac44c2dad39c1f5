import Lean.LabelAttribute
import Lean.Meta.Tactic.Simp.RegisterCommand

/-! The tables that `verify` reads. -/

/-- Rewrites that bring a fact to arithmetic over lengths and elements. -/
register_simp_attr verify_simps

/-- Rewrites that turn membership into indices. They come after `verify_simps`, which take lists apart. -/
register_simp_attr verify_indices

/-- A theorem that ends in `On term fact`: `verify` knows `fact` wherever `term` occurs. -/
register_label_attr verify_law
