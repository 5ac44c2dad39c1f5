import Aeneas.Std.Integers
import Aeneas.Std.Iter
import Aeneas.Std.Fmt
