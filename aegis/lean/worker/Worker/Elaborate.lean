import Lean.Elab.Command
import Lean.Elab.Import
import Lean.Compiler.IR.CompilerM
import Worker.Gate
import Worker.Process
/-! Elaborates text one command at a time, each only once it has passed the gate. -/
namespace Worker
open Lean Elab

abbrev Code := List IR.Decl × IR.DeclMap

/-- The library, and the texts that were elaborated after it. -/
structure Context where
  state : Command.State
  /-- Their compiled code. It is kept out of `state`, where the interpreter would find it. -/
  code : Code := ([], {})
  /-- Their commands, each with the full names that it declares. -/
  commands : Array (Syntax × Array Name) := #[]

def Context.scope (context : Context) : Command.Scope := context.state.scopes.head!

def Context.withOptions (context : Context) (change : Options → Options) : Context :=
  { context with state.scopes := context.state.scopes.map fun scope => { scope with opts := change scope.opts } }

/-- The environment in which the context's own code can run. -/
def Context.runnable (context : Context) : Environment :=
  PersistentEnvExtension.setState IR.declMapExt context.state.env context.code

/--
Runs `action` so that only the compiler sees compiled code. Definitions compile, or fail to, as in stock Lean, but
nothing can run them: not a tactic's configuration, nor a default argument's tactic, nor `decide +native`.
-/
private def withCodeHidden (code : Code) (action : IO α) : IO (α × Code) := do
  let hidden ← IO.mkRef code
  let compile ← compileDeclsRef.get
  compileDeclsRef.set fun names options => do
    let visible := PersistentEnvExtension.getState IR.declMapExt (← getEnv)
    let code ← hidden.get
    modifyEnv (PersistentEnvExtension.setState IR.declMapExt · code)
    try
      compile names options
      hidden.set (PersistentEnvExtension.getState IR.declMapExt (← getEnv))
    finally
      modifyEnv (PersistentEnvExtension.setState IR.declMapExt · visible)
  try return (← action, ← hidden.get) finally compileDeclsRef.set compile

partial def declaredBy (stx : Syntax) (within : Name) : Array Name :=
  if stx.isOfKind ``Parser.Command.declId then
    let name := stx[0].getId
    #[if name.getRoot == `_root_ then name.replacePrefix `_root_ .anonymous else within ++ name]
  else if stx.isOfKind ``Parser.Command.declValSimple then #[]
  else stx.getArgs.flatMap (declaredBy · within)

/-- A text being read, and where its events go. -/
structure Source where
  input : Parser.InputContext
  gate : Gate.Mode
  emit : ByteArray → IO Unit

def Source.of (text : String) (gate : Gate.Mode) (emit : ByteArray → IO Unit) : Source :=
  { input := Parser.mkInputContext text "input", gate, emit }

/-- Reports the messages, and tells whether none was an error. -/
def Source.report (source : Source) (log : MessageLog) : IO Bool := do
  for message in log.toList do
    if message.isSilent then continue
    let text := ((← message.data.toString).take 20000).toString
    source.emit <| event "Message" [("severity", toJson message.severity), ("line", toJson message.pos.line),
      ("column", toJson message.pos.column), ("text", text)]
  return !log.hasErrors

private def Source.refuse (source : Source) (stx : Syntax) (why : String) : IO Unit :=
  let place := source.input.fileMap.toPosition (stx.getPos?.getD 0)
  source.emit <| event "Refusal" [("line", toJson place.line), ("column", toJson place.column), ("text", why)]

def Source.admits (source : Source) (context : Context) (stx : Syntax) : IO Bool := do
  let some (part, why) := Gate.refusal context.state.env source.gate stx | return true
  source.refuse part why
  return false

/-- Skips the imports, of which only the library's is allowed. -/
def Source.afterHeader (source : Source) (context : Context) : IO (Option Parser.ModuleParserState) := do
  let text := source.input.inputString
  let blank :=
    Parser.whitespace.run source.input { env := context.state.env, options := {} } {} (Parser.mkParserState text)
  -- Parsing a header costs milliseconds.
  unless blank.hasError || text.contains "import" do return some { pos := blank.pos }
  let (header, state, log) ← Parser.parseHeader source.input
  unless ← source.report log do return none
  let others := (HeaderSyntax.imports header (includeInit := false)).filter (·.module != `Aeneas)
  if others.isEmpty && header.raw[0].isNone && header.raw[1].isNone then return state
  source.refuse header "the only import allowed is `import Aeneas`"
  return none

def Source.parse (source : Source) (context : Context) (state : Parser.ModuleParserState) :=
  let { opts, currNamespace, openDecls, .. } := context.scope
  Parser.parseCommand source.input { env := context.state.env, options := opts, currNamespace, openDecls } state {}

/-- Elaborates one command, which must have passed the gate. Its messages are in the new state. -/
def Source.step (source : Source) (context : Context) (stx : Syntax) : IO Context := do
  let run (state : Command.State) : IO Command.State := do
    let ref ← IO.mkRef state
    let reader := { cmdPos := stx.getPos?.getD 0, fileName := source.input.fileName, fileMap := source.input.fileMap,
                    snap? := none, cancelTk? := none }
    if let .error e ← (withLogging (Command.elabCommandTopLevel stx) reader ref).toBaseIO then
      throw (.userError (← e.toMessageData.toString))
    ref.get
  let commands := context.commands.push (stx, declaredBy stx context.scope.currNamespace)
  if source.gate == .off then
    let state ← run { context.state with env := context.runnable }
    return { state, commands, code := PersistentEnvExtension.getState IR.declMapExt state.env }
  let (state, code) ← withCodeHidden context.code (run context.state)
  return { state, commands, code }

/-- The context after the whole text, unless there was an error. `persist` goes on after one, for more messages. -/
def Source.elaborate (source : Source) (context : Context) (persist : Bool) (step := source.step) :
    IO (Option Context) := do
  let some start ← source.afterHeader context | return none
  let mut (context, parser, sound) := (context, start, true)
  while sound || persist do
    let (stx, next, log) := source.parse context parser
    parser := next
    sound := (← source.report log) && sound
    if stx.isOfKind ``Parser.Command.eoi || !(sound || persist) then break
    unless ← source.admits context stx do return none
    context ← step context stx
    sound := (← source.report context.state.messages) && sound
    if Parser.isTerminalCommand stx then break
  return if sound then some context else none

end Worker
