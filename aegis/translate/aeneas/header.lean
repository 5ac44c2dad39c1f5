import Aeneas
open Aeneas Aeneas.Std Result ControlFlow Error
set_option autoImplicit false
set_option linter.unusedVariables false
set_option maxHeartbeats 1000000
set_option maxRecDepth 2048
