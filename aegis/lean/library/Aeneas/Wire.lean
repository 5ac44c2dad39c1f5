import Aeneas.Std.Slice

/-! Values as lines of integers, so that aegis can run a program on inputs that it passes as data. -/

namespace Aeneas
open Aeneas.Std

abbrev Wire.Reader := StateT (List Int) Option

class Wire (α : Type) where
  read : Wire.Reader α
  /-- Appends the value's integers, each after a space. -/
  write : α → String → String

namespace Wire

@[noinline] instance : Wire Int where
  read := fun words => words.head?.map (·, words.tail)
  write z line := line.push ' ' ++ toString z

@[noinline] instance : Wire Nat where
  read := do (← read (α := Int)).toNat?
  write n := write (Int.ofNat n)

@[noinline] instance {ty} : Wire (UScalar ty) where
  read := do let n : Nat ← read; if h : n ≤ UScalar.max ty then pure ⟨n, h⟩ else failure
  write x := write x.val

@[noinline] instance {ty} : Wire (IScalar ty) where
  read := do let z : Int ← read; if h : IScalar.min ty ≤ z ∧ z ≤ IScalar.max ty then pure ⟨z, h⟩ else failure
  write x := write x.val

@[noinline] instance : Wire Bool where
  read := (· == 1) <$> read (α := Nat)
  write b := write b.toNat

@[noinline] instance : Wire Unit where
  read := pure ()
  write _ line := line

variable {α β : Type} [Wire α] [Wire β]

@[noinline] instance : Wire (α × β) where
  read := return (← read, ← read)
  write pair line := write pair.2 (write pair.1 line)

@[noinline] instance : Wire (Option α) where
  read := do bif ← read then some <$> read else pure none
  write
    | none, line => write false line
    | some value, line => write value (write true line)

@[noinline] instance : Wire (List α) where
  read := do (List.range (← read)).mapM fun _ => read
  write items line := items.foldl (fun line item => write item line) (write items.length line)

@[noinline] instance : Wire (Slice α) where
  read := do let items : List α ← read; if h : items.length ≤ Usize.max then pure ⟨items, h⟩ else failure
  write s := write s.val

@[noinline] instance {n} : Wire (Std.Array α n) where
  read := do let items : List α ← read; if h : items.length = n.val then pure ⟨items, h⟩ else failure
  write a := write a.val

/-- A function whose arguments can be read, and whose result written. -/
class Call (φ : Type) where
  call : φ → Reader (Result String)

@[noinline] instance : Call (Result α) where
  call result := pure (result >>= fun value => .ok (write value ""))

@[noinline] instance {φ} [Call φ] : Call (α → φ) where
  call f := do Call.call (f (← read))

/-- What `f` returns on the arguments in `line`, or why it fails. None if the line does not fit its parameters. -/
@[noinline] def serve {φ} [Call φ] (f : φ) (line : String) : Option (Except String String) := do
  let (result, []) ← Call.call f (← (line.splitOn " ").filter (!·.isEmpty) |>.mapM String.toInt?) | none
  match result with
  | .ok text => some (.ok (text.drop 1).toString)
  | .fail e => some (.error ((reprStr e).splitOn ".").getLast!)
  | .div => some (.error "div")

end Aeneas.Wire
