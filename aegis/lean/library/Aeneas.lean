import Aeneas.Std
import Aeneas.Wire
import Aeneas.Specs.Iter
import Aeneas.Specs.Vec
import Aeneas.Tactic.Display
import Aeneas.Tactic.Evaluate
