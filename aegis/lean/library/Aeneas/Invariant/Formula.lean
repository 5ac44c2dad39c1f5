import Aeneas.Invariant.Lists

/-! Reads a proposition as linear inequalities, quantifiers over indices, and equations between data. -/

namespace Aeneas.Verify
open Lean Meta

/-- What a proof of some proposition gives. -/
inductive Formula where
  | nothing
  | inequality (found : Linear.Inequality)
  /-- `rule`, applied to the proof, gives `rest`. -/
  | via (rule : Expr) (rest : Formula)
  | both (first second : Formula)
  | either (p q : Expr) (first second : Formula)
  /-- `body` is a function of a `Nat`. -/
  | all (body : Expr)
  | some (body : Expr)
  /-- An equation to rewrite with. -/
  | same (left right : Expr)
  deriving Inhabited

structure Setup where
  rewrites : Simp.Context
  indices : Simp.Context
  methods : Simp.Methods
  laws : DiscrTree Expr

/-- What stays true on every path, and so is computed once. -/
structure Tables where
  simplified : Simp.State := {}
  formulas : Std.HashMap Expr Formula := {}
  /-- A term's representative, and its outline without types, instances and proofs. -/
  canonical : Std.HashMap Expr (Expr × Expr) := {}
  representatives : Std.HashMap Expr Expr := {}
  /-- For each atom. -/
  laws : Std.HashMap Nat (Array (Expr × Formula)) := {}

abbrev M := ReaderT Setup (StateRefT Tables Linear.ReadM)

def rule (name : Name) (arguments : Array Expr) : Expr := mkAppN (.const name []) arguments

def atoms : M (Array Linear.Atom) := Linear.Atoms.list <$> getThe Linear.Atoms

partial def outline (e : Expr) : M (Expr × Expr) := do
  if let some found := (← get).canonical[e]? then return found
  let found ← match e with
    | .mdata _ inner => outline inner
    | .lam name type body info | .forallE name type body info =>
      let (type, typeKey) ← if e.isLambda then pure (type, default) else outline type
      let (body, key) ← outline body
      pure ((if e.isLambda then Expr.lam else .forallE) name type body info, .lam .anonymous typeKey key .default)
    | .app .. => e.withApp fun function arguments => do
      let .const name _ := function | return (e, e)
      if name == ``OfNat.ofNat then return (e, mkApp arguments[0]! arguments[1]!)
      let info ← getFunInfo function
      let mut (term, key) := (function, Expr.const name [])
      for argument in arguments, position in [:arguments.size] do
        if info.paramInfo[position]?.all fun parameter => parameter.isExplicit && !parameter.isProp then
          let (argument, inner) ← outline argument
          (term, key) := (term.app argument, key.app inner)
        else term := term.app argument
      if !key.hasFVar || term.hasLooseBVars then return (term, key)
      if let some first := (← get).representatives[key]? then return (first, key)
      modify fun tables => { tables with representatives := tables.representatives.insert key term }
      return (term, key)
    | _ => pure (e, e)
  modify fun tables => { tables with canonical := tables.canonical.insert e found }
  return found

/-- One term for all those that differ only in how their types and instances are written. -/
def canonical (e : Expr) : M Expr := return (← outline e).1

private def simplify (e : Expr) : M Simp.Result := do
  let setup ← read
  let run (e : Expr) : M Simp.Result := do
    let state ← modifyGet fun tables => (tables.simplified, { tables with simplified := {} })
    let (result, simplified) ← Simp.SimpM.run setup.rewrites { state with numSteps := 0 } setup.methods (Simp.simp e)
    modify fun tables => { tables with simplified }
    return result
  let first ← run e
  if (first.expr.find? fun part => part.isConstOf ``Membership.mem || part.isConstOf ``List.Pairwise).isNone then
    return first
  let second ← first.mkEqTrans (← Simp.SimpM.run setup.indices {} setup.methods (Simp.simp first.expr)).1
  second.mkEqTrans (← run second.expr)

private def extensionality : List (Name × Name) :=
  [(``List, ``list_eq_iff), (``Prod, ``prod_eq_iff), (``Option, ``option_eq_iff), (``Std.Slice, ``slice_eq_iff)]

mutual

/-- What a proof of `claim` gives. -/
partial def formula (claim : Expr) : M Formula := do
  if let some found := (← get).formulas[claim]? then return found
  let result ← simplify claim
  let found ← refine (← Linear.read (← canonical result.expr))
  let found := result.proof?.elim found fun same => .via (mkApp3 (.const ``Eq.mp [0]) claim result.expr same) found
  modify fun tables => { tables with formulas := tables.formulas.insert claim found }
  return found

/-- Looks into the propositions that arithmetic takes for atoms. -/
private partial def refine : Linear.Formula → M Formula
  | .trivial => pure .nothing
  | .le found => pure (if found.sum.isEmpty && 0 ≤ found.constant then .nothing else .inequality found)
  | .and p q a b =>
    return .both (.via (rule ``And.left #[p, q]) (← refine a)) (.via (rule ``And.right #[p, q]) (← refine b))
  | .or p q a b => return .either p q (← refine a) (← refine b)
  | .via step rest => do
    let plain := .via step (← refine rest)
    match_expr step with
    | Linear.Normal.other p => inside p true plain
    | Linear.Normal.not_other p => inside p false plain
    | _ =>
      -- A product with a variable that equals a numeral is linear, once the numeral is put in.
      let isEquation := step.isAppOf ``Linear.Normal.nat_eq || step.isAppOf ``Linear.Normal.int_eq
      if isEquation && step.appArg!.int?.isSome && step.appFn!.appArg!.hasFVar then
        return .both plain (.same step.appFn!.appArg! step.appArg!)
      return plain

private partial def inside (p : Expr) (holds : Bool) (plain : Formula) : M Formula := do
  let by_ (name : Name) (a b : Expr) : M Formula := do
    let some same ← observing? (m := MetaM) (mkAppM name #[a, b]) | return plain
    let q := (← inferType same).appArg!
    .via (rule (if holds then ``forward else ``backward) #[p, q, same]) <$> formula (if holds then q else mkNot q)
  let negated (body : Expr) := Expr.lam `k Nat.mkType (mkNot (body.beta #[.bvar 0])) .default
  if let .forallE name (.const ``Nat _) body info := p then
    let body := Expr.lam name Nat.mkType body info
    return if holds then .all body else .via (rule ``not_forall #[body]) (.some (negated body))
  match_expr p with
  | Exists type body =>
    unless type.isConstOf ``Nat do return plain
    return if holds then .some body else .via (rule ``not_exists #[body]) (.all (negated body))
  | Eq type a b =>
    let type := (← whnfR type).getAppFn.constName
    if type == ``Bool then by_ ``bool_eq_iff a b
    else if holds && !a.isAppOf ``List.map then return .both (.same a b) plain
    else (extensionality.lookup type).elim (pure plain) (by_ · a b)
  | List.Perm _ a b =>
    unless holds do return plain
    let step ← mkAppM ``of_perm #[a, b]
    return .both plain (.via step (← formula (← inferType step).bindingBody!))
  | _ => return plain

end

end Aeneas.Verify
