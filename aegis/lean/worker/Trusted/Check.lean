import Lean.Message
import Lean.Util.CollectAxioms
import Lean.Util.FoldConsts
import Trusted.Decode
import Trusted.Plain
/-! The one place where a verdict is made: the kernel replays a proof and checks it against `Statement`. -/
namespace Trusted
open Lean

inductive Verdict
  | proved
  | refuted
  /-- `cause` is a value of `Cause` in `verdicts.py`. -/
  | rejected (cause detail : String)

def allowedAxioms : List Name := [``propext, ``Quot.sound, ``Classical.choice]

private instance : MonadEnv (StateM Environment) := { getEnv := get, modifyEnv := modify }

/-- The axioms under those of `roots` that `env` holds. Lean recorded those of the library when it was built. -/
def axiomsOf (env : Environment) (roots : Array Name) : Array Name := Id.run do
  let mut pending := roots
  let mut seen : NameHashSet := {}
  let mut found : NameSet := {}
  while let some name := pending.back? do
    pending := pending.pop
    if seen.contains name then continue
    seen := seen.insert name
    if env.isImportedConst name then
      found := found.insertMany ((collectAxioms name : StateM Environment _).run' env).run
    else if let some info := env.toKernelEnv.find? name then
      if info matches .axiomInfo _ then found := found.insert name
      pending := pending ++ info.getUsedConstantsAsSet.toArray
  return found.toArray.qsort Name.lt

private def add (env : Kernel.Environment) (declaration : Declaration) (limits : Limits := {}) :=
  env.addDeclCore (.ofNat limits.heartbeats) (.ofNat limits.depth) declaration none

/-- `task` holds the library, the program and `Statement`, and nothing of the submission. -/
def check (task : Environment) (bytes : ByteArray) : IO Verdict := do
  let mut env := task.toKernelEnv
  unless env.find? `Statement matches some (.defnInfo _) do
    return .rejected "bad task" "it does not define `Statement`"
  if (env.find? `solution).isSome then
    return .rejected "bad task" "it already declares `solution`"
  let proof ← match decode bytes with
    | .ok proof => pure proof
    | .error why => return .rejected "malformed proof" why
  -- A name that the task lacks must be declared by the proof, which can declare no axiom, or the kernel refuses it.
  if let some name := (axiomsOf task (proof.mentions.push `Statement)).find? (!allowedAxioms.contains ·) then
    return .rejected "forbidden axiom" s!"the proof or its statement depends on `{name}`"
  for (declaration, limits) in proof.declarations do
    match add env declaration limits with
    | .ok larger => env := larger
    | .error (.unknownConstant _ name) =>
      return .rejected "forbidden axiom" s!"the proof depends on `{name}`, which has no safe definition"
    | .error failure => return .rejected "refused by the kernel" (← (failure.toMessageData {}).toString)
  if let some name := computedType? env then
    return .rejected "not allowed" s!"the sort of `{name}`, or a mention of it in a constructor, is computed"
  let some (.thmInfo solution) := env.find? `solution
    | return .rejected "no solution" "there is no `theorem solution` that is public and outside every namespace"
  let value := mkConst `solution (solution.levelParams.map fun _ => .zero)
  let proves (type : Expr) := (add env (.thmDecl { name := `_verdict, levelParams := [], type, value })).isOk
  let statement := mkConst `Statement
  let negation := mkApp (mkConst ``Not) statement
  -- Comparing unlike types can be slow, so a plain negation is not first tried as a proof.
  if solution.type != negation && proves statement then return .proved
  if proves negation then return .refuted
  return .rejected "wrong statement" "the type of `solution` is neither `Statement` nor `¬ Statement`"

end Trusted
