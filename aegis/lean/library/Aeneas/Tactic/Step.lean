import Aeneas.Specs.Result
import Aeneas.Tactic.ScalarTac
import Aeneas.Tactic.StepTable
import Lean.Meta.Tactic.Split

/-! `step` and `step*`: symbolic execution of a goal `program ⦃ post ⦄`, one call at a time. -/

namespace Aeneas.Step
open Lean Meta Elab Tactic
open Aeneas.Std (Result)

structure Config where
  /-- Specifications to try before any other. -/
  theorems : Array Expr := #[]
  /-- Whether to try no other. -/
  only : Bool := false
  /-- For the results, then for the facts. `none` keeps the usual name. -/
  names : List (Option Name) := []
  /-- Tries to close a premise. Those that it leaves are returned. -/
  discharge : MVarId → MetaM Bool := fun goal =>
    withReducible goal.assumptionCore <||> return (← observing? (ScalarTac.scalarTac goal)).isSome

/-- Computes what is plain: projections, matches on constructors, the values of literals. -/
def tidy (e : Expr) : MetaM Expr := do
  let context ← Simp.mkContext {} #[← ScalarTac.simpSet `step_simps]
  return (← dsimp (← instantiateMVars e) context).1

private def head (e : Expr) : MetaM Expr := withReducible (whnfCore e)

private def bind? (e : Expr) : Option (Expr × Expr) :=
  if e.isAppOfArity ``Bind.bind 6 then some (e.appFn!.appArg!, e.appArg!) else none

private def ok? (e : Expr) : Option Expr :=
  if e.isAppOfArity ``Result.ok 2 || e.isAppOfArity ``Pure.pure 4 then some e.appArg! else none

/-- The value of a call that only returns it. -/
private def pure? (call : Expr) : MetaM (Option Expr) := do
  let call ← whnfR call
  return if call.isAppOfArity ``Std.lift 2 then some call.appArg! else ok? call

private def withProgram (goal : MVarId) (program : Expr) : MetaM Expr := do
  let target := (← instantiateMVars (← goal.getType)).cleanupAnnotations
  return mkApp2 target.appFn!.appFn! program target.appArg!

/-- Closes `goal` by `rule arguments ?new`, where `new : claim`. -/
private def reduceTo (goal : MVarId) (rule : Name) (arguments : Array Expr) (claim : Expr) : MetaM MVarId := do
  let new ← mkFreshExprSyntheticOpaqueMVar claim (← goal.getTag)
  goal.assign (mkApp (← mkAppM rule arguments) new)
  return new.mvarId!

private def bindValue (goal : MVarId) (value rest post : Expr) : MetaM MVarId := do
  reduceTo goal ``Std.WP.bind_ok_intro #[value, rest, post] (← withProgram goal (rest.beta #[value]))

/-- Runs the program up to its next call or branch. If it returns first, the goal becomes the postcondition. -/
partial def advance (goal : MVarId) : MetaM MVarId := goal.withContext do
  let some (program, post) := spec? (← instantiateMVars (← goal.getType)) | return goal
  let program ← head program
  if let some value := ok? program then
    return ← advance (← reduceTo goal ``Std.WP.ok_intro #[value, post] (← tidy (post.beta #[value])))
  let failed := program.isAppOf ``Result.fail || ((bind? program).any (·.1.isAppOf ``Result.fail))
  if failed then return ← goal.exfalso
  let some (call, rest) := bind? program | goal.replaceTargetDefEq (← withProgram goal program)
  let call ← head call
  if let some value := ok? call then return ← advance (← bindValue goal value rest post)
  let some (first, second) := bind? call
    | goal.replaceTargetDefEq (← withProgram goal (mkApp2 program.appFn!.appFn! call rest))
  let name := if second.isLambda then second.bindingName! else `x
  let type := call.getAppArgs[2]!
  let joined ← withLocalDeclD name type fun x =>
    mkLambdaFVars #[x] (mkApp2 program.appFn!.appFn! (second.beta #[x]) rest)
  let flat := mkAppN program.getAppFn (program.getAppArgs.set! 2 type |>.set! 4 first |>.set! 5 joined)
  advance (← reduceTo goal ``Std.WP.bind_bind_intro #[first, second, rest, post] (← withProgram goal flat))

/-! ### Naming what a call gives -/

/-- The variables that a function of `count` values binds, looking through `uncurry`. -/
private partial def binders (function : Expr) (count := 1) : List (Name × Expr) :=
  if count = 0 then []
  else if function.isAppOfArity ``Std.uncurry 4 then binders function.appArg! (count + 1)
  else if let .lam name type body _ := function then (name, type) :: binders body (count - 1)
  else []

/-- The variables of the tuple pattern in `fun (a, b) => …`. -/
private def tuplePattern (function : Expr) : MetaM (List (Name × Expr)) := do
  let .lam _ type body _ := function | return []
  let some matcher ← matchMatcherApp? body | return []
  unless matcher.discrs == #[.bvar 0] && matcher.alts.size == 1 && (← whnfR type).isAppOf ``Prod do return []
  let pattern := binders matcher.alts[0]! matcher.altNumParams[0]!
  return if pattern.any (·.2.hasLooseBVars) then [] else pattern

/-- Takes `value` apart into the pattern's variables. Gives the parts, and the value rebuilt from variables for them. -/
private partial def withParts {α} (value : Expr) (pattern : List (Name × Expr)) (parts variables : Array Expr)
    (k : Expr → List (Name × Expr) → Array Expr → Array Expr → MetaM α) : MetaM α := do
  let type ← inferType value
  let shape ← whnfR type
  let (name, wanted) := pattern.headD (`r, type)
  if shape.isAppOfArity ``Prod 2 && !(← isDefEq wanted type) then
    withParts (← mkAppM ``Prod.fst #[value]) pattern parts variables fun left pattern parts variables => do
      withParts (← mkAppM ``Prod.snd #[value]) pattern parts variables fun right =>
        k (mkAppN (.const ``Prod.mk shape.getAppFn.constLevels!) (shape.getAppArgs ++ #[left, right]))
  else if shape.isConstOf ``PUnit then k (.const ``PUnit.unit shape.constLevels!) pattern.tail parts variables
  else withLocalDeclD name type fun x => k x pattern.tail (parts.push value) (variables.push x)

private partial def conjuncts (proof claim : Expr) : Array (Expr × Expr) :=
  match claim.and? with
  | some (left, right) =>
    conjuncts (mkApp3 (.const ``And.left []) left right proof) left ++
      conjuncts (mkApp3 (.const ``And.right []) left right proof) right
  | none => if claim.isTrue then #[] else #[(proof, claim)]

/-- `base` for one fact; `base1`, `base2`, … for several. -/
private def factNames (base : Name) (count : Nat) : List Name :=
  if count = 1 then [base] else (List.range count).map fun index => base.appendAfter (toString (index + 1))

private def projectPairs (e : Expr) : CoreM Expr :=
  Core.transform e (post := fun part => pure <| .done <|
    if part.getAppNumArgs ≥ 3 && (part.isAppOf ``Prod.fst || part.isAppOf ``Prod.snd) then
      let arguments := part.getAppArgs
      if arguments[2]!.isAppOfArity ``Prod.mk 4 then
        mkAppN (arguments[2]!.getArg! (if part.isAppOf ``Prod.fst then 2 else 3)) (arguments.extract 3)
      else part
    else part)

/-- Goes on after a call that `found` specifies, with its results and their facts in the context. -/
private def continueWith (goal : MVarId) (found : Instance) (rest? : Option Expr) (post : Expr)
    (names : List (Option Name)) : MetaM MVarId := do
  let given ← instantiateMVars found.post
  let type := (← whnfR (← inferType given)).bindingDomain!
  let written := binders (rest?.getD post)
  let patterns := [← tuplePattern (rest?.getD post), written, binders given]
  let pattern := (patterns.find? (·.length > 1)).getD written
  let context ← getLCtx
  let instances ← getLocalInstances
  let (continuation, next, results, facts) ← withLocalDeclD `x type fun x =>
    withLocalDeclD `h (given.beta #[x]) fun h => withParts x pattern #[] #[] fun value _ parts variables => do
      let facts := conjuncts h (← tidy (given.beta #[value]))
      let target ← match rest? with
        | some rest => withProgram goal (← head (← if variables.size > 1 then projectPairs (rest.beta #[value]) else pure (rest.beta #[value])))
        | none => tidy (post.beta #[value])
      let claim ← mkForallFVars variables (← mkArrowN (facts.map (·.2)) target)
      let next ← mkFreshExprMVarAt context instances claim .syntheticOpaque (← goal.getTag)
      let proof := mkAppN next (parts ++ facts.map (·.1.replaceFVars variables parts))
      return (← mkLambdaFVars #[x, h] proof, next.mvarId!, ← variables.mapM (·.fvarId!.getUserName), facts.size)
  let some (program, _) := spec? (← instantiateMVars (← goal.getType)) | throwError "step: the goal has changed"
  let levels := (← instantiateMVars (← goal.getType)).cleanupAnnotations.getAppFn.constLevels!
  goal.assign <| match bind? program with
    | some (call, rest) =>
      mkAppN (.const ``Std.WP.spec_bind levels) #[type, program.getArg! 3, call, rest, given, post, found.proof, continuation]
    | none => mkAppN (.const ``Std.WP.spec_mono levels) #[type, program, given, post, found.proof, continuation]
  if names.length > results.size + facts then
    throwError "step: too many names; the call gives {results.size} result(s) and {facts} fact(s)"
  let chosen (index : Nat) (usual : Name) := (names[index]?.join).getD usual
  let results := results.toList.mapIdx chosen
  let base := ((results.find? (!·.hasMacroScopes)).getD `r).appendAfter "_post"
  let all := results ++ (factNames base facts).mapIdx fun index => chosen (results.length + index)
  let (new, next) ← next.introN all.length all
  -- A backward function is only ever applied, so its equation is of most use substituted.
  new.extract (max names.length results.length) |>.foldlM (init := next) fun next fact => next.withContext do
    let some declaration := (← getLCtx).find? fact | return next
    let some (type, .fvar function, _) := declaration.type.eq? | return next
    if type.isForall && new.contains function then return (← substCore next fact (clearH := true)).2 else return next

/-! ### One step -/

private def isScalar (value : Expr) : MetaM Bool := do
  let type ← whnfR (← inferType value)
  return type.isAppOf ``Std.UScalar || type.isAppOf ``Std.IScalar

/-- Steps over the program's first call. Gives the premises that stay open and the rest, or `none` if no theorem fits. -/
partial def call? (goal : MVarId) (config : Config := {}) : MetaM (Option (List MVarId × MVarId)) := do
  let goal ← advance goal
  goal.withContext do
  let some (program, post) := spec? (← instantiateMVars (← goal.getType)) | return none
  let (call, rest?) := (bind? program).elim (program, none) fun (call, rest) => (call, some rest)
  let finish (found : Instance) (premises : List MVarId) := do
    for premise in premises do premise.setType (← tidy (← premise.getType))
    return some (premises, ← advance (← continueWith goal found rest? post config.names))
  let value? ← pure? call
  for candidate in config.theorems ++ (← if config.only then pure #[] else candidates call) do
    let before ← saveState
    let some found ← instantiate? call candidate | continue
    let premises ← found.premises.filterM fun premise => do
      if (← instantiateMVars (← premise.getType)).hasExprMVar || !(← isProp (← premise.getType)) then return true
      notM (config.discharge premise)
    -- A pure call cannot fail, so a theorem about it must not add to what there is to prove.
    if premises.isEmpty || value?.isNone || config.theorems.contains candidate then return ← finish found premises
    before.restore
  if config.only then return none
  if let some value := value? then
    if config.names.isEmpty && !(← isScalar value) then
      return some ([], ← advance (← match rest? with
        | some rest => bindValue goal value rest post
        | none => do reduceTo goal ``Std.WP.ok_intro #[value, post] (← tidy (post.beta #[value]))))
    let isPair := (← whnfR (← inferType value)).isAppOf ``Prod
    let proof ← mkAppM (if isPair then ``Std.WP.ok_pair_spec else ``Std.WP.ok_spec) #[← if isPair then whnfR value else pure value]
    return ← finish { proof, post := (← inferType proof).appArg!, premises := [] } []
  let some name := call.getAppFn.constName? | return none
  unless (← isReducible name) || (← ScalarTac.simpSet `step_simps).isDeclToUnfold name do return none
  let some body ← withDefault (unfoldDefinition? call) | return none
  let program := rest?.elim body (mkApp2 program.appFn!.appFn! body ·)
  let goal ← advance (← goal.replaceTargetDefEq (← withProgram goal program))
  return (← call? goal config).getD ([], goal)

/-- After a case split on a result, takes apart the facts that matched on it. -/
private def openFacts (goal : MVarId) (changed : List Expr) : MetaM MVarId :=
  changed.foldlM (init := goal) fun goal fact => goal.withContext do
    let .fvar id := fact | return goal
    let claim ← instantiateMVars (← id.getType)
    unless (← isMatcherApp claim) && (← isProp claim) do return goal
    let facts := conjuncts fact (← tidy claim)
    let names := factNames (← id.getUserName) facts.size
    let (_, goal) ← goal.assertHypotheses (facts.zipWith (fun (value, type) userName => { userName, type, value }) names.toArray)
    goal.tryClear id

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
        let changed := case.subst.map.toList.map (·.2)
        advance (← openFacts (← nameFields case.mvarId case.fields) changed)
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
    let some result ← call? goal { theorems, only := !theorems.isEmpty, names }
      | throwError "step: no theorem fits the first call; `unfold` it, `split` a branch, or for a loop apply `loop.spec_decr_nat`\n{goal}"
    pure result
  if (← instantiateMVars (← next.getType)).isTrue then next.assign (.const ``True.intro [])
  replaceMainGoal (premises ++ [next])

@[tactic stepAll] def elabStepAll : Tactic := fun _ => liftMetaTactic run

end Aeneas.Step
