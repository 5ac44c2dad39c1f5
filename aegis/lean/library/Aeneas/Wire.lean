import Aeneas.Std.Slice

/-! Values as lines of integers, so that aegis can run a program on inputs that it passes as data.

These are values and not instances, since a Rust struct and a tuple can be one type in Lean and two on the wire. -/

namespace Aeneas
open Aeneas.Std

abbrev Wire.Reader := StateT (List Int) Option

structure Wire (α : Type) where
  read : Wire.Reader α
  /-- Appends the value's integers, each after a space. -/
  write : α → String → String

namespace Wire
variable {α β φ : Type}

def int : Wire Int where
  read := fun words => words.head?.map (·, words.tail)
  write z line := line.push ' ' ++ toString z

def nat : Wire Nat where
  read := do (← int.read).toNat?
  write n := int.write n

def unsigned {ty} : Wire (UScalar ty) where
  read := do let n ← nat.read; if h : n ≤ UScalar.max ty then pure ⟨n, h⟩ else failure
  write x := nat.write x.val

def signed {ty} : Wire (IScalar ty) where
  read := do let z ← int.read; if h : IScalar.min ty ≤ z ∧ z ≤ IScalar.max ty then pure ⟨z, h⟩ else failure
  write x := int.write x.val

def bool : Wire Bool where
  read := (· == 1) <$> nat.read
  write b := nat.write b.toNat

def unit : Wire Unit where
  read := pure ()
  write _ line := line

def pair (first : Wire α) (second : Wire β) : Wire (α × β) where
  read := return (← first.read, ← second.read)
  write both line := second.write both.2 (first.write both.1 line)

def option (inner : Wire α) : Wire (Option α) where
  read := do bif ← bool.read then some <$> inner.read else pure none
  write
    | none, line => bool.write false line
    | some value, line => inner.write value (bool.write true line)

def list (item : Wire α) : Wire (List α) where
  read := do (List.range (← nat.read)).mapM fun _ => item.read
  write items line := items.foldl (fun line x => item.write x line) (nat.write items.length line)

def slice (item : Wire α) : Wire (Slice α) where
  read := do let items ← item.list.read; if h : items.length ≤ Usize.max then pure ⟨items, h⟩ else failure
  write s := item.list.write s.val

def array {n} (item : Wire α) : Wire (Std.Array α n) where
  read := do let items ← item.list.read; if h : items.length = n.val then pure ⟨items, h⟩ else failure
  write a := item.list.write a.val

/-- Reads one field, for the readers of a program's own types. -/
def field (wire : Wire α) (rest : α → Reader β) : Reader β := wire.read >>= rest

/-- Reads a function's arguments, calls it, and writes its result. -/
abbrev Call (φ : Type) := φ → Reader (Result String)

def result (wire : Wire α) : Call (Result α) := fun outcome => pure (outcome >>= fun x => .ok (wire.write x ""))

def argument (wire : Wire α) (rest : Call φ) : Call (α → φ) := fun f => wire.field fun x => rest (f x)

/-- What `f` returns on the arguments in `line`, or why it fails. None if the line does not fit its parameters. -/
def serve (f : φ) (call : Call φ) (line : String) : Option (Except String String) := do
  let (outcome, []) ← call f (← (line.splitOn " ").filter (!·.isEmpty) |>.mapM String.toInt?) | none
  match outcome with
  | .ok text => some (.ok (text.drop 1).toString)
  | .fail e => some (.error ((reprStr e).splitOn ".").getLast!)
  | .div => some (.error "div")

-- Otherwise each program would spend longer compiling these again than running.
attribute [noinline] int nat unsigned signed bool unit pair option list slice array field result argument serve

end Aeneas.Wire
