import Lean
import Trusted.Check
import Worker.Submission
/-!
A warm worker: holds the library and some contexts, and serves one request at a time.

A request is a line of JSON (see `protocol.py`), then `size` bytes. A reply is a line with its size and the worker's
peak memory, then a byte that says how the work ended, then events. Only contexts are elaborated in this process.
-/
open Lean Worker

inductive Action
  | load (key : Nat) (gate : Gate.Mode) (forget : Array Nat)
  | axioms (name : String)
  | elaborate (axiomsOf : Option String)
  | run
  | submit (gate : Gate.Mode) (deferKernel : Bool)
  | check
  deriving FromJson

structure Request where
  action : Action
  context : Nat
  budget : Budget
  /-- For a whole fork. `budget` is for each piece of work in it. -/
  cpuSeconds : Nat
  wallSeconds : Nat
  size : Nat
  deriving FromJson

def axiomsEvent (context : Context) (name : String) : ByteArray :=
  let env := context.state.env
  if env.contains name.toName then
    event "Axioms" [("names", toJson ((Trusted.axiomsOf env #[name.toName]).map toString))]
  else .empty

/-- Calls the context's `aegisDriver` (see `Aeneas.Wire`) on each line. -/
unsafe def runInputs (context : Context) (budget : Budget) (lines : String) : IO Unit := do
  let driver ← IO.ofExcept <| context.runnable.evalConst (String → Option (Except String String)) {} `aegisDriver
  let reply ← IO.mkRef ByteArray.empty
  for line in (lines.splitOn "\n").dropLast do
    budget.enforce do
      reply.set <| match ← IO.lazyPure fun _ => driver line with
        | some (.ok wire) => event "Returned" [("wire", wire)]
        | some (.error cause) => event "Failed" [("cause", cause)]
        | none => event "Inconclusive" [("cause", "the input does not fit the parameters")]
    send (← reply.get)

def verdictEvent : Trusted.Verdict → ByteArray
  | .proved => event "Accepted" [("verdict", "proved")]
  | .refuted => event "Accepted" [("verdict", "refuted")]
  | .rejected cause detail => event "Rejected" [("cause", cause), ("detail", (detail.take 4000).toString)]

unsafe def serve (contexts : IO.Ref (Std.HashMap Nat Context)) (request : Request) (payload : ByteArray) :
    IO ByteArray := do
  let some context := (← contexts.get)[request.context]? | throw (.userError "unknown context")
  let text : IO String := (String.fromUTF8? payload).getDM (throw (.userError "the text is not UTF-8"))
  let forked := fork (.ofNat request.cpuSeconds) (.ofNat request.wallSeconds)
  let finished := ByteArray.mk #[0]
  match request.action with
  | .load key gate forget =>
    let events ← IO.mkRef finished
    let source := Source.of (← text) gate fun event => events.modify (· ++ event)
    contexts.modify (forget.foldl (·.erase ·))
    request.budget.enforce do
      if let some loaded ← source.elaborate context (persist := false) then contexts.modify (·.insert key loaded)
    events.get
  | .axioms name => return finished ++ axiomsEvent context name
  | .elaborate axiomsOf => forked <| request.budget.enforce do
    if let (some context, some name) := (← (Source.of (← text) .off send).elaborate context (persist := true), axiomsOf)
    then send (axiomsEvent context name)
  | .run => forked do runInputs context request.budget (← text)
  | .submit gate deferKernel => forked <| request.budget.enforce do submit context (← text) gate deferKernel
  | .check => forked <| request.budget.enforce do send (verdictEvent (← Trusted.check context.state.env payload))

unsafe def importLibrary (toolchain oleans native : String) : IO Context := do
  initSearchPath toolchain [oleans]
  enableInitializersExecution
  loadDynlib native
  let env ← importModules #[{ module := `Init }, { module := `Aeneas }] {} (leakEnv := true) (loadExts := true)
  -- Linters only warn, and they need the info trees, which are slow to build.
  Elab.Command.lintersRef.set #[]
  let state := Elab.Command.mkState (env.setMainModule `Task) {} (Elab.async.set {} false)
  return { state := { state with infoState.enabled := false } }

unsafe def main (arguments : List String) : IO Unit := do
  let [toolchain, oleans, native] := arguments | throw (.userError "usage: worker TOOLCHAIN OLEANS NATIVE_LIBRARY")
  let contexts ← IO.mkRef {(0, ← importLibrary toolchain oleans native)}
  let (input, output) := (← IO.getStdin, ← IO.getStdout)
  startClock
  output.putStr "ready\n"
  output.flush
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    let request : Request ← IO.ofExcept (Json.parse line >>= fromJson?)
    let reply ← serve contexts request (← input.read (.ofNat request.size))
    output.putStr s!"{reply.size} {← peakKb}\n"
    output.write reply
    output.flush
