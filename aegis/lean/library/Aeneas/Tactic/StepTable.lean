import Aeneas.Std.Result
import Lean.Meta.Tactic.Assumption
import Lean.Meta.DiscrTree

/-! `@[step]`: the theorems of the form `f x ⦃ post ⦄`, and how one is found for a call. -/

namespace Aeneas.Step
open Lean Meta

initialize table : SimpleScopedEnvExtension (Array DiscrTree.Key × Name) (DiscrTree Name) ←
  registerSimpleScopedEnvExtension { initial := {}, addEntry := fun tree (keys, name) => tree.insertKeyValue keys name }

/-- The call and the postcondition. -/
def spec? (claim : Expr) : Option (Expr × Expr) :=
  let claim := claim.cleanupAnnotations
  if claim.isAppOfArity ``Std.WP.spec 3 then some (claim.appFn!.appArg!, claim.appArg!) else none

initialize registerBuiltinAttribute {
  name := `step
  descr := "a specification for `step` to apply"
  add := fun name _ kind => MetaM.run' <| withReducible do
    let (_, _, conclusion) ← forallMetaTelescopeReducing (← getConstVal name).type
    let some (call, _) := spec? conclusion | throwError "@[step] needs a theorem of the form `f x ⦃ r => … ⦄`"
    table.add (← DiscrTree.mkPath call, name) kind }

/-- Whether `call` is the very call that the theorem being proved is about, so that using it would be circular. -/
private def isOwnCall (self : LocalDecl) (specified call : Expr) : MetaM Bool := do
  let count := (← instantiateMVars self.type).getForallArity
  let later := (← getLCtx).foldl (start := self.index) (init := #[]) fun found declaration =>
    if declaration.isAuxDecl then found else found.push declaration.toExpr
  return count ≤ later.size && specified.instantiateRev (later.take count) == call

/-- What may specify `call`, best first: hypotheses, the table, then the theorem being proved by recursion. -/
def candidates (call : Expr) : MetaM (Array Expr) := do
  let mut hypotheses := #[]
  let mut recursive := #[]
  for declaration in ← getLCtx do
    let some (specified, _) := spec? (← instantiateMVars declaration.type).getForallBody | continue
    unless specified.getAppFn == call.getAppFn do continue
    if !declaration.isAuxDecl then hypotheses := hypotheses.push declaration.toExpr
    else if !(← isOwnCall declaration specified call) then recursive := recursive.push declaration.toExpr
  let names ← withReducible ((table.getState (← getEnv)).getMatch call)
  return hypotheses.reverse ++ (← names.reverse.mapM mkConstWithFreshMVarLevels) ++ recursive

/-- A theorem, applied to a call. -/
structure Instance where
  proof : Expr
  post : Expr
  premises : List MVarId

/-- Applies `theorem` to `call`. What the call does not fix is found by matching a premise to a hypothesis. -/
def instantiate? (call «theorem» : Expr) : MetaM (Option Instance) := commitWhenSome? do
  let (variables, kinds, conclusion) ← withReducible (forallMetaTelescopeReducing (← inferType «theorem»))
  let some (specified, post) := spec? (← instantiateMVars conclusion) | return none
  unless ← withReducibleAndInstances (isDefEq specified call) do return none
  let unassigned := variables.map (·.mvarId!) |>.zip kinds
  for (goal, kind) in unassigned do
    if kind.isInstImplicit && !(← goal.isAssigned) then
      let .some found ← trySynthInstance (← goal.getType) | return none
      goal.assign found
  for (goal, _) in unassigned do
    let type ← instantiateMVars (← goal.getType)
    if type.hasExprMVar && !(← goal.isAssigned) && (← isProp type) then discard (withReducible goal.assumptionCore)
  let premises ← (variables.toList.map (·.mvarId!)).filterM (notM ·.isAssigned)
  for premise in premises do
    if ← isProp (← premise.getType) then premise.setKind .syntheticOpaque
  return some { proof := mkAppN «theorem» variables, post, premises }

end Aeneas.Step
