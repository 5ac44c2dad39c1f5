import Aeneas.Std.Scalar

/-! The methods of Rust's integers. Those that upstream leaves as axioms return a `Result`, as their axioms do. -/

namespace Aeneas.Std
open Result

/-- The nearest value to `z`. -/
def UScalar.saturate (ty : UScalarTy) (z : Int) : UScalar ty := ⟨min z.toNat (UScalar.max ty), Nat.min_le_right ..⟩

/-- The nearest value to `z`. -/
def IScalar.saturate (ty : IScalarTy) (z : Int) : IScalar ty := wrap ty (max (IScalar.min ty) (min z (IScalar.max ty)))

/-- Past 128, only an exponent's parity matters: any base but 0, 1 and -1 has overflowed. -/
def cappedExponent (n : Nat) : Nat := if n ≤ 128 then n else 128 + n % 2

def countOnes {width : Nat} (bits : BitVec width) : Nat := (List.range width).countP bits.getLsbD

each_sign% (
  namespace SCALAR
  variable {ty : SCALARTy}

  def wrapping_add (x y : SCALAR ty) : SCALAR ty := wrap ty (x.val + y.val)
  def wrapping_sub (x y : SCALAR ty) : SCALAR ty := wrap ty (x.val - y.val)
  def wrapping_mul (x y : SCALAR ty) : SCALAR ty := wrap ty (x.val * y.val)
  def saturating_add (x y : SCALAR ty) : SCALAR ty := saturate ty (x.val + y.val)
  def saturating_sub (x y : SCALAR ty) : SCALAR ty := saturate ty (x.val - y.val)
  def pow (x : SCALAR ty) (n : U32) : Result (SCALAR ty) := tryMk ty (x.val ^ cappedExponent n.val)
  def count_ones (x : SCALAR ty) : Result U32 := UScalar.tryMk .U32 (countOnes x.bv)
  def leading_zeros (x : SCALAR ty) : U32 :=
    .wrap .U32 (ty.numBits - if x.val = 0 then 0 else x.bv.toNat.log2 + 1 : Nat)

  /-- Fails wherever `%` does. -/
  def rem_euclid (x y : SCALAR ty) : Result (SCALAR ty) := do
    let _ ← x % y
    tryMk ty (x.val % y.val)

  end SCALAR
)

def IScalar.abs {ty} (x : IScalar ty) : Result (IScalar ty) := tryMk ty x.val.natAbs

each_unsigned% (
  abbrev core.num.INT.MIN : INT := UScalar.ofNat 0
  abbrev core.num.INT.MAX : INT := UScalar.ofNat INT.max
)

each_signed% (
  abbrev core.num.INT.MIN : INT := IScalar.ofInt INT.min
  abbrev core.num.INT.MAX : INT := IScalar.ofInt INT.max
  abbrev core.num.INT.abs := @IScalar.abs .INT
)

each_integer% (
  abbrev core.num.INT.BITS : U32 := UScalar.ofNat SCALARTy.INT.numBits
  abbrev core.num.INT.wrapping_add := @SCALAR.wrapping_add .INT
  abbrev core.num.INT.wrapping_sub := @SCALAR.wrapping_sub .INT
  abbrev core.num.INT.wrapping_mul := @SCALAR.wrapping_mul .INT
  abbrev core.num.INT.saturating_add := @SCALAR.saturating_add .INT
  abbrev core.num.INT.saturating_sub := @SCALAR.saturating_sub .INT
  abbrev core.num.INT.pow := @SCALAR.pow .INT
  abbrev core.num.INT.count_ones := @SCALAR.count_ones .INT
  abbrev core.num.INT.leading_zeros := @SCALAR.leading_zeros .INT
  abbrev core.num.INT.rem_euclid := @SCALAR.rem_euclid .INT
  abbrev INT.checked_add (x y : INT) : Option INT := Option.ofResult (x + y)
  abbrev INT.checked_sub (x y : INT) : Option INT := Option.ofResult (x - y)
  abbrev INT.checked_mul (x y : INT) : Option INT := Option.ofResult (x * y)
  abbrev INT.checked_div (x y : INT) : Option INT := Option.ofResult (x / y)
  abbrev INT.checked_rem (x y : INT) : Option INT := Option.ofResult (x % y)
  protected abbrev INT.div (x y : INT) : Result INT := x / y
  protected abbrev INT.rem (x y : INT) : Result INT := x % y
)

def core.num.U8.is_ascii_digit (c : U8) : Result Bool := ok (48 ≤ c.val ∧ c.val ≤ 57)

end Aeneas.Std
