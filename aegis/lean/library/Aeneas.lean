import Aeneas.Std
import Aeneas.Attributes
import Aeneas.Wire
