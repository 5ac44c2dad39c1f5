-- gate: `import` .* is not allowed
-- kernel: does not elaborate
open Nat
import Lean
