import Lean.Parser.Command
import Lean.Attributes
/-! The judge's first layer: a parsed command may hold only what `allowed.txt` lists, and the library's own syntax. -/
namespace Worker.Gate
open Lean

inductive Mode
  | submission
  /-- A task may also assume things. The second layer counts them against every proof that rests on them. -/
  | task
  /-- For text that aegis wrote, or that only a confined fork sees. -/
  | off
  deriving BEq, FromJson

/-- Each row of the table is a heading, then names. -/
private def rows : List (String × List String) :=
  (include_str "allowed.txt").splitOn "\n" |>.filterMap fun line =>
    match line.splitOn " " with
    | heading :: names => if heading.startsWith "--" then none else some (heading, names)
    | [] => none

private def listed (heading : String) : List Name := rows.filter (·.1 == heading) |>.flatMap (·.2.map String.toName)

private def kinds : NameHashSet := rows.foldl (init := {}) fun kinds (heading, names) =>
  if heading.startsWith "@" then kinds
  else names.foldl (·.insert <| .str (if heading == "_root_" then .anonymous else heading.toName) ·) kinds

private def attributes := listed "@attribute"
private def options := listed "@option"
private def optionFamilies := listed "@option-family"
private def assumptions := listed "@assumption"
private def sorries := listed "@sorry"

def maxHeartbeatsCap := 1000000

private def isInLibrary (env : Environment) (name : Name) : Bool :=
  env.getModuleIdxFor? name |>.any fun index => env.header.modules[index.toNat]?.any (·.module.getRoot == `Aeneas)

/-- The name and the value, if `stx` sets an option. -/
def optionSet? (stx : Syntax) : Option (Name × Syntax) :=
  if stx.getKind matches .str _ "set_option" then some (stx[1].getId.eraseMacroScopes, stx[3]) else none

private def optionFault (name : Name) (value : Syntax) : Option String :=
  if name == `maxHeartbeats && !value.isNatLit?.any (fun n => 0 < n && n ≤ maxHeartbeatsCap) then
    some s!"`maxHeartbeats` must be from 1 to {maxHeartbeatsCap}"
  else if options.contains name || optionFamilies.contains name.getRoot then none
  else some s!"the option `{name}` is not allowed"

private def attributeFault (env : Environment) (name : Name) : Option String :=
  if attributes.contains name || (getAttributeImpl env name).toOption.any (isInLibrary env ·.ref) then none
  else some s!"the attribute `{name}` is not allowed"

private def describe (stx : Syntax) : String :=
  match stx.getArgs.find? (·.isAtom) with
  | some word => s!"`{word.getAtomVal}` ({stx.getKind})"
  | none => s!"`{stx.getKind}`"

private def fault (env : Environment) (mode : Mode) (stx : Syntax) : Option String :=
  let kind := stx.getKind
  if mode == .task && (assumptions.contains kind || sorries.contains kind) then none
  else if sorries.contains kind then some "the proof is unfinished: `sorry` is not allowed"
  else if !(kinds.contains kind || kind.getPrefix == `token || isInLibrary env kind) then
    some s!"{describe stx} is not allowed"
  else if let some (name, value) := optionSet? stx then optionFault name value
  else if kind == ``Parser.Attr.simple then attributeFault env stx[0].getId
  else if kind == ``Parser.Command.eraseAttr then attributeFault env stx[1].getId
  else if kind == ``Parser.Tactic.optConfig && (stx.find? (·.getId == `native)).isSome then
    some "native evaluation is not allowed"
  else none

/-- The first part of `stx` that is not allowed, and why. -/
partial def refusal (env : Environment) (mode : Mode) (stx : Syntax) : Option (Syntax × String) :=
  match stx with
  | .node _ _ parts =>
    if mode == .off then none else (fault env mode stx).map (stx, ·) <|> parts.findSome? (refusal env mode)
  | _ => none

end Worker.Gate
