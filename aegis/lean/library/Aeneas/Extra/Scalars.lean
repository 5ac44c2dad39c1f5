import Aeneas.Std

/-! Bytes as ASCII, lossless conversions, and operators on references to integers, under upstream's names. -/

namespace Aeneas.Std
open Result

namespace core.num.U8

def is_ascii_uppercase (c : U8) : Result Bool := ok (65 ≤ c.val ∧ c.val ≤ 90)
def is_ascii_lowercase (c : U8) : Result Bool := ok (97 ≤ c.val ∧ c.val ≤ 122)
def is_ascii_alphabetic (c : U8) : Result Bool := ok (65 ≤ c.val ∧ c.val ≤ 90 ∨ 97 ≤ c.val ∧ c.val ≤ 122)
def is_ascii_whitespace (c : U8) : Result Bool := ok ([9, 10, 12, 13, 32].contains c.val)
def to_ascii_lowercase (c : U8) : Result U8 := if 65 ≤ c.val ∧ c.val ≤ 90 then c + 32#u8 else ok c
def to_ascii_uppercase (c : U8) : Result U8 := if 97 ≤ c.val ∧ c.val ≤ 122 then c - 32#u8 else ok c

def is_ascii_alphanumeric (c : U8) : Result Bool := do
  let digit ← is_ascii_digit c
  if digit then ok true else is_ascii_alphabetic c

end core.num.U8

each_signed% (
  abbrev core.num.INT.is_positive (x : INT) : Result Bool := ok (0 < x.val)
  abbrev core.num.INT.is_negative (x : INT) : Result Bool := ok (x.val < 0)
  abbrev Shared0INT.Insts.CoreOpsArithNegINT.neg (x : INT) : Result INT := -. x
  abbrev core.convert.num.FromINTI32.from (x : I32) : INT := .cast _ x
  abbrev INT.Insts.CoreConvertFromU8.from (x : U8) : Result INT := ok (UScalar.hcast _ x)
  abbrev INT.Insts.CoreConvertFromU32.from (x : U32) : Result INT := ok (UScalar.hcast _ x)
)

each_unsigned% (
  abbrev core.num.INT.is_multiple_of (x y : INT) : Result Bool := ok (x.val % y.val = 0)
  abbrev core.convert.num.FromINTU8.from (x : U8) : INT := .cast _ x
  abbrev core.convert.num.FromINTU32.from (x : U32) : INT := .cast _ x
)

each_integer% (abbrev core.convert.num.FromINTBool.from (b : Bool) : INT := .cast_fromBool _ b)

open Lean in
/-- Defines an operator of each integer type with a reference on either side, on both, and after `op=`. -/
local macro "on_references% " trait:ident method:ident " := " meaning:term : command => do
  let (trait, method) := (trait.getId.toString, method.getId.toString)
  let names := #[
    s!"Shared0INT.Insts.{trait}INTINT.{method}", s!"INT.Insts.{trait}Shared0INTINT.{method}",
    s!"Shared1INT.Insts.{trait}Shared0INTINT.{method}", s!"INT.Insts.{trait}AssignShared0INT.{method}_assign"]
  let (int, result) := (mkIdent `INT, mkIdent `Result)
  let commands ← names.mapM fun name => `(abbrev $(mkIdent name.toName) : $int → $int → $result $int := $meaning)
  `(each_integer% ($commands*))

on_references% CoreOpsArithAdd add := (· + ·)
on_references% CoreOpsArithSub sub := (· - ·)
on_references% CoreOpsArithMul mul := (· * ·)
on_references% CoreOpsArithDiv div := (· / ·)
on_references% CoreOpsArithRem rem := (· % ·)
on_references% CoreOpsBitBitAnd bitand := fun x y => ok (x &&& y)
on_references% CoreOpsBitBitOr bitor := fun x y => ok (x ||| y)
on_references% CoreOpsBitBitXor bitxor := fun x y => ok (x ^^^ y)

end Aeneas.Std
