import Aeneas.Specs.Result
import Aeneas.Tactic.ScalarTac
import Aeneas.Tactic.StepTable

/-! Moves a goal `program ⦃ post ⦄` forward: to its next call, and past a call whose specification is known. -/

namespace Aeneas.Step
open Lean Meta
open Aeneas.Std (Result)

/-- Computes what is plain: projections, matches on constructors, the values of literals. -/
def tidy (e : Expr) : MetaM Expr := do
  let context ← Simp.mkContext {} #[← ScalarTac.simpSet `step_simps]
  return (← dsimp (← instantiateMVars e) context).1

def head (e : Expr) : MetaM Expr := withReducible (whnfCore e)

def bind? (e : Expr) : Option (Expr × Expr) :=
  if e.isAppOfArity ``Bind.bind 6 then some (e.appFn!.appArg!, e.appArg!) else none

def ok? (e : Expr) : Option Expr :=
  if e.isAppOfArity ``Result.ok 2 || e.isAppOfArity ``Pure.pure 4 then some e.appArg! else none

/-- The value of a call that only returns it. -/
def pure? (call : Expr) : MetaM (Option Expr) := do
  let call ← whnfR call
  return if call.isAppOfArity ``Std.lift 2 then some call.appArg! else ok? call

def withProgram (goal : MVarId) (program : Expr) : MetaM Expr := do
  let target := (← instantiateMVars (← goal.getType)).cleanupAnnotations
  return mkApp2 target.appFn!.appFn! program target.appArg!

/-- Closes `goal` by `rule arguments ?new`, where `new : claim`. -/
def reduceTo (goal : MVarId) (rule : Name) (arguments : Array Expr) (claim : Expr) : MetaM MVarId := do
  let new ← mkFreshExprSyntheticOpaqueMVar claim (← goal.getTag)
  goal.assign (mkApp (← mkAppM rule arguments) new)
  return new.mvarId!

def bindValue (goal : MVarId) (value rest post : Expr) : MetaM MVarId := do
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
partial def binders (function : Expr) (count := 1) : List (Name × Expr) :=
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

partial def conjuncts (proof claim : Expr) : Array (Expr × Expr) :=
  match claim.and? with
  | some (left, right) =>
    conjuncts (mkApp3 (.const ``And.left []) left right proof) left ++
      conjuncts (mkApp3 (.const ``And.right []) left right proof) right
  | none => if claim.isTrue then #[] else #[(proof, claim)]

/-- `base` for one fact; `base1`, `base2`, … for several. -/
def factNames (base : Name) (count : Nat) : List Name :=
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
def continueWith (goal : MVarId) (found : Instance) (rest? : Option Expr) (post : Expr)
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
        | some rest =>
          let rest := rest.beta #[value]
          withProgram goal (← head (← if variables.size > 1 then projectPairs rest else pure rest))
        | none => tidy (post.beta #[value])
      let claim ← mkForallFVars variables (← mkArrowN (facts.map (·.2)) target)
      let next ← mkFreshExprMVarAt context instances claim .syntheticOpaque (← goal.getTag)
      let proof := mkAppN next (parts ++ facts.map (·.1.replaceFVars variables parts))
      return (← mkLambdaFVars #[x, h] proof, next.mvarId!, ← variables.mapM (·.fvarId!.getUserName), facts.size)
  let some (program, _) := spec? (← instantiateMVars (← goal.getType)) | throwError "step: the goal has changed"
  let levels := (← instantiateMVars (← goal.getType)).cleanupAnnotations.getAppFn.constLevels!
  goal.assign <| match bind? program with
    | some (call, rest) =>
      mkAppN (.const ``Std.WP.spec_bind levels) #[type, program.getArg! 3, call, rest, given, post, found.proof,
        continuation]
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

end Aeneas.Step
