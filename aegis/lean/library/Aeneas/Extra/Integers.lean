import Aeneas.Std

/-! More methods of Rust's integers. Those that upstream leaves as axioms return a `Result`, as their axioms do. -/

namespace Aeneas.Std
open Result

/-- How many of the bits at `positions`, from the first on, are `bit`. -/
def bitRun {width : Nat} (bits : BitVec width) (bit : Bool) (positions : List Nat) : Nat :=
  (positions.takeWhile (bits.getLsbD · == bit)).length

/-- The greatest `r < 2 ^ bits` above `found` with `r * r ≤ n`, decided one bit at a time. -/
def squareRoot (n : Nat) : (bits found : Nat) → Nat
  | 0, found => found
  | bits + 1, found =>
    let next := found + 2 ^ bits
    squareRoot n bits (if next * next ≤ n then next else found)

each_sign% (
  namespace SCALAR
  variable {ty : SCALARTy}

  def div_euclid (x y : SCALAR ty) : Result (SCALAR ty) :=
    if y.val = 0 then fail .divisionByZero else tryMk ty (x.val / y.val)

  def isqrt (x : SCALAR ty) : Result (SCALAR ty) :=
    if x.val < 0 then fail .panic else tryMk ty (squareRoot (Int.toNat x.val) 64 0)

  def ilog2 (x : SCALAR ty) : Result U32 := if x.val ≤ 0 then fail .panic else UScalar.tryMk .U32 (Int.toNat x.val).log2

  def ilog10 (x : SCALAR ty) : Result U32 :=
    if x.val ≤ 0 then fail .panic
    else UScalar.tryMk .U32 ((List.range 39).countP fun digits => 10 ^ (digits + 1) ≤ Int.toNat x.val)

  def count_zeros (x : SCALAR ty) : Result U32 := UScalar.tryMk .U32 (ty.numBits - countOnes x.bv)
  def trailing_zeros (x : SCALAR ty) : Result U32 := UScalar.tryMk .U32 (bitRun x.bv false (.range ty.numBits))
  def trailing_ones (x : SCALAR ty) : Result U32 := UScalar.tryMk .U32 (bitRun x.bv true (.range ty.numBits))
  def leading_ones (x : SCALAR ty) : Result U32 := UScalar.tryMk .U32 (bitRun x.bv true (List.range ty.numBits).reverse)
  def rotate_left (x : SCALAR ty) (n : U32) : SCALAR ty := wrap ty (x.bv.rotateLeft n.val).toNat
  def rotate_right (x : SCALAR ty) (n : U32) : SCALAR ty := wrap ty (x.bv.rotateRight n.val).toNat
  def reverse_bits (x : SCALAR ty) : Result (SCALAR ty) := ok (wrap ty x.bv.reverse.toNat)

  def saturating_mul (x y : SCALAR ty) : Result (SCALAR ty) := ok (saturate ty (x.val * y.val))
  def saturating_pow (x : SCALAR ty) (n : U32) : Result (SCALAR ty) := ok (saturate ty (x.val ^ cappedExponent n.val))
  def wrapping_neg (x : SCALAR ty) : Result (SCALAR ty) := ok (wrap ty (-x.val))
  def wrapping_shl (x : SCALAR ty) (n : U32) : SCALAR ty := wrap ty (x.val * 2 ^ (n.val % ty.numBits))
  def wrapping_shr (x : SCALAR ty) (n : U32) : SCALAR ty := wrap ty ((x.val : Int) >>> (n.val % ty.numBits))

  def wrapping_pow (x : SCALAR ty) (n : U32) : Result (SCALAR ty) :=
    ok <| (List.range 32).foldr (init := wrap ty 1) fun bit power =>
      wrap ty (power.val * power.val * if n.val.testBit bit then x.val else 1)

  def checked_pow (x : SCALAR ty) (n : U32) : Result (Option (SCALAR ty)) := ok (Option.ofResult (pow x n))
  def checked_neg (x : SCALAR ty) : Result (Option (SCALAR ty)) := ok (Option.ofResult (sub (wrap ty 0) x))

  /-- `size` is the unsigned type of the same width. -/
  def abs_diff (size : UScalarTy) (x y : SCALAR ty) : Result (UScalar size) :=
    UScalar.tryMk size ((x.val : Int) - y.val).natAbs

  end SCALAR
)

namespace IScalar
variable {ty : IScalarTy}

def signum (x : IScalar ty) : Result (IScalar ty) := tryMk ty x.val.sign
def wrapping_abs (x : IScalar ty) : Result (IScalar ty) := ok (wrap ty x.val.natAbs)
def checked_abs (x : IScalar ty) : Result (Option (IScalar ty)) := ok (Option.ofResult x.abs)
def unsigned_abs (size : UScalarTy) (x : IScalar ty) : Result (UScalar size) := UScalar.tryMk size x.val.natAbs

end IScalar

namespace UScalar
variable {ty : UScalarTy} {signed : IScalarTy}

def div_ceil (x y : UScalar ty) : Result (UScalar ty) :=
  if y.val = 0 then fail .divisionByZero else tryMk ty ((x.val + y.val - 1) / y.val)

def is_power_of_two (x : UScalar ty) : Result Bool := ok (x.val = 2 ^ x.val.log2)

def next_power_of_two (x : UScalar ty) : Result (UScalar ty) :=
  tryMk ty (if x.val ≤ 1 then 1 else 2 ^ ((x.val - 1).log2 + 1))

def wrapping_add_signed (x : UScalar ty) (y : IScalar signed) : Result (UScalar ty) := ok (wrap ty (x.val + y.val))
def saturating_add_signed (x : UScalar ty) (y : IScalar signed) : Result (UScalar ty) := ok (saturate ty (x.val + y.val))

def checked_add_signed (x : UScalar ty) (y : IScalar signed) : Result (Option (UScalar ty)) :=
  ok (if x.val + y.val < 0 then none else Option.ofResult (tryMk ty (x.val + y.val).toNat))

end UScalar

abbrev IScalarTy.unsigned : IScalarTy → UScalarTy
  | I8 => .U8 | I16 => .U16 | I32 => .U32 | I64 => .U64 | I128 => .U128 | Isize => .Usize

each_integer% (
  abbrev core.num.INT.div_euclid := @SCALAR.div_euclid .INT
  abbrev core.num.INT.isqrt := @SCALAR.isqrt .INT
  abbrev core.num.INT.ilog2 := @SCALAR.ilog2 .INT
  abbrev core.num.INT.ilog10 := @SCALAR.ilog10 .INT
  abbrev core.num.INT.count_zeros := @SCALAR.count_zeros .INT
  abbrev core.num.INT.trailing_zeros := @SCALAR.trailing_zeros .INT
  abbrev core.num.INT.trailing_ones := @SCALAR.trailing_ones .INT
  abbrev core.num.INT.leading_ones := @SCALAR.leading_ones .INT
  abbrev core.num.INT.rotate_left := @SCALAR.rotate_left .INT
  abbrev core.num.INT.rotate_right := @SCALAR.rotate_right .INT
  abbrev core.num.INT.reverse_bits := @SCALAR.reverse_bits .INT
  abbrev core.num.INT.saturating_mul := @SCALAR.saturating_mul .INT
  abbrev core.num.INT.saturating_pow := @SCALAR.saturating_pow .INT
  abbrev core.num.INT.wrapping_neg := @SCALAR.wrapping_neg .INT
  abbrev core.num.INT.wrapping_shl := @SCALAR.wrapping_shl .INT
  abbrev core.num.INT.wrapping_shr := @SCALAR.wrapping_shr .INT
  abbrev core.num.INT.wrapping_pow := @SCALAR.wrapping_pow .INT
  abbrev core.num.INT.checked_pow := @SCALAR.checked_pow .INT
  abbrev core.num.INT.checked_neg := @SCALAR.checked_neg .INT
)

each_signed% (
  abbrev core.num.INT.signum := @IScalar.signum .INT
  abbrev core.num.INT.wrapping_abs := @IScalar.wrapping_abs .INT
  abbrev core.num.INT.checked_abs := @IScalar.checked_abs .INT
  abbrev core.num.INT.unsigned_abs := @IScalar.unsigned_abs .INT IScalarTy.INT.unsigned
  abbrev core.num.INT.abs_diff := @IScalar.abs_diff .INT IScalarTy.INT.unsigned
)

each_unsigned% (
  abbrev core.num.INT.abs_diff := @UScalar.abs_diff .INT .INT
  abbrev core.num.INT.div_ceil := @UScalar.div_ceil .INT
  abbrev core.num.INT.is_power_of_two := @UScalar.is_power_of_two .INT
  abbrev core.num.INT.next_power_of_two := @UScalar.next_power_of_two .INT
  abbrev core.num.INT.wrapping_add_signed {signed} := @UScalar.wrapping_add_signed .INT signed
  abbrev core.num.INT.saturating_add_signed {signed} := @UScalar.saturating_add_signed .INT signed
  abbrev core.num.INT.checked_add_signed {signed} := @UScalar.checked_add_signed .INT signed
)

end Aeneas.Std
