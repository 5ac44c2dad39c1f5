-- gate: `simproc ?` .* is not allowed
-- kernel: no solution
simproc mine (Statement) := fun _ => pure .continue
