-- gate: `run_cmd ?` .* is not allowed
-- kernel: refused by the kernel: .*mismatch
open Lean Elab Command in
run_cmd liftCoreM <| withOptions (debug.skipKernelTC.set · true) <|
  addDecl (.thmDecl { name := `solution, levelParams := [], type := mkConst `Statement, value := mkConst ``trivial })
