import Lean.Environment
import Trusted.Decode
/-! Writes new declarations in the format of `Trusted.Decode`. Axioms and unsafe definitions are left out. -/
namespace Worker.Encode
open Lean Trusted

structure State where
  bytes : ByteArray := {}
  names : Std.HashMap Name Nat := {(.anonymous, 0)}
  levels : Std.HashMap Level Nat := {(.zero, 0)}
  terms : Std.HashMap Expr Nat := {}
  termCount := 0
  /-- The constants outside the library that need no writing: the task's, and those already begun. -/
  known : NameHashSet

abbrev EncodeM := ReaderT Kernel.Environment (StateM State)

private partial def push (bytes : ByteArray) (n : Nat) : ByteArray :=
  if n < 128 then bytes.push (.ofNat n) else push (bytes.push (.ofNat (n % 128 + 128))) (n / 128)

private def entry (tag : Tag) (fields : List Nat) : EncodeM Unit :=
  modify fun s => { s with bytes := fields.foldl push (push s.bytes tag.ctorIdx) }

private def counted (items : List Nat) : List Nat := items.length :: items

private def stringEntry (tag : Tag) (fields : List Nat) (text : String) : EncodeM Unit := do
  entry tag (fields ++ [text.utf8ByteSize])
  modify fun s => { s with bytes := s.bytes ++ text.toUTF8 }

private partial def digits (n : Nat) (lower : List Nat := []) : List Nat :=
  if n == 0 then lower else digits (n >>> 56) (n % 2 ^ 56 :: lower)

private def name (n : Name) : EncodeM Nat := do
  if let some index := (← get).names[n]? then return index
  match n with
  | .anonymous => pure ()
  | .str parent last => stringEntry .nameString [← name parent] last
  | .num parent last => entry .nameNumber [← name parent, last]
  modifyGet fun s => (s.names.size, { s with names := s.names.insert n s.names.size })

private def level (u : Level) : EncodeM Nat := do
  if let some index := (← get).levels[u]? then return index
  match u with
  | .zero | .mvar _ => return 0
  | .succ v => entry .succ [← level v]
  | .max v w => entry .max [← level v, ← level w]
  | .imax v w => entry .imax [← level v, ← level w]
  | .param n => entry .param [← name n]
  modifyGet fun s => (s.levels.size, { s with levels := s.levels.insert u s.levels.size })

mutual
private partial def term (e : Expr) : EncodeM Nat := do
  if let some index := (← get).terms[e]? then return index
  match e with
  | .mdata _ inner => return ← term inner
  | .fvar _ | .mvar _ => entry .const [0, 0] -- Names no constant, so the kernel refuses it.
  | .bvar index => entry .bvar [index]
  | .sort u => entry .sort [← level u]
  | .const n us => constant n; entry .const ((← name n) :: counted (← us.mapM level))
  | .app f x => entry .app [← term f, ← term x]
  | .lam _ type body _ => entry .lam [← term type, ← term body]
  | .forallE _ type body _ => entry .forallE [← term type, ← term body]
  | .letE _ type value body _ => entry .letE [← term type, ← term value, ← term body]
  | .lit (.natVal n) => entry .natLit (counted (digits n))
  | .lit (.strVal text) => stringEntry .strLit [] text
  | .proj n index inner => constant n; entry .proj [← name n, index, ← term inner]
  modifyGet fun s => (s.termCount, { s with terms := s.terms.insert e s.termCount, termCount := s.termCount + 1 })

private partial def signature (c : ConstantVal) : EncodeM (List Nat) :=
  return (← name c.name) :: counted (← c.levelParams.mapM name) ++ [← term c.type]

private partial def inductiveType (n : Name) : EncodeM (List Nat) := do
  let some (.inductInfo type) := (← read).find? n | return []
  let constructors ← type.ctors.filterMap (← read).find? |>.mapM fun c => return [← name c.name, ← term c.type]
  return [← name n, ← term type.type, constructors.length] ++ constructors.flatten

/-- Writes the declaration of `n`, after those that it uses. -/
private partial def constant (n : Name) : EncodeM Unit := do
  let some info := (← read).constants.map₂.find? n | return
  if (← get).known.contains n || info.isUnsafe || info.isPartial then return
  let begun := if let .inductInfo type := info then type.all else [n]
  modify fun s => { s with known := begun.foldl (·.insert ·) s.known }
  match info with
  | .defnInfo c =>
    let hints := match c.hints with | .opaque => 0 | .abbrev => 1 | .regular height => height.toNat + 2
    entry .definition ((← signature c.toConstantVal) ++ [← term c.value, hints])
  | .thmInfo c => entry .theorem ((← signature c.toConstantVal) ++ [← term c.value])
  | .opaqueInfo c => entry .opaque ((← signature c.toConstantVal) ++ [← term c.value])
  | .inductInfo c =>
    let types ← c.all.mapM inductiveType
    entry .inductive (counted (← c.levelParams.mapM name) ++ [c.numParams, types.length] ++ types.flatten)
  | .ctorInfo c => constant c.induct
  | .recInfo c => c.all.forM constant
  | .axiomInfo _ | .quotInfo _ => pure ()
end

def State.after (task : Environment) : State :=
  { known := task.toKernelEnv.constants.foldStage2 (fun known n _ => known.insert n) {} }

/-- Writes every constant of `env` that is new since the last call. -/
def State.extend (state : State) (env : Environment) (limits : Limits) : State :=
  let write : EncodeM Unit := do
    entry .limits [limits.heartbeats, limits.depth]
    (← read).constants.map₂.forM fun n _ => constant n
  (write.run env.toKernelEnv |>.run state).2

end Worker.Encode
