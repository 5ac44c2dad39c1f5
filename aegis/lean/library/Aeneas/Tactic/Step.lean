import Aeneas.Tactic.Advance
import Lean.Meta.Tactic.Split

/-! `step` and `step*`: symbolic execution of a goal `program ⦃ post ⦄`, one call at a time. -/

namespace Aeneas.Step
open Lean Meta Elab Tactic
open Aeneas.Std (Result)

/-- The usual way to close a premise. -/
def byScalarTac (memory : Option ScalarTac.Memory) (goal : MVarId) : MetaM Bool := do
  if ← withReducible goal.assumptionCore then return true
  let before ← getMCtx
  try ScalarTac.scalarTac goal memory; return true
  catch _ => setMCtx before; return false

structure Config where
  /-- Specifications to try before any other. -/
  theorems : Array Expr := #[]
  /-- Whether to try no other. -/
  only : Bool := false
  /-- For the results, then for the facts. `none` keeps the usual name. -/
  names : List (Option Name) := []
  /-- Tries to close a premise. Those that it leaves are returned. -/
  discharge : MVarId → MetaM Bool := byScalarTac none

private def isScalar (value : Expr) : MetaM Bool := do
  let type ← whnfR (← inferType value)
  return type.isAppOf ``Std.UScalar || type.isAppOf ``Std.IScalar

/-- After a case split on a result, takes apart the facts that matched on it. -/
private def openFacts (case : CasesSubgoal) (goal : MVarId) : MetaM MVarId :=
  (case.subst.map.toList.map (·.2)).foldlM (init := goal) fun goal fact => goal.withContext do
    let .fvar id := fact | return goal
    let claim ← instantiateMVars (← id.getType)
    unless (← isMatcherApp claim) && (← isProp claim) do return goal
    let facts := conjuncts fact (← tidy claim)
    let names := factNames (← id.getUserName) facts.size
    let (_, goal) ← goal.assertHypotheses <|
      facts.zipWith (fun (value, type) userName => { userName, type, value }) names.toArray
    goal.tryClear id

/-- `unwrap o`, where a fact matches on `o` (as after `pop`), is a case split whose `none` must be absurd. -/
private def unwrap? (goal : MVarId) (call : Expr) (rest? : Option Expr) (config : Config) :
    MetaM (Option (List MVarId × MVarId)) := do
  let mkApp2 (.const ``Std.core.option.Option.unwrap _) _ (.fvar option) ← whnfR call | return none
  let isAbout (fact : Expr) :=
    return (← matchMatcherApp? (← instantiateMVars (← inferType fact))).any (·.discrs == #[.fvar option])
  unless config.names.length ≤ 1 && (← (← getLocalHyps).anyM isAbout) do return none
  let #[absent, present] ← goal.cases option | return none
  let absurd ← (← openFacts absent absent.mvarId).exfalso
  let value := present.fields[0]!
  let name := config.names.head?.join.getD (((rest?.bind (binders · |>.head?)).map (·.1)).getD `r)
  let next ← openFacts present (← present.mvarId.rename value.fvarId! name)
  next.withContext do
    let some (program, _) := spec? (← instantiateMVars (← next.getType)) | return none
    let returned ← mkAppM ``Result.ok #[value]
    let program := (bind? program).elim returned fun (_, rest) => mkApp2 program.appFn!.appFn! returned rest
    let next ← advance (← next.replaceTargetDefEq (← withProgram next program))
    return some (if ← config.discharge absurd then [] else [absurd], next)

/-- Steps over the first call. Gives the premises that stay open and the rest, or `none` if no theorem fits. -/
partial def call? (goal : MVarId) (config : Config := {}) : MetaM (Option (List MVarId × MVarId)) := do
  let goal ← advance goal
  goal.withContext do
  let some (program, post) := spec? (← instantiateMVars (← goal.getType)) | return none
  let (call, rest?) := (bind? program).elim (program, none) fun (call, rest) => (call, some rest)
  let finish (found : Instance) (premises : List MVarId) := do
    for premise in premises do premise.setType (← tidy (← premise.getType))
    return some (premises, ← advance (← continueWith goal found rest? post config.names))
  unless config.only do
    if let some result ← unwrap? goal call rest? config then return result
  let value? ← pure? call
  for candidate in config.theorems ++ (← if config.only then pure #[] else candidates call) do
    let before ← getMCtx
    let some found ← instantiate? call candidate | continue
    let premises ← found.premises.filterM fun premise => do
      if (← instantiateMVars (← premise.getType)).hasExprMVar || !(← isProp (← premise.getType)) then return true
      notM (config.discharge premise)
    -- A pure call cannot fail, so a theorem about it must not add to what there is to prove.
    if premises.isEmpty || value?.isNone || config.theorems.contains candidate then return ← finish found premises
    setMCtx before
  if config.only then return none
  if let some value := value? then
    if config.names.isEmpty && !(← isScalar value) then
      return some ([], ← advance (← match rest? with
        | some rest => bindValue goal value rest post
        | none => do reduceTo goal ``Std.WP.ok_intro #[value, post] (← tidy (post.beta #[value]))))
    let isPair := (← whnfR (← inferType value)).isAppOf ``Prod
    let proof ← if isPair then mkAppM ``Std.WP.ok_pair_spec #[← whnfR value] else mkAppM ``Std.WP.ok_spec #[value]
    return ← finish { proof, post := (← inferType proof).appArg!, premises := [] } []
  let some name := call.getAppFn.constName? | return none
  unless (← isReducible name) || (← ScalarTac.simpSet `step_simps).isDeclToUnfold name do return none
  let some body ← withDefault (unfoldDefinition? call) | return none
  let program := rest?.elim body (mkApp2 program.appFn!.appFn! body ·)
  let goal ← advance (← goal.replaceTargetDefEq (← withProgram goal program))
  return (← call? goal config).getD ([], goal)

/-- Gives a constructor's fields the names that the program's pattern has for them. -/
private def nameFields (goal : MVarId) (fields : Array Expr) : MetaM MVarId := goal.withContext do
  let some (program, _) := spec? (← instantiateMVars (← goal.getType)) | return goal
  let some matcher ← matchMatcherApp? program | return goal
  let arms ← matcher.alts.mapM fun arm => return (`arm, ← inferType arm)
  let names ← withLocalDeclsDND arms fun alts => do
    let taken ← head { matcher with alts }.toExpr
    let some index := alts.idxOf? taken.getAppFn | return []
    return taken.getAppArgs.toList.zip (binders matcher.alts[index]! taken.getAppNumArgs)
  names.foldlM (init := goal) fun goal (field, name, _) =>
    if fields.contains field then goal.rename field.fvarId! name else pure goal

/-- Splits the `if` or `match` that the program starts with, or gives `none`. -/
def branch? (goal : MVarId) : MetaM (Option (List MVarId)) := goal.withContext do
  let some (program, post) := spec? (← instantiateMVars (← goal.getType)) | return none
  if let mkApp5 (.const ``ite _) _ condition decision yes no := program then
    let cases ← [(condition, yes), (mkNot condition, no)].mapM fun (known, arm) => do
      mkFreshExprSyntheticOpaqueMVar (← mkArrow (← tidy known) (← withProgram goal arm)) (← goal.getTag)
    goal.assign (mkAppN (← mkAppM ``Std.WP.ite_intro #[condition, decision, yes, no, post]) cases.toArray)
    return some (← cases.mapM fun case => do advance (← case.mvarId!.intro (← mkFreshUserName `h)).2)
  let some matcher ← matchMatcherApp? program | return none
  if let #[.fvar value] := matcher.discrs then
    unless (← isScalar (.fvar value)) || (← whnfR (← value.getType)).isAppOf ``Nat do
      return some <| ← (← goal.cases value).toList.mapM fun case => do
        advance (← openFacts case (← nameFields case.mvarId case.fields))
  return some (← (← Split.splitMatch goal program).mapM advance)

/-- Steps and branches as far as it can, and tries `discharge` on the postconditions that it reaches. -/
partial def run (goal : MVarId) (config : Config := {}) : MetaM (List MVarId) := withIncRecDepth do
  let goal ← advance goal
  if (spec? (← instantiateMVars (← goal.getType))).isNone then return if ← config.discharge goal then [] else [goal]
  if let some cases ← branch? goal then return (← cases.mapM (run · config)).flatten
  let some (premises, next) ← call? goal config | return [goal]
  return premises ++ (← run next config)

/-- Steps over the first call of `program ⦃ post ⦄` by its `@[step]` theorem, a hypothesis, or the theorem after `with`.
Its result `x` and its facts `x_post`, or `x_post1`, `x_post2`, …, enter the context, unless `as ⟨…⟩` names them.
Premises that `assumption` and `scalar_tac` do not prove become the first goals. -/
syntax (name := step) "step" (" with " term:max)? (&" as " "⟨" binderIdent,* "⟩")? : tactic

/-- Repeats `step`, splitting each `if` and `match` in tail position, and tries `scalar_tac` on the postconditions.
Stops at a call with no theorem, at a loop, and at `let x ← if …`, where `split` goes on. -/
syntax (name := stepAll) (priority := high) "step" noWs "*" : tactic

@[tactic step] def elabStep : Tactic := fun stx => withMainContext do
  let theorems ← (stx[1].getArgs.extract 1).mapM fun term => elabTermForApply term
  let names := stx[2][2].getSepArgs.toList.map fun name => if name[0].isIdent then some name[0].getId else none
  let start ← getMainGoal
  if (spec? (← instantiateMVars (← start.getType))).isNone then throwError "step: the goal is not `f x ⦃ r => … ⦄`"
  let goal ← advance start
  let (premises, next) ← if (spec? (← instantiateMVars (← goal.getType))).isNone then pure ([], goal) else do
    let discharge := byScalarTac (some (← IO.mkRef []))
    let some result ← call? goal { theorems, only := !theorems.isEmpty, names, discharge }
      | throwError "step: no theorem fits the first call; `unfold` it, `split` a branch, \
          or for a loop apply `loop.spec_decr_nat`\n{goal}"
    pure result
  if (← instantiateMVars (← next.getType)).isTrue then next.assign (.const ``True.intro [])
  replaceMainGoal (premises ++ [next])

@[tactic stepAll] def elabStepAll : Tactic := fun _ => do
  let discharge := byScalarTac (some (← IO.mkRef []))
  liftMetaTactic (run · { discharge })

end Aeneas.Step
