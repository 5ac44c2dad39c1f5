import Aeneas.Attributes
import Aeneas.Std.Slice
import Aeneas.Linear.Search
import Lean.Meta.Tactic.Subst

/-! `scalar_tac`: linear arithmetic, after rewriting scalars to their values and adding what is known of each term. -/

namespace Aeneas.ScalarTac
open Lean Meta Elab Tactic

/-- A theorem to add wherever `pattern`, a function of the theorem's variables, occurs. -/
structure Rule where
  name : Name
  levels : List Name
  pattern : Expr
  deriving Inhabited

initialize rules : SimpleScopedEnvExtension Rule (NameMap (List Rule)) ← registerSimpleScopedEnvExtension {
  initial := {}
  addEntry := fun table rule =>
    let head := rule.pattern.getLambdaBody.getAppFn.constName
    table.insert head (rule :: table.getD head []) }

/-- `@[scalar_tac t]`: wherever a term of the form `t` occurs, `scalar_tac` knows this theorem. -/
syntax (name := scalarTacRule) "scalar_tac " term : attr

initialize registerBuiltinAttribute {
  name := `scalarTacRule
  descr := "a fact that scalar_tac adds for each occurrence of a pattern"
  add := fun name stx kind => MetaM.run' do
    let info ← getConstInfo name
    let pattern ← forallTelescope info.type fun variables _ => Term.TermElabM.run' do
      let pattern ← Term.withoutErrToSorry (Term.elabTermAndSynthesize stx[1] none)
      let last := variables.size - (variables.reverse.findIdx? (pattern.containsFVar ·.fvarId!)).getD variables.size
      mkLambdaFVars (variables.take last) pattern
    rules.add { name, levels := info.levelParams, pattern } kind }

/-- What has been read of a local context. -/
structure State where
  context : LocalContext := {}
  facts : List Linear.Fact := []
  atoms : Linear.Atoms := {}
  /-- The hypotheses that have been read, and the terms that the rules have been tried on. -/
  seen : Std.HashSet Expr := {}
  simp : Simp.State := {}

abbrev M := StateRefT State SimpM

private def reading {α} (action : Linear.ReadM α) : M α := do
  let (result, atoms) ← action.run (← get).atoms
  modify ({ · with atoms })
  return result

private def isNew (e : Expr) : M Bool := modifyGet fun state =>
  let (known, seen) := state.seen.containsThenInsert e
  (!known, { state with seen })

private def instantiate (rule : Rule) (term : Expr) : MetaM (Option Expr) := withNewMCtxDepth do
  let levels ← mkFreshLevelMVars rule.levels.length
  let function := rule.pattern.instantiateLevelParams rule.levels levels
  let (variables, _, pattern) ← lambdaMetaTelescope function
  unless ← withReducible (isDefEq pattern term) do return none
  let proof ← instantiateMVars (mkAppN (.const rule.name levels) variables)
  return if (← hasAssignableMVar proof) then none else proof

private def isQuantified (claim : Expr) : MetaM Bool :=
  pure claim.isForall <&&> notM (isProp claim.bindingDomain!)

/-- What an equation between sequences says of their lengths. -/
private def lengths (proof claim : Expr) : MetaM (Option Expr) := do
  let some (type, _, _) := claim.eq? | return none
  let type ← whnfR type
  let length (levels : List Level) := mkApp (.const ``List.length levels) type.appArg!
  match_expr type with
  | List _ => mkCongrArg (length type.getAppFn.constLevels!) proof
  | Std.Slice element => mkCongrArg (length [0]) (← mkCongrArg (mkApp (.const ``Std.Slice.val []) element) proof)
  | _ => return none

mutual

partial def learn (proof claim : Expr) : M Unit := do
  let claim := claim.cleanupAnnotations
  if let some (left, right) := claim.and? then
    learn (mkApp3 (.const ``And.left []) left right proof) left
    return ← learn (mkApp3 (.const ``And.right []) left right proof) right
  if claim.isAppOf ``Std.WP.spec || (← isQuantified claim) then return
  if let some proof ← lengths proof claim then learn proof (← inferType proof)
  let result ← Simp.simp claim
  let proof ← result.mkEqMP proof
  -- A `match` on a constructor only now shows its parts, which may be equations between sequences.
  if result.expr.isAppOf ``And && (← isMatcherApp claim) then return ← learn proof result.expr
  know proof result.expr

partial def know (proof claim : Expr) : M Unit := do
  let formula ← reading (Linear.read claim)
  learnTerms claim
  modify fun state => { state with facts := formula.facts (mkExpectedPropHint proof claim) state.facts }

partial def learnTerms (e : Expr) : M Unit := do
  match e with
  | .forallE _ premise conclusion _ => learnTerms premise; learnTerms conclusion
  | .mdata _ inner => learnTerms inner
  | .app .. =>
    if e.isAppOf ``OfNat.ofNat || !(← isNew e) then return
    unless e.hasLooseBVars do
      for rule in (rules.getState (← getEnv)).getD e.getAppFn.constName [] do
        if let some proof ← instantiate rule e then learn proof (← inferType proof)
    e.getAppArgs.forM learnTerms
  | _ => pure ()

end

private partial def prove (goal : MVarId) : M Unit := goal.withContext do
  let target ← whnfR (← instantiateMVars (← goal.getType))
  if let some (left, right) := target.and? then
    let parts ← #[left, right].mapM (mkFreshExprSyntheticOpaqueMVar ·)
    goal.assign (mkAppN (mkApp2 (.const ``And.intro []) left right) parts)
    let shared ← get
    for part in parts do
      set shared
      prove part.mvarId!
  else if ← withReducible goal.assumptionCore then return
  else if target.isForall then
    let (new, goal) ← goal.intro1
    goal.withContext do
      if ← isProof (.fvar new) then learn (.fvar new) (← instantiateMVars (← new.getType))
      prove goal
  else
    let result ← Simp.simp target
    if result.expr.isTrue then return ← goal.assign (← result.mkEqMPR (.const ``True.intro []))
    let contradiction ← withLocalDeclD `h (mkNot result.expr) fun negation => do
      know negation (mkNot result.expr)
      mkLambdaFVars #[negation] (← reading (Linear.refute (← get).facts))
    goal.assign (← result.mkEqMPR (mkApp2 (.const ``Classical.byContradiction []) result.expr contradiction))

def simpSet (name : Name) : CoreM SimpTheorems := do
  let some extension ← getSimpExtension? name | throwError "no simp set {name}"
  extension.getTheorems

/-- The contexts that one tactic has read, latest first. A later goal reads only the hypotheses that it adds.
Its proofs may use lemmas that `simp` has generated, so the environment must not be rolled back while it is in use. -/
abbrev Memory := IO.Ref (List State)

/-- Closes the goal, or throws. -/
def scalarTac (goal : MVarId) (memory : Option Memory := none) : MetaM Unit := goal.withContext do
  let context ← getLCtx
  let earlier := (← memory.elim (pure []) (·.get)).dropWhile (!·.context.isSubPrefixOf context)
  let start := earlier.headD {}
  let run : M Unit := do
    for proof in ← getLocalHyps do
      if ← isNew proof <&&> liftM (isProof proof) then learn proof (← instantiateMVars (← inferType proof))
    let state := { ← get with context, simp := ← getThe Simp.State }
    memory.forM (·.set (state :: earlier))
    prove goal
  let rewrites ← Simp.mkContext {} #[← simpSet `scalar_tac_simps, ← simpSet `global_simps] (← getSimpCongrTheorems)
  discard <| Simp.SimpM.run rewrites start.simp (Simp.mkDefaultMethodsCore #[← Simp.getSimprocs]) (run.run' start)

/-- Proves linear arithmetic over scalars, their values and the lengths of sequences. -/
elab "scalar_tac" : tactic => liftMetaFinishingTactic fun goal => do
  if (← observing? (scalarTac goal)).isSome then return
  -- Equations between tuples, records or functions only help once they are substituted.
  try scalarTac (← substVars goal)
  catch error => throwError "scalar_tac failed: {error.toMessageData}\n{goal}"

end Aeneas.ScalarTac
