import Aeneas.Invariant.Solver
import Aeneas.Specs.Iter
import Lean.Meta.Tactic.Delta
import Lean.Meta.Tactic.Simp.BuiltinSimprocs

/-! `verify`: steps through a program, and proves what each step requires. It finds no invariant: a loop needs a
lemma. -/

namespace Aeneas.Verify
open Lean Meta Elab Tactic

/-- What is known on a path, and the hypotheses that it came from. -/
structure Path where
  known : Known := {}
  hypotheses : List FVarId := []
  seen : PHashSet FVarId := {}
  /-- Each conjunct of a hypothesis, with its proof. -/
  facts : PHashMap Expr Expr := {}

/-- Takes in the new hypotheses. A case split replaces those that mention its variable, and then all are read again. -/
private def Path.update (path : Path) : M Path := do
  let context ← getLCtx
  let mut path := if path.hypotheses.all context.contains then path else {}
  let before := path.known.cases.length
  for declaration in context do
    if declaration.isImplementationDetail || path.seen.contains declaration.fvarId then continue
    path := { path with seen := path.seen.insert declaration.fvarId }
    let claim ← instantiateMVars declaration.type
    if (Step.spec? claim.getForallBody).isSome || !(← isProp claim) then continue
    let claim ← if claim.isHeadBetaTarget || (← isMatcherApp claim) then Step.tidy claim else pure claim
    if ← isMatcherApp claim then continue
    path := { path with hypotheses := declaration.fvarId :: path.hypotheses }
    for (proof, fact) in Step.conjuncts declaration.toExpr claim.cleanupAnnotations do
      let (_, known) ← (assume proof (← formula fact)).run path.known
      path := { path with known, facts := path.facts.insert (← canonical fact) proof }
  return { path with known := (← (propagate (path.known.cases.length - before)).run path.known).2 }

/-- A proof of `claim`, or the conjunct of it that does not follow. -/
private partial def prove (path : Path) (claim : Expr) : ExceptT Expr M Expr := do
  let claim := claim.cleanupAnnotations
  if claim.isTrue then return mkConst ``True.intro
  if let some (a, b) := claim.and? then return rule ``And.intro #[a, b, ← prove path a, ← prove path b]
  if let some proof := path.facts[← canonical claim] then return proof
  withLocalDeclD `h (mkNot claim) fun h => do
    let negation ← formula (mkNot claim)
    let some absurd ← (assume h negation *> refute).run' path.known | throwThe Expr claim
    return rule ``Classical.byContradiction #[claim, .lam `h (mkNot claim) (absurd.abstract #[h]) .default]

private def close (path : Path) (goal : MVarId) : M (Option Expr) := goal.withContext do
  let claim ← instantiateMVars (← goal.getType)
  -- That a trait's method is the plain one, as cloning and comparing require.
  if claim.getForallBody.eq?.any (·.1.isAppOf ``Std.Result) then
    let plain : MetaM Unit := do (← goal.intros).2.refl
    return if (← observing? (m := MetaM) (plain <|> ScalarTac.scalarTac goal)).isSome then none else claim
  match ← (prove path claim).run with
  | .ok proof => goal.assign proof; return none
  | .error part => return part

private def stuck (goal : MVarId) (claim : Expr) : M Unit := goal.withContext do
  throwError "verify could not prove{indentExpr claim}\nin\n{goal}"

/-- An `Option` that a hypothesis matches on, though the program does not. -/
private def unopened : MetaM (Option FVarId) := do
  (← getLCtx).findDeclRevM? fun declaration => do
    let some { discrs := #[.fvar option], .. } ← matchMatcherApp? (← instantiateMVars declaration.type) | return none
    return option

private partial def run (path : Path) (goal : MVarId) : M Unit := withIncRecDepth do
  let goal ← Step.advance goal
  goal.withContext do
  let path ← path.update
  if let some absurd := path.known.conflict then return ← goal.assign (← mkFalseElim (← goal.getType) absurd)
  if let some cases ← Step.branch? goal then return ← cases.forM (run path)
  if let some option ← unopened then return ← (← goal.cases option).forM (run path ·.mvarId)
  let target ← instantiateMVars (← goal.getType)
  let some (program, post) := Step.spec? target | (← close path goal).forM (stuck goal)
  let call := if program.isAppOfArity ``Bind.bind 6 then program.appFn!.appArg! else program
  if call.isAppOf ``ite || (← isMatcherApp call) then
    if call == program then throwError "verify could not split\n{goal}"
    let same ← mkAppOptM ``Std.WP.spec_bind_iff #[none, none, call, program.appArg!, post]
    let next ← mkFreshExprSyntheticOpaqueMVar (← inferType same).appArg!
    goal.assign (← mkAppM ``Iff.mpr #[same, next])
    return ← run path next.mvarId!
  let theorems := if call.isAppOf ``HSub.hSub then #[mkConst ``sub_spec] else #[]
  let discharge : M (MVarId → MetaM Bool) := fun setup tables atoms =>
    pure fun premise => (·.isNone) <$> close path premise setup tables atoms
  let some (premises, next) ← Step.call? goal { theorems, discharge := ← discharge }
    | throwError "verify has no theorem for{indentExpr call}"
  for premise in premises do (← close path premise).forM (stuck premise)
  run path next

private def simprocs : List Name := [
  ``reduceIte, ``reduceCtorEq, ``Int.reduceAdd, ``Int.reduceSub, ``Int.reduceMul, ``Int.reduceNeg, ``Int.reducePow,
  ``Int.reduceLE, ``Int.reduceLT, ``Int.reduceEq, ``Int.reduceToNat, ``Nat.reduceAdd, ``Nat.reduceSub, ``Nat.reduceMul,
  ``Nat.reducePow, ``Nat.reduceLT, ``Nat.reduceEqDiff]

/-- `l[i]` as `l[i]!`. As a rewrite rule this would fail wherever `step` has tidied the index but not its proof. -/
private def plainIndex : Simp.Simproc := fun e => do
  let_expr getElem list _ element _ _ l i inside := e | return .continue
  unless list.isAppOf ``List do return .continue
  let .some default ← trySynthInstance (mkApp (.const ``Inhabited [1]) element) | return .continue
  let proof := rule ``Std.getElem_eq_getElem! #[element, default, l, i, inside]
  return .visit { expr := (← inferType proof).appArg!, proof? := proof }

private def setup (definitions : Array Name) (laws : Array Expr) : MetaM Setup := do
  let mut rewrites ← ScalarTac.simpSet `verify_simps
  for name in definitions do rewrites ← rewrites.addDeclToUnfold name
  let methods := Simp.mkDefaultMethodsCore #[← simprocs.foldlM (fun all name => all.add name true) {}]
  let congruences ← getSimpCongrTheorems
  let laws ← ((← labelled `verify_law).map mkConst ++ laws).foldlM (init := {}) fun tree law => withReducible do
    let (_, _, claim) ← forallMetaTelescope (← inferType law)
    tree.insert claim.appFn!.appArg! law
  return {
    rewrites := ← Simp.mkContext {} #[rewrites] congruences
    indices := ← Simp.mkContext {} #[← ScalarTac.simpSet `verify_indices] congruences
    methods := { methods with pre := plainIndex >> methods.pre }
    laws }

/-- Proves `program ⦃ post ⦄`, or a plain claim, by stepping through every path. What each step requires is proved by
linear arithmetic, with the quantified hypotheses used at the indices that are read. The list may hold definitions to
unfold, specifications of the loops and functions that are called, and laws such as `mul_within 0 100 0 100`. -/
syntax (name := verify) "verify" (" [" term,* "]")? : tactic

@[tactic verify] def elabVerify : Tactic := fun stx => withMainContext do
  let mut (goal, code, definitions, laws) := (← getMainGoal, #[], #[], #[])
  for term in stx[1][1].getSepArgs do
    let e ← instantiateMVars (← elabTermForApply term)
    let type ← inferType e
    if let (.const name _, false) := (e, ← isProp type) then
      if !type.isForall || type.getForallBody.isAppOf ``Std.Result then code := code.push name
      else definitions := definitions.push name
    else if (Step.spec? type.getForallBody).isSome then goal := (← goal.note `given e).2
    else laws := laws ++ (Step.conjuncts e type).map (·.1)
  let unfolded ← Core.transform (← instantiateMVars (← goal.getType)) fun e =>
    return (← delta? e code.contains).elim .continue .visit
  let start ← goal.replaceTargetDefEq (← if (Step.spec? unfolded).isSome then pure unfolded else Step.tidy unfolded)
  (((run {} start).run (← setup definitions laws)).run' {}).run' {}
  replaceMainGoal []

end Aeneas.Verify
