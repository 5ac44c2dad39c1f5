import Aeneas.Attributes
import Aeneas.Std.Slice
import Lean.Elab.Tactic.Omega

/-! `scalar_tac`: `omega`, after rewriting scalars to their values and adding what is known of each term. -/

namespace Aeneas.ScalarTac
open Lean Meta Elab Tactic

/-- A theorem to add wherever `pattern`, a function of the theorem's variables, occurs. -/
structure Rule where
  name : Name
  pattern : AbstractMVarsResult
  deriving Inhabited

initialize rules : SimpleScopedEnvExtension Rule (NameMap (List Rule)) ← registerSimpleScopedEnvExtension {
  initial := {}
  addEntry := fun table rule =>
    let head := rule.pattern.expr.getLambdaBody.getAppFn.constName
    table.insert head (rule :: table.getD head []) }

/-- `@[scalar_tac t]`: wherever a term of the form `t` occurs, `scalar_tac` knows this theorem. -/
syntax (name := scalarTacRule) "scalar_tac " term : attr

initialize registerBuiltinAttribute {
  name := `scalarTacRule
  descr := "a fact that scalar_tac adds for each occurrence of a pattern"
  add := fun name stx kind => MetaM.run' do
    let info ← getConstInfo name
    let expr ← forallTelescope info.type fun variables _ => Term.TermElabM.run' do
      let pattern ← Term.withoutErrToSorry (Term.elabTermAndSynthesize stx[1] none)
      let last := variables.size - (variables.reverse.findIdx? (pattern.containsFVar ·.fvarId!)).getD variables.size
      mkLambdaFVars (variables.take last) pattern
    rules.add { name, pattern := { paramNames := info.levelParams.toArray, mvars := #[], expr } } kind }

structure State where
  /-- Proofs, for `omega`. -/
  facts : List Expr := []
  seen : Std.HashSet Expr := {}

abbrev M := StateRefT State SimpM

private def instantiate (rule : Rule) (term : Expr) : MetaM (Option Expr) := withNewMCtxDepth do
  let levels ← mkFreshLevelMVars rule.pattern.paramNames.size
  let (variables, _, pattern) ← lambdaMetaTelescope (rule.pattern.expr.instantiateLevelParams rule.pattern.paramNames.toList levels)
  unless ← withReducible (isDefEq pattern term) do return none
  let proof ← instantiateMVars (mkAppN (.const rule.name levels) variables)
  return if (← hasAssignableMVar proof) then none else proof

/-- `omega` has no use for a quantifier over data. -/
private def isQuantified (claim : Expr) : MetaM Bool :=
  pure claim.isForall <&&> notM (isProp claim.bindingDomain!)

/-- What an equation between sequences says of their lengths. -/
private def lengths (proof claim : Expr) : MetaM (Option Expr) := do
  let some (type, _, _) := claim.eq? | return none
  let type ← whnfR type
  let viaList (field : Name) := do
    let list ← mkCongrArg (mkAppN (.const field []) type.getAppArgs) proof
    mkCongrArg (mkApp (.const ``List.length [0]) type.getAppArgs[0]!) list
  match_expr type with
  | List element => mkCongrArg (mkApp (.const ``List.length type.getAppFn.constLevels!) element) proof
  | Std.Slice _ => viaList ``Std.Slice.val
  | _ => return none

mutual

partial def learn (proof claim : Expr) : M Unit := do
  let claim := claim.cleanupAnnotations
  if let some (left, right) := claim.and? then
    learn (.proj ``And 0 proof) left
    return ← learn (.proj ``And 1 proof) right
  if ← isQuantified claim then return
  if let some proof ← lengths proof claim then return ← learn proof (← inferType proof)
  let result ← Simp.simp claim
  if result.expr.isTrue then return
  let proof := mkExpectedPropHint (← result.mkEqMP proof) result.expr
  if result.expr.isAppOf ``And && !claim.isAppOf ``And && (result.expr.find? (·.isAppOf ``List)).isSome then
    return ← learn proof result.expr
  modify fun state => { state with facts := proof :: state.facts }
  learnTerms result.expr

partial def learnTerms (e : Expr) : M Unit := do
  if (← get).seen.contains e then return
  modify fun state => { state with seen := state.seen.insert e }
  match e with
  | .forallE _ premise conclusion _ => learnTerms premise; learnTerms conclusion
  | .mdata _ inner => learnTerms inner
  | .app .. =>
    unless e.hasLooseBVars do
      for rule in (rules.getState (← getEnv)).getD e.getAppFn.constName [] do
        if let some proof ← instantiate rule e then learn proof (← inferType proof)
    unless e.isAppOf ``OfNat.ofNat do e.getAppArgs.forM learnTerms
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
    learnTerms result.expr
    let contradiction ← withLocalDeclD `h (mkNot result.expr) fun negation => do
      let absurdity ← mkFreshExprSyntheticOpaqueMVar (.const ``False [])
      Omega.omega (negation :: (← get).facts) absurdity.mvarId!
      mkLambdaFVars #[negation] (← instantiateMVars absurdity)
    goal.assign (← result.mkEqMPR (mkApp2 (.const ``Classical.byContradiction []) result.expr contradiction))

def simpSet (name : Name) : CoreM SimpTheorems := do
  let some extension ← getSimpExtension? name | throwError "no simp set {name}"
  extension.getTheorems

/-- Whether the claim gives a Boolean variable's value. -/
private def fixesFlag (claim : Expr) : Bool :=
  (claim.not?.getD claim).eq?.any fun (type, left, right) => type.isConstOf ``Bool && left.isFVar && right.isConst

/-- Closes the goal, or throws. -/
def scalarTac (goal : MVarId) : MetaM Unit := goal.withContext do
  let hypotheses ← (← getLocalHyps).mapM fun proof => return (proof, ← instantiateMVars (← inferType proof))
  let mut rewrites ← simpSet `scalar_tac_simps
  for (proof, claim) in hypotheses do
    if fixesFlag claim.cleanupAnnotations then rewrites ← rewrites.add (.fvar proof.fvarId!) #[] proof
  let context ← Simp.mkContext {} #[rewrites, ← simpSet `global_simps] (← getSimpCongrTheorems)
  let run : M Unit := do
    for (proof, claim) in hypotheses do learn proof claim
    prove goal
  discard <| Simp.SimpM.run context {} (Simp.mkDefaultMethodsCore #[← Simp.getSimprocs]) (run.run' {})

/-- Proves linear arithmetic over scalars, their values and the lengths of sequences. -/
elab "scalar_tac" : tactic => liftMetaFinishingTactic fun goal => do
  if (← observing? (scalarTac goal)).isSome then return
  -- Equations between tuples, records or functions only help once they are substituted.
  try scalarTac (← substVars goal)
  catch error => throwError "scalar_tac failed: {error.toMessageData}\n{goal}"

end Aeneas.ScalarTac
