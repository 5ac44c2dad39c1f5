import Aeneas.Invariant.Formula

/-! Decides whether facts contradict each other: linear arithmetic, with quantified facts used at the indices that are
read, and a case split only where the current solution breaks a disjunction. It guesses no term. -/

namespace Aeneas.Verify
open Lean Meta

/-- An element that a term mentions. Its generation counts the instances that led to it. -/
structure Read where
  (list index : Expr)
  generation : Nat

structure Universal where
  (proof body : Expr)
  /-- A list, and which instance a read of it at some index calls for. -/
  triggers : Array (Expr × (Expr → Expr))

abbrev Tableau := Linear.Tableau (Linear.Inequality × Expr)

/-- What is known on one path. -/
structure Known where
  tableau : Tableau := .new 0
  /-- A proof of `False`. -/
  conflict : Option Expr := none
  /-- The tableau's variable for each atom of the path. -/
  variables : Std.TreeMap Nat Nat := {}
  /-- Disjunctions and existentials, with their proofs and generations, the newest first. -/
  cases : List (Expr × Formula × Nat) := []
  universals : List Universal := []
  reads : List Read := []
  equations : List (Expr × Expr × Expr) := []
  /-- The instances, reads and prefixes that have been dealt with. -/
  used : PHashSet Expr := {}
  /-- The atoms that were split at a fraction. -/
  rounded : List Nat := []

abbrev Solver := StateT Known M

private def maxGeneration := 2

private def Known.value (known : Known) (atom : Nat) : Rat := known.tableau.values[known.variables.getD atom 0]!

private def subterms (e : Expr) (test : Expr → Bool) : Array Expr := runST fun σ => do
  let found : ST.Ref σ (Array Expr) ← ST.mkRef #[]
  Expr.forEachWhere (ω := σ) (m := ST σ) test (fun part => found.modify (·.push part)) e
  found.get

private def isRead (e : Expr) : Bool := e.isAppOfArity ``getElem! 8

private def triggers (body : Expr) : MetaM (Array (Expr × (Expr → Expr))) := withLocalDeclD `k Nat.mkType fun k => do
  let free (e : Expr) := !e.hasLooseBVars && !e.containsFVar k.fvarId!
  return (subterms (body.beta #[k]) isRead).filterMap fun read =>
    let (list, index) := (read.appFn!.appArg!, read.appArg!)
    if !free list then none
    else if index == k then some (list, id)
    else match_expr index with
      | HAdd.hAdd _ _ _ _ a b =>
        if a == k && free b then some (list, (mkNatSub · b))
        else if b == k && free a then some (list, (mkNatSub · a)) else none
      | HSub.hSub _ _ _ _ a b =>
        if a == k && free b then some (list, (mkNatAdd · b))
        else if b == k && free a then some (list, mkNatSub a) else none
      | _ => none

/-- `e`, as a function of `part`. -/
private def around (e part : Expr) : MetaM (Expr × Expr) := do
  let type ← inferType part
  withLocalDeclD `x type fun x =>
    return (type, ← mkLambdaFVars #[x] (e.replace fun inner => if inner == part then x else none))

private def choice? (atom : Expr) : Option Expr :=
  atom.find? fun part => part.isAppOfArity ``ite 5 && !part.hasLooseBVars

private def withFormula (proof : Expr) : M (Expr × Formula) := return (proof, ← formula (← inferType proof))

/-- What holds of an atom on every path. -/
private def laws (name : Nat) : M (Array (Expr × Formula)) := do
  if let some found := (← get).laws[name]? then return found
  let { term := atom, isNat } := (← atoms)[name]!
  let found ← if let some choice := choice? atom then
      let (type, f) ← around atom choice
      let #[_, c, decision, a, b] := choice.getAppArgs | unreachable!
      let claim := mkOr (mkAnd c (← mkEq atom (f.beta #[a]))) (mkAnd (mkNot c) (← mkEq atom (f.beta #[b])))
      pure #[(rule ``ite_cases #[type, ← inferType atom, f, c, decision, a, b], ← formula claim)]
    else (← withReducible ((← read).laws.getMatch atom)).filterMapM fun law => do
      let found ← withNewMCtxDepth do
        let (variables, kinds, claim) ← forallMetaTelescope (← inferType law)
        unless ← withReducibleAndInstances (isDefEq claim.appFn!.appArg! atom) do return none
        for unknown in variables, kind in kinds do
          if kind.isInstImplicit && !(← unknown.mvarId!.isAssigned) then unknown.mvarId!.inferInstance
        return some (← instantiateMVars (mkAppN law variables), ← instantiateMVars claim.appArg!)
      found.mapM fun (proof, claim) => return (proof, ← formula claim)
  let found ← if isNat then found.push <$> withFormula (rule ``Nat.zero_le #[atom]) else pure found
  modify fun tables => { tables with laws := tables.laws.insert name found }
  return found

private def settle (change : Tableau → Except (Linear.Conflict (Linear.Inequality × Expr)) Tableau) : Solver Unit := do
  if (← get).conflict.isSome then return
  match change (← modifyGet fun known => (known.tableau, { known with tableau := .new 0 })) with
  | .ok tableau => modify ({ · with tableau })
  | .error conflict => let proof ← Linear.certify (← atoms) conflict; modify ({ · with conflict := proof })

/-- True the first time only. -/
private def isNew (proof : Expr) : Solver Bool :=
  modifyGet fun known => (!known.used.contains proof, { known with used := known.used.insert proof })

mutual

partial def assume (proof : Expr) (found : Formula) (generation := 0) : Solver Unit := do
  if (← get).conflict.isSome then return
  match found with
  | .nothing => pure ()
  | .via rule rest => assume (rule.app proof) rest generation
  | .both first second => assume proof first generation; assume proof second generation
  | .inequality inequality =>
    meet found generation
    let variables := (← get).variables
    let sum := inequality.sum.foldl (fun sum (atom, k) => Linear.Row.addScaled sum k [(variables.getD atom 0, 1)]) []
    settle (·.assert sum inequality.constant (inequality, proof))
  | .either .. | .some _ =>
    meet found generation
    modify fun known => { known with cases := (proof, found, generation) :: known.cases }
  | .all body =>
    let universal := { proof, body, triggers := ← triggers body }
    modify fun known => { known with universals := universal :: known.universals }
    (← get).reads.forM (use universal)
  | .same left right =>
    if left.occurs right then return
    modify fun known => { known with equations := (proof, left, right) :: known.equations }
    for (name, _) in (← get).variables do discard (transport (← atoms)[name]!.term generation (proof, left, right))

/-- Brings in what is known of the formula's atoms. -/
private partial def meet (found : Formula) (generation : Nat) : Solver Unit := do
  match found with
  | .via _ rest => meet rest generation
  | .both first second | .either _ _ first second => meet first generation; meet second generation
  | .inequality { sum, .. } =>
    for (name, _) in sum do
      if (← get).variables.contains name then continue
      modify fun known => let { tableau, variables, .. } := known; { known with
        variables := variables.insert name tableau.variables.size
        tableau := { tableau with variables := tableau.variables.push {}, values := tableau.values.push 0 } }
      let atom := (← atoms)[name]!.term
      if atom.isAppOf ``Linear.Normal.indicator then continue
      for (proof, law) in ← laws name do assume proof law generation
      if (choice? atom).isSome then continue
      discard <| (← get).equations.anyM (transport atom generation)
      if generation < maxGeneration && !atom.isAppOf ``Option.getD then unroll atom
      for element in subterms atom fun part => isRead part && !part.hasLooseBVars do
        if generation < maxGeneration && (← isNew element) then
          let read := { list := element.appFn!.appArg!, index := element.appArg!, generation }
          modify fun known => { known with reads := read :: known.reads }
          (← get).universals.forM (use · read)
  | _ => pure ()

/-- A fold over a prefix, in terms of the prefix that is one shorter. That one is not unrolled again. -/
private partial def unroll (atom : Expr) : Solver Unit := do
  let some part := atom.find? fun part => part.isAppOfArity ``List.take 3 && !part.hasLooseBVars | return
  if (← get).used.contains part then return
  let (count, list) := (part.appFn!.appArg!, part.appArg!)
  discard <| isNew (← canonical (mkApp2 part.appFn!.appFn! (mkNatSub count (mkNatLit 1)) list))
  let proof ← mkAppM ``prefix_cases #[(← around atom part).2, list, count]
  assume proof (← withFormula proof).2 1

private partial def use (universal : Universal) (read : Read) : Solver Unit := do
  for (list, index) in universal.triggers do
    if list == read.list then
      let proof := universal.proof.app (index read.index)
      if ← isNew proof then assume proof (← formula (universal.body.beta #[proof.appArg!])) (read.generation + 1)

/-- An atom that mentions an equation's left side equals the one that mentions its right side. -/
private partial def transport (atom : Expr) (generation : Nat) (equation : Expr × Expr × Expr) : Solver Bool := do
  let (proof, left, right) := equation
  if atom == left || atom.isAppOf ``Linear.Normal.indicator || !left.occurs atom || (choice? atom).isSome then
    return false
  let (type, f) ← around atom left
  let equal := rule ``same #[type, ← inferType atom, f, left, right, proof]
  assume equal (← formula (← mkEq atom (f.beta #[right]))) generation
  return true

end

def check : Solver Unit := settle Linear.Tableau.solve

private def holds (known : Known) : Formula → Bool
  | .nothing | .same .. => true
  | .inequality found => 0 ≤ found.sum.foldl (fun total (atom, k) => total + k * known.value atom) found.constant
  | .via _ rest => holds known rest
  | .both (.same ..) _ => false
  | .both first second => holds known first && holds known second
  | .either _ _ first second => holds known first || holds known second
  | .all _ | .some _ => false

/-- Takes the indices and the operands out of a term, and leaves variables for them. -/
private partial def holes (e : Expr) : StateM (Array (Expr × Expr)) Expr := e.withApp fun function arguments => do
  let name := function.constName
  let isOperator := [``floorBy, ``truncateBy, ``Int.tdiv, ``Int.tmod].contains name
  mkAppN function <$> arguments.mapIdxM fun position argument => do
    let fromEnd := arguments.size - position
    if isOperator || fromEnd == 1 && [``getElem!, ``HPow.hPow, ``List.range].contains name
        || fromEnd == 2 && name == ``List.take then
      modifyGet fun found => (.bvar found.size, found.push (if isOperator then Int.mkType else Nat.mkType, argument))
    else holes argument

/-- Facts about two atoms at once, which are too many to assume before they are needed. -/
private def relate : Solver Bool := do
  let known ← get
  let atoms ← known.variables.keysArray.filterMapM fun name => do
    let { term := atom, isNat } := (← atoms)[name]!
    let (body, found) := (holes atom).run #[]
    if (choice? atom).isSome || (if atom.isAppOf ``HMul.hMul then isNat else found.isEmpty) then return none
    let f := found.foldl (fun body (type, _) => .lam `n type body .default) body
    return some (known.value name, atom, f, (← outline f).2, found.reverse.map (·.2))
  let mut added := false
  for (x, a, f, shape, these) in atoms, position in [:atoms.size] do
    for (y, b, _, other, those) in atoms.extract 0 position do
      let mut proofs := #[]
      if a.isAppOf ``HMul.hMul && b.isAppOf ``HMul.hMul then
        proofs := #[(a, b), (b, a)].map fun (p, q) =>
          rule ``products #[p.appFn!.appArg!, q.appFn!.appArg!, p.appArg!, q.appArg!]
      else if x != y && shape == other then
        let equations ← (these.zip those).mapM fun (m, n) => return (`h, ← mkEq m n)
        proofs := #[← withLocalDeclsDND equations fun same => do
          mkLambdaFVars same (← same.foldlM (mkCongr · ·) (← mkEqRefl f))]
      for proof in proofs do
        if ← isNew proof then
          added := true
          assume proof (← withFormula proof).2 maxGeneration
  return added

/-- Runs `k` under one more hypothesis. Gives its proof, and that as a function of the hypothesis if it is used. -/
private def supposing (claim : Expr) (found : Formula) (generation : Nat) (k : Solver (Option Expr)) (known : Known) :
    M (Option (Expr × Bool)) :=
  withLocalDeclD `h claim fun h => do
    let proof ← (assume h found generation *> k).run' known
    return proof.map fun proof =>
      if proof.containsFVar h.fvarId! then (.lam `h claim (proof.abstract #[h]) .default, true) else (proof, false)

private def maxRoundings := 24

/-- A proof of `False`, if there is one to find. -/
partial def refute : Solver (Option Expr) := do
  checkSystem "verify"
  check
  let known ← get
  if known.conflict.isSome then return known.conflict
  if let some position := known.cases.findIdx? fun (_, found, _) => !holds known found then
    let (proof, found, generation) := known.cases[position]!
    let known := { known with cases := known.cases.eraseIdx position }
    if let .either p q first second := found then
      let some (left, used) ← supposing p first generation refute known | return none
      unless used do return left
      let some (right, used) ← supposing q second generation refute known | return none
      return if used then rule ``Or.elim #[p, q, mkConst ``False, proof, left, right] else right
    let .some body := found | unreachable!
    return ← withLocalDeclD `k Nat.mkType fun k => show M (Option Expr) from do
      let claim := body.beta #[k]
      let some (rest, used) ← supposing claim (← formula claim) generation refute known | return none
      if !used && !rest.containsFVar k.fvarId! then return rest
      let rest := Expr.lam `k Nat.mkType ((if used then rest else .lam `h claim rest .default).abstract #[k]) .default
      return mkAppN (.const ``Exists.elim [1]) #[Nat.mkType, body, mkConst ``False, proof, rest]
  if ← relate then return ← refute
  let fractions := known.variables.keysArray.reverse.filter fun name => !(known.value name).isInt
  let some name := fractions.getMax? fun a b => known.rounded.count b < known.rounded.count a | return none
  if known.rounded.length ≥ maxRoundings then return none
  let ({ term, isNat }, floor) := ((← atoms)[name]!, (known.value name).floor)
  let (proof, found) ← withFormula <| if isNat then rule ``Linear.Normal.nat_split #[term, toExpr floor.toNat]
    else rule ``Linear.Normal.int_split #[term, toExpr floor]
  modify ({ · with rounded := name :: known.rounded })
  assume proof found maxGeneration
  refute

/-- Drops the first side of each of the `count` newest disjunctions where that is false at once. All later goals
gain. -/
partial def propagate (count : Nat) : Solver Unit := do
  check
  let before ← get
  let old := before.cases.drop count
  set { before with cases := old }
  let mut kept := []
  for case@(proof, found, generation) in (before.cases.take count).reverse do
    if let .either p q first second := found then
      if let some (absurd, true) ← supposing p first generation (check *> Known.conflict <$> get) (← get) then
        assume (rule ``Or.resolve_left #[p, q, proof, absurd]) second generation
        check
        continue
    kept := case :: kept
  let added := (← get).cases.length - old.length
  modify fun known => { known with cases := known.cases.take added ++ kept ++ old }
  if added > 0 && (← get).conflict.isNone then propagate added

end Aeneas.Verify
