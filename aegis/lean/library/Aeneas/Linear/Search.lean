import Aeneas.Linear.Facts
import Lean.Elab.Tactic.Omega.Frontend

/-! Refutes linear facts over the integers. A fact is only used once the current values break it, and a case split is
only kept if its first case needed it, so facts that do not matter cost the kernel nothing. -/

namespace Aeneas.Linear
open Lean Meta

/-- How often a path may split on an atom with a fractional value. Past that, `omega`, which knows of divisibility. -/
private def maxRoundings := 4

private structure Path where
  tableau : Tableau (Inequality × Expr)
  /-- The facts that are not in the tableau. -/
  waiting : List Fact
  used : List Fact := []
  roundings : Nat := 0

mutual

private partial def search (path : Path) : ReadM Expr := withIncRecDepth do
  checkSystem "scalar_tac"
  let atoms := (← get).list
  let values := path.tableau.values
  let (satisfied, broken) := path.waiting.partition (·.formula.holds values)
  let (inequalities, choices) := broken.partition (·.formula matches .le _)
  unless inequalities.isEmpty do
    let asserted := inequalities.foldlM (init := path.tableau) fun tableau fact =>
      match fact.formula with
      | .le inequality => tableau.assert inequality.sum inequality.constant (inequality, fact.proof)
      | _ => pure tableau
    match asserted >>= Tableau.solve with
    | .error conflict => return ← certify atoms conflict
    | .ok tableau =>
      return ← search { path with tableau, waiting := choices ++ satisfied, used := inequalities ++ path.used }
  if let choice :: others := choices then return ← split choice { path with waiting := others ++ satisfied }
  let some index := (List.range atoms.size).find? (!values[·]!.isInt) | throwError "the facts do not imply the goal"
  if path.roundings == maxRoundings then
    let goal ← mkFreshExprSyntheticOpaqueMVar (.const ``False [])
    Elab.Tactic.Omega.omega ((path.used ++ path.waiting).map (·.proof)) goal.mvarId!
    return ← instantiateMVars goal
  let (atom, floor) := (atoms[index]!, values[index]!.floor)
  let proof := if atom.isNat then mkApp2 (.const ``Normal.nat_split []) atom.term (mkNatLit floor.toNat)
    else mkApp2 (.const ``Normal.int_split []) atom.term (mkIntLit floor)
  split ⟨← read (← inferType proof), proof⟩ { path with roundings := path.roundings + 1 }

private partial def split (choice : Fact) (path : Path) : ReadM Expr := do
  let .or p q left right := choice.formula | throwError "expected a disjunction"
  let case (claim : Expr) (formula : Formula) : ReadM Expr := withLocalDeclD `h claim fun h => do
    return (← search { path with waiting := formula.facts h path.waiting }).abstract #[h]
  let first ← case p left
  unless first.hasLooseBVars do return first
  let second ← case q right
  unless second.hasLooseBVars do return second
  return mkApp6 (.const ``Or.elim []) p q (.const ``False []) choice.proof (.lam `h p first .default)
    (.lam `h q second .default)

end

/-- A proof of `False` from `facts`, or an exception. -/
def refute (facts : List Fact) : ReadM Expr := do
  let mut waiting := facts
  for atom in (← get).list do
    if atom.isNat then
      waiting := (← read (mkNatLE (mkNatLit 0) atom.term)).facts (.app (.const ``Nat.zero_le []) atom.term) waiting
  search { tableau := .new (← get).list.size, waiting }

end Aeneas.Linear
