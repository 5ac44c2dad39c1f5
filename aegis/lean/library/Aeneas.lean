import Aeneas.Std
import Aeneas.Attributes
