import Aeneas.Linear.Certificate
import Aeneas.Linear.Simplex
import Lean.Meta.Canonicalizer
import Lean.Meta.LitValues
import Lean.Data.RArray

/-! Reads propositions as linear inequalities joined by `∧` and `∨`, and turns a conflict among them into a proof. -/

namespace Aeneas.Linear
open Lean Meta

structure Atom where
  term : Expr
  isNat : Bool
  deriving Inhabited

/-- A term of `NatTerm` or `IntTerm`, with a loose bound variable for each atom's index, and its linear form. -/
structure Reflected where
  code : Expr
  sum : Row := []
  constant : Rat := 0
  deriving Inhabited

/-- `left ≤ right`, which is `0 ≤ sum + constant`. -/
structure Inequality where
  isNat : Bool
  (left right : Expr)
  sum : Row
  constant : Rat

inductive Formula where
  | trivial
  | le (inequality : Inequality)
  | and (p q : Expr) (left right : Formula)
  | or (p q : Expr) (left right : Formula)
  /-- `rule`, applied to a proof of the proposition, proves `rest`. -/
  | via (rule : Expr) (rest : Formula)
  deriving Inhabited

structure Atoms where
  list : Array Atom := #[]
  indices : Std.HashMap Expr Nat := {}
  canonical : Canonicalizer.State := {}

abbrev ReadM := StateRefT Atoms MetaM

/-- Terms that differ only in their implicit arguments are one atom. -/
private def atomIndex (isNat : Bool) (e : Expr) : ReadM Nat := do
  let atoms ← get
  if let some index := atoms.indices[e]? then return index
  let (term, canonical) ← (canon e).run .instances atoms.canonical
  let index := atoms.indices.getD term atoms.list.size
  let list := if index == atoms.list.size then atoms.list.push { term, isNat } else atoms.list
  set { list, canonical, indices := (atoms.indices.insert term index).insert e index : Atoms }
  return index

private def literal? (e : Expr) : Option Nat := e.rawNatLit? <|> e.nat?

private partial def reflect (isNat : Bool) (e : Expr) : ReadM Reflected := do
  let node (name : String) (arguments : Array Expr) :=
    mkAppN (.const (.str (if isNat then ``NatTerm else ``IntTerm) name) []) arguments
  let binary (name : String) (sign : Rat) (a b : Expr) : ReadM Reflected := do
    let (a, b) := (← reflect isNat a, ← reflect isNat b)
    return ⟨node name #[a.code, b.code], a.sum.addScaled sign b.sum, a.constant + sign * b.constant⟩
  let scaled (k : Rat) (a : Expr) (code : Expr → Expr) : ReadM Reflected := do
    let a ← reflect isNat a
    return ⟨code a.code, Row.addScaled [] k a.sum, k * a.constant⟩
  let atom : ReadM Reflected := do
    let index ← atomIndex isNat e
    return { code := node "atom" #[.bvar index], sum := [(index, 1)] }
  if let some n := literal? e then return { code := node "literal" #[mkRawNatLit n], constant := n }
  match_expr e with
  | HAdd.hAdd _ _ _ _ a b => binary "add" 1 a b
  | HSub.hSub _ _ _ _ a b => if isNat then atom else binary "sub" (-1) a b
  | Neg.neg _ _ a => scaled (-1) a fun a => node "neg" #[a]
  | HMul.hMul _ _ _ _ a b =>
    if let some k := literal? a then scaled k b fun b => node "scale" #[mkRawNatLit k, b]
    else if let some k := literal? b then scaled k a fun a => node "scaleRight" #[a, mkRawNatLit k]
    else atom
  | Nat.cast _ _ a => if isNat then atom else (fun a => { a with code := node "cast" #[a.code] }) <$> reflect true a
  | _ => atom

/-- The name in `Normal` of the rule for a claim, less its `not_`, and the rule's arguments. -/
private def shape (claim : Expr) : MetaM (Option String × String × Array Expr) := do
  let other := (none, "other", #[claim])
  let relation (name : String) (type a b : Expr) := do
    match_expr ← whnfR type with
    | Nat => return (some "nat_", name, #[a, b])
    | Int => return (some "int_", name, #[a, b])
    | _ => return other
  if claim.isArrow then
    if ← isProp claim.bindingDomain! then return (none, "imp", #[claim.bindingDomain!, claim.bindingBody!])
  match_expr claim with
  | LE.le type _ a b => relation "le" type a b
  | LT.lt type _ a b => relation "lt" type a b
  | Eq type a b => relation "eq" type a b
  | And p q => return (none, "and", #[p, q])
  | Or p q => return (none, "or", #[p, q])
  | Iff p q => return (none, "iff", #[p, q])
  | Not p => return (none, "not", #[p])
  | True => return (none, "true", #[])
  | False => return (none, "false", #[])
  | _ => return other

partial def read (claim : Expr) : ReadM Formula := do
  let via (rule : String) (arguments : Array Expr) := do
    let rule := mkAppN (.const (.str `Aeneas.Linear.Normal rule) []) arguments
    return .via rule (← read (← inferType rule).bindingBody!)
  match ← shape claim.cleanupAnnotations with
  | (some sort, "le", #[a, b]) =>
    let isNat := sort == "nat_"
    let (a, b) := (← reflect isNat a, ← reflect isNat b)
    return .le ⟨isNat, a.code, b.code, b.sum.addScaled (-1) a.sum, b.constant - a.constant⟩
  | (_, "and", #[p, q]) => return .and p q (← read p) (← read q)
  | (_, "or", #[p, q]) => return .or p q (← read p) (← read q)
  | (_, "true", _) => return .trivial
  | (_, "not", #[p]) =>
    let (sort, name, arguments) ← shape p.cleanupAnnotations
    if name == "false" then return .trivial else via s!"{sort.getD ""}not_{name}" arguments
  | (sort, name, arguments) => via (sort.getD "" ++ name) arguments

def Formula.holds (values : Array Rat) : Formula → Bool
  | .trivial => true
  | .le { sum, constant, .. } => 0 ≤ sum.eval values + constant
  | .and _ _ left right => left.holds values && right.holds values
  | .or _ _ left right => left.holds values || right.holds values
  | .via _ rest => rest.holds values

/-- An inequality or a disjunction, and its proof. -/
structure Fact where
  formula : Formula
  proof : Expr

def Formula.facts (proof : Expr) (rest : List Fact) : Formula → List Fact
  | .trivial => rest
  | .and p q left right =>
    left.facts (mkApp3 (.const ``And.left []) p q proof) (right.facts (mkApp3 (.const ``And.right []) p q proof) rest)
  | .via rule formula => formula.facts (.app rule proof) rest
  | formula => ⟨formula, proof⟩ :: rest

private def mentioned (found : Array Nat) : Expr → Array Nat
  | .bvar index => if found.contains index then found else found.push index
  | .app function argument => mentioned (mentioned found function) argument
  | _ => found

/-- A proof of `False`, which mentions only the atoms of the conflict. -/
def certify (atoms : Array Atom) (conflict : Conflict (Inequality × Expr)) : MetaM Expr := do
  let denominator := conflict.foldl (fun common (k, _) => common.lcm k.den) 1
  let used := conflict.foldl (fun found (_, fact, _) => mentioned (mentioned found fact.left) fact.right) #[]
  let (natIndices, intIndices) := used.partition (atoms[·]!.isNat)
  let context (type zero : Expr) (indices : Array Nat) : MetaM Expr :=
    let terms := indices.map (atoms[·]!.term)
    (if h : 0 < terms.size then RArray.ofArray terms h else .leaf zero).toExpr type id
  let nats ← context Nat.mkType (mkNatLit 0) natIndices
  let ints ← context Int.mkType (mkIntLit 0) intIndices
  let numbered (code : Expr) := code.replace fun
    | .bvar index => mkRawNatLit <$> (natIndices.idxOf? index <|> intIndices.idxOf? index)
    | _ => none
  let rule (name : Name) (arguments : Array Expr) := mkAppN (mkApp2 (.const name []) nats ints) arguments
  let node (name : Name) (arguments : Array Expr) := mkAppN (.const name []) arguments
  let constant : Rat := conflict.foldl (fun sum (k, fact, _) => sum + k * fact.constant) 0
  let gap := mkRawNatLit (-constant * denominator).num.toNat
  let mut sum := node ``IntTerm.literal #[gap]
  let mut proof := rule ``start #[gap, reflBoolTrue]
  for (k, fact, reason) in conflict do
    let k := mkRawNatLit (k * denominator).num.toNat
    let (left, right) := (numbered fact.left, numbered fact.right)
    proof := rule (if fact.isNat then ``addNat else ``addInt) #[sum, left, right, k, reason, proof]
    let sides := #[right, left].map fun side => if fact.isNat then node ``IntTerm.cast #[side] else side
    sum := node ``IntTerm.add #[sum, node ``IntTerm.scale #[k, node ``IntTerm.sub sides]]
  return rule ``finish #[mkRawNatLit (weight sum + 1), sum, proof, reflBoolTrue]
where
  /-- What `IntTerm.weight` will give. -/
  weight : Expr → Nat
    | .app (.app (.const (.str _ name) _) a) b =>
      if name.startsWith "scale" then weight a * weight b else weight a + weight b
    | .app (.const (.str _ "atom") _) _ => 1
    | .app _ a => weight a
    | e => e.rawNatLit?.getD 0

end Aeneas.Linear
