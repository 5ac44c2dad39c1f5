import Aeneas.Std.Scalar
import Lean.PrettyPrinter.Delaborator.Basic

/-! Shows literals in goals as they are written. -/

namespace Aeneas.Std
open Lean PrettyPrinter.Delaborator SubExpr

@[app_delab UScalar.ofNat, app_delab IScalar.ofInt] def delabLiteral : Delab := do
  let #[.const (.str _ width) _, _, _] := (← getExpr).getAppArgs | failure
  let n ← withNaryArg 1 delab
  match width with
  | "U8" => `($n#u8) | "U16" => `($n#u16) | "U32" => `($n#u32) | "U64" => `($n#u64) | "U128" => `($n#u128)
  | "I8" => `($n#i8) | "I16" => `($n#i16) | "I32" => `($n#i32) | "I64" => `($n#i64) | "I128" => `($n#i128)
  | "Usize" => `($n#usize) | "Isize" => `($n#isize)
  | _ => failure

end Aeneas.Std
