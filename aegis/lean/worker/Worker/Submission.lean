import Worker.Elaborate
import Worker.Encode
/-! Turns a submission into declarations for `Trusted.check`. Nothing here is believed. -/
namespace Worker
open Lean Elab Parser

private def isScope (stx : Syntax) : Bool :=
  [``Command.namespace, ``Command.section, ``Command.end, ``Command.open, ``Command.set_option].contains stx.getKind

/-- Replaces ranges of `text`, which are in order, with as many line ends, so that lines keep their numbers. -/
private def blank (text : String) (ranges : Array Syntax.Range) : String := Id.run do
  let mut (kept, position) := ("", (0 : String.Pos.Raw))
  for range in ranges do
    let lines := (String.Pos.Raw.extract text range.start range.stop).toList.filter (· == '\n')
    kept := kept ++ String.Pos.Raw.extract text position range.start ++ String.ofList lines
    position := range.stop
  return kept ++ String.Pos.Raw.extract text position text.rawEndPos

/--
Gates the whole submission before any declaration is elaborated, and returns it without whatever restates the task.
From the first parse error on it keeps the text as it is, for the elaborator to gate and to report.
-/
private def shortForm (source : Source) (task : Context) : IO (Option String) := do
  let some start ← source.afterHeader task | return none
  let mut restated : Array Syntax.Range := #[⟨0, start.pos⟩]
  let mut (context, parser, index, inStep) := (task, start, 0, true)
  repeat
    let (stx, next, log) := source.parse context parser
    if log.hasErrors || stx.isOfKind ``Command.eoi then break
    let names := declaredBy stx context.scope.currNamespace
    let copies := fun (theirs, declared) => theirs.structEq stx || names.any declared.contains
    inStep := inStep && task.commands[index]?.any copies
    index := index + 1
    if inStep && index == task.commands.size then
      restated := #[⟨0, stx.getTailPos?.getD next.pos⟩]
    else if !isScope stx && task.commands.any copies then
      restated := restated.push ⟨parser.pos, stx.getTailPos?.getD next.pos⟩
    else
      unless ← source.admits context stx do return none
    if isScope stx then
      unless ← source.admits context stx do return none
      context ← source.step context stx
    parser := next
  return blank source.input.inputString restated

/--
The limits under which stock Lean's kernel would check what `stx` declares, or none if it checks more than reaches
the environment, or under several limits.
-/
private partial def kernelLimits (stx : Syntax) (options : Options) : Option Trusted.Limits :=
  let isLimit (name : Name) := name == `maxHeartbeats || name == `maxRecDepth
  match stx.isOfKind ``Command.in, Gate.optionSet? stx[0] with
  | true, some (name, value) => kernelLimits stx[2] (if isLimit name then options.set name value.toNat else options)
  | _, _ =>
    let isSpecial (part : Syntax) := part.isOfKind ``Command.example || part.getKind matches .str _ "failIfSuccess"
      || (Gate.optionSet? part).any (isLimit ·.1)
    if (stx.find? isSpecial).isSome then none
    else some { heartbeats := Core.getMaxHeartbeats options, depth := maxRecDepth.get options }

/--
Sends messages, then the short form and the declarations if there was no error. With `deferKernel`, declarations
are left for the second layer to check, so that an honest proof pays for the kernel once.
-/
def submit (task : Context) (text : String) (gate : Gate.Mode) (deferKernel : Bool) : IO Unit := do
  let some short ← shortForm (.of text gate send) task | return
  let source := Source.of short gate send
  let encoded ← IO.mkRef (Encode.State.after task.state.env)
  let step (context : Context) (stx : Syntax) : IO Context := do
    let limits := if deferKernel then kernelLimits stx context.scope.opts else none
    let context ← source.step (context.withOptions (debug.skipKernelTC.set · limits.isSome)) stx
    unless context.state.messages.hasErrors do encoded.modify (·.extend context.state.env (limits.getD {}))
    return context
  if (← source.elaborate task (persist := false) step).isSome then
    send (event "Submitted" [("proof", short)])
    send (← encoded.get).bytes

end Worker
