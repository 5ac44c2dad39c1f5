import Aeneas.Std.Result
import Lean.Elab.Tactic.ElabTerm
import Lean.Meta.Tactic.AuxLemma
import Lean.Meta.Tactic.Delta

/-! `evaluate` and `refute`: the kernel runs a program on concrete values.

The kernel cannot unfold `fix F h`, which is what `partial_fixpoint` defines. But that equals `F (F (… (fix F h)))`, to
any depth, and the kernel unfolds such a tower lazily. So the goal is rewritten to use towers, then decided. -/

namespace Aeneas.Evaluate
open Lean Meta Elab Tactic

/-- `F`, applied to `seed` more often than any run can recurse. -/
noncomputable def tower.{u} {α : Sort u} (F : α → α) (seed : α) : α :=
  Nat.rec seed (fun _ below => F below) 1099511627776

theorem fix_eq_tower.{u} {α : Sort u} [Order.CCPO α] {F G : α → α} (h : Order.monotone F) (same : F = G) :
    Order.fix F h = tower G (Order.fix F h) := by
  subst same
  unfold tower
  generalize 1099511627776 = depth
  induction depth with
  | zero => rfl
  | succ _ ih => exact (Order.fix_eq h).trans (congrArg F ih)

/-- A term that the kernel can run, and a proof that the original equals it. -/
structure Runnable where
  term : Expr
  proof : Expr

/-- Remembers each constant's answer, so that the terms share what the definitions share. -/
abbrev M := StateRefT (Std.HashMap Expr (Option Runnable)) MetaM

private def isFromCore (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any fun index =>
    [`Init, `Std, `Lean].contains env.header.modules[index.toNat]!.module.getRoot

private def constants (e : Expr) : MetaM (Array Expr) := do
  let found ← IO.mkRef #[]
  e.forEachWhere (·.isConst) fun constant => found.modify (·.push constant)
  found.get

mutual

/-- Replaces the constants in `e` that hide a fixed point; `none` if there are none. -/
partial def inTerm (e : Expr) : M (Option Runnable) := do
  let found ← (← constants e).filterMapM fun constant => return (← inConstant constant).map (constant, ·)
  if found.isEmpty then return none
  let declarations ← found.mapM fun (constant, _) => return (`f, ← inferType constant)
  let context ← withLocalDeclsDND declarations fun holes =>
    mkLambdaFVars holes <| e.replace fun part =>
      if part.isConst then (found.findIdx? (·.1 == part)).map (holes[·]!) else none
  let proof ← found.foldlM (fun proof (_, new) => mkCongr proof new.proof) (← mkEqRefl context)
  let term := context.beta (found.map (·.2.term))
  return some { term, proof := mkExpectedPropHint proof (← mkEq e term) }

partial def inConstant (constant : Expr) : M (Option Runnable) := do
  if let some known := (← get)[constant]? then return known
  modify (·.insert constant none)
  let env ← getEnv
  if isFromCore env constant.constName! then return none
  let some (.defnInfo definition) := env.find? constant.constName! | return none
  let value := definition.value.instantiateLevelParams definition.levelParams constant.constLevels!
  let some new ← if value.getLambdaBody.isAppOfArity ``Order.fix 4 then inFixedPoint value else inTerm value
    | return none
  let new : Runnable := { new with proof := mkExpectedPropHint new.proof (← mkEq constant new.term) }
  modify (·.insert constant new)
  return new

/-- The monotonicity proof speaks of the old functional, so only the tower gets the new one. -/
partial def inFixedPoint (value : Expr) : M (Option Runnable) :=
  lambdaTelescope value fun parameters fix => do
    let #[type, order, functional, monotone] := fix.getAppArgs | return none
    let new := (← inTerm functional).getD ⟨functional, ← mkEqRefl functional⟩
    let levels := fix.getAppFn.constLevels!
    let proof := mkApp6 (.const ``fix_eq_tower levels) type order functional new.term monotone new.proof
    return some {
      term := ← mkLambdaFVars parameters (mkApp3 (.const ``tower levels) type new.term fix)
      proof := ← parameters.foldrM (fun x proof => do mkFunExt (← mkLambdaFVars #[x] proof)) proof }

end

/-- Instance search does not see through a named proposition, so those of this file are unfolded where it fails. -/
private def decidable (claim : Expr) : MetaM (Expr × Expr) :=
  withOptions (synthInstance.maxSize.set · 100000) do
    if let some found ← synthInstance? (mkApp (.const ``Decidable []) claim) then return (claim, found)
    let env ← getEnv
    let claim ← deltaExpand claim fun name =>
      (env.getModuleIdxFor? name).isNone && (env.find? name).any (·.type.getForallBody.isProp)
    return (claim, ← synthInstance (mkApp (.const ``Decidable []) claim))

def evaluate (goal : MVarId) : MetaM Unit := goal.withContext do
  let target ← instantiateMVars (← goal.getType)
  if target.hasFVar || target.hasMVar then throwError "evaluate: the goal has variables{indentExpr target}"
  let (claim, decision) ← decidable target
  let verdict := mkApp2 (.const ``Decidable.decide []) claim decision
  let new := (← (inTerm verdict).run' {}).getD ⟨verdict, ← mkEqRefl verdict⟩
  let yes := Expr.const ``true []
  let equation := mkApp6 (.const ``Eq.trans [1]) (.const ``Bool []) verdict new.term yes new.proof (← mkEqRefl yes)
  let proof := mkApp3 (.const ``of_decide_eq_true []) claim decision equation
  try
    let name ← withOptions (Elab.async.set · false) (mkAuxLemma [] target proof (cache := false))
    goal.assign (.const name [])
  catch error =>
    match Kernel.whnf (← getEnv) {} new.term with
    | .ok (.const ``false _) => throwError "evaluate: the goal is false{indentExpr target}"
    | .ok _ => throwError "evaluate: the kernel cannot compute the goal{indentExpr target}"
    | .error _ => throw error

/-- Closes a decidable goal without variables by running it in the kernel, loops and recursion included. -/
elab "evaluate" : tactic => liftMetaFinishingTactic evaluate

/-- `refute a, b` proves `¬ ∀ x y, claim x y` by evaluating `claim a b`. -/
macro "refute " values:term,+ : tactic =>
  `(tactic| exact fun claim => absurd (claim $values.getElems*) (by evaluate))

end Aeneas.Evaluate
