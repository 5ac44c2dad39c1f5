import Lean.Declaration
/-!
Reads the declarations that an untrusted process sends.

A proof is a series of entries, each a tag and its fields, all as base-128 numbers. An entry adds a name, a level,
a term or a declaration, and refers to earlier ones by position. The format has no way to write an axiom, an unsafe
or partial definition, a recursor, a metavariable or a free variable.
-/
namespace Trusted
open Lean

inductive Tag
  | nameString | nameNumber
  | succ | max | imax | param
  | bvar | sort | const | app | lam | forallE | letE | natLit | strLit | proj
  | definition | theorem | opaque | inductive
  | limits
  deriving DecidableEq

/-- What the kernel may spend on a declaration; 0 is no limit. Soundness does not depend on these. -/
structure Limits where
  heartbeats : Nat := 0
  depth : Nat := 0

structure Proof where
  declarations : Array (Declaration × Limits) := #[]
  /-- Every constant and structure that any term names. -/
  mentions : Array Name := #[]

private structure State extends Proof where
  position := 0
  names : Array Name := #[.anonymous]
  levels : Array Level := #[.zero]
  terms : Array Expr := #[]
  limits : Limits := {}

private abbrev DecodeM := ReaderT ByteArray (EStateM String State)

private def byte : DecodeM UInt8 := do
  let some value := (← read)[(← get).position]? | throw "the proof is cut short"
  modify fun s => { s with position := s.position + 1 }
  return value

private def number (digits := 8) : DecodeM Nat :=
  match digits with
  | 0 => throw "a number is too long"
  | digits + 1 => do
    let low ← byte
    if low < 128 then return low.toNat else return low.toNat - 128 + 128 * (← number digits)

private def below (bound : Nat) : DecodeM Nat := do
  let value ← number
  if value < bound then return value else throw "a number is out of range"

private def earlier (table : State → Array α) : DecodeM α := do
  let index ← number
  let some entry := (table (← get))[index]? | throw "a reference is out of range"
  return entry

private def name := earlier (·.names)
private def level := earlier (·.levels)
private def term := earlier (·.terms)

private def list (item : DecodeM α) : DecodeM (List α) := do
  let mut items := #[]
  for _ in [0:← number] do items := items.push (← item)
  return items.toList

private def string : DecodeM String := do
  let some text := String.fromUTF8? (← list byte).toByteArray | throw "a string is not UTF-8"
  return text

private def closedTerm : DecodeM Expr := do
  let e ← term
  if e.hasLooseBVars then throw "a term has a loose variable" else return e

private def mention : DecodeM Name := do
  let mentioned ← name
  modify fun s => { s with mentions := s.mentions.push mentioned }
  return mentioned

private def signature : DecodeM ConstantVal :=
  return { name := ← name, levelParams := ← list name, type := ← closedTerm }

private def hints : DecodeM ReducibilityHints :=
  return match ← below (2 ^ 32) with
    | 0 => .opaque
    | 1 => .abbrev
    | height + 2 => .regular (.ofNat height)

private def inductiveType : DecodeM InductiveType := do
  let constructor : DecodeM Constructor := return { name := ← name, type := ← closedTerm }
  return { name := ← name, type := ← closedTerm, ctors := ← list constructor }

private def addName (n : Name) : DecodeM Unit := modify fun s => { s with names := s.names.push n }
private def addLevel (u : Level) : DecodeM Unit := modify fun s => { s with levels := s.levels.push u }
private def addTerm (e : Expr) : DecodeM Unit := modify fun s => { s with terms := s.terms.push e }
private def declare (d : Declaration) : DecodeM Unit :=
  modify fun s => { s with declarations := s.declarations.push (d, s.limits) }

private def entry : DecodeM Unit := do
  match Tag.ofNat (← below (Tag.limits.ctorIdx + 1)) with
  | .nameString => addName (.str (← name) (← string))
  | .nameNumber => addName (.num (← name) (← number))
  | .succ => addLevel (.succ (← level))
  | .max => addLevel (.max (← level) (← level))
  | .imax => addLevel (.imax (← level) (← level))
  | .param => addLevel (.param (← name))
  | .bvar => addTerm (.bvar (← below (2 ^ 19)))
  | .sort => addTerm (.sort (← level))
  | .const => addTerm (.const (← mention) (← list level))
  | .app => addTerm (.app (← term) (← term))
  | .lam => addTerm (.lam `x (← term) (← term) .default)
  | .forallE => addTerm (.forallE `x (← term) (← term) .default)
  | .letE => addTerm (.letE `x (← term) (← term) (← term) false)
  | .natLit => addTerm (.lit (.natVal ((← list (below (2 ^ 56))).foldl (· <<< 56 + ·) 0)))
  | .strLit => addTerm (.lit (.strVal (← string)))
  | .proj => addTerm (.proj (← mention) (← below (2 ^ 16)) (← term))
  | .definition =>
    declare (.defnDecl { toConstantVal := ← signature, value := ← closedTerm, hints := ← hints, safety := .safe })
  | .theorem => declare (.thmDecl { toConstantVal := ← signature, value := ← closedTerm })
  | .opaque => declare (.opaqueDecl { toConstantVal := ← signature, value := ← closedTerm, isUnsafe := false })
  | .inductive => declare (.inductDecl (← list name) (← below (2 ^ 16)) (← list inductiveType) false)
  | .limits =>
    let limits : Limits := { heartbeats := ← number, depth := ← number }
    modify ({ · with limits })

def decode (bytes : ByteArray) : Except String Proof :=
  let entries : DecodeM Unit := do while (← get).position < bytes.size do entry
  match entries.run bytes |>.run {} with
  | .ok _ state => .ok state.toProof
  | .error why _ => .error why

end Trusted
