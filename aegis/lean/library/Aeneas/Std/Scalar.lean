import Aeneas.Std.Syntax

/-! Rust's integers, as numbers with a proof of their bounds, and their operators with overflow checks on. -/

namespace Aeneas.Std
open Result

inductive UScalarTy where
  | Usize | U8 | U16 | U32 | U64 | U128

inductive IScalarTy where
  | Isize | I8 | I16 | I32 | I64 | I128

def UScalarTy.numBits : UScalarTy → Nat
  | U8 => 8 | U16 => 16 | U32 => 32 | U64 | Usize => 64 | U128 => 128

def IScalarTy.numBits : IScalarTy → Nat
  | I8 => 8 | I16 => 16 | I32 => 32 | I64 | Isize => 64 | I128 => 128

-- Written out, so that no check has to compute a power.
protected def UScalar.max : UScalarTy → Nat
  | .U8 => 255
  | .U16 => 65535
  | .U32 => 4294967295
  | .U64 | .Usize => 18446744073709551615
  | .U128 => 340282366920938463463374607431768211455

protected def IScalar.max : IScalarTy → Int
  | .I8 => 127
  | .I16 => 32767
  | .I32 => 2147483647
  | .I64 | .Isize => 9223372036854775807
  | .I128 => 170141183460469231731687303715884105727

protected def IScalar.min : IScalarTy → Int
  | .I8 => -128
  | .I16 => -32768
  | .I32 => -2147483648
  | .I64 | .Isize => -9223372036854775808
  | .I128 => -170141183460469231731687303715884105728

structure UScalar (ty : UScalarTy) where
  val : Nat
  hBounds : val ≤ UScalar.max ty

structure IScalar (ty : IScalarTy) where
  val : Int
  hBounds : IScalar.min ty ≤ val ∧ val ≤ IScalar.max ty

instance {ty} : CoeOut (UScalar ty) Nat := ⟨UScalar.val⟩
instance {ty} : CoeOut (IScalar ty) Int := ⟨IScalar.val⟩

@[inline] def UScalar.ofNat {ty} (n : Nat) (h : n ≤ UScalar.max ty := by decide) : UScalar ty := ⟨n, h⟩

@[inline] def IScalar.ofInt {ty} (z : Int) (h : IScalar.min ty ≤ z ∧ z ≤ IScalar.max ty := by decide) : IScalar ty :=
  ⟨z, h⟩

each_integer% (abbrev INT := SCALAR .INT)
each_unsigned% (protected def INT.max : Nat := UScalar.max .INT)
each_signed% (
  protected def INT.min : Int := IScalar.min .INT
  protected def INT.max : Int := IScalar.max .INT
)

macro:max n:term:max noWs "#u8" : term => `(@UScalar.ofNat .U8 $n (by decide))
macro:max n:term:max noWs "#u16" : term => `(@UScalar.ofNat .U16 $n (by decide))
macro:max n:term:max noWs "#u32" : term => `(@UScalar.ofNat .U32 $n (by decide))
macro:max n:term:max noWs "#u64" : term => `(@UScalar.ofNat .U64 $n (by decide))
macro:max n:term:max noWs "#u128" : term => `(@UScalar.ofNat .U128 $n (by decide))
-- Array types hold these, and a tactic that is pending inside a type makes every use of the type slow to elaborate.
macro:max n:term:max noWs "#usize" : term =>
  if n.raw.isNatLit?.isSome then `(@UScalar.ofNat .Usize $n (of_decide_eq_true (Eq.refl true)))
  else `(@UScalar.ofNat .Usize $n (by decide))
macro:max z:term:max noWs "#i8" : term => `(@IScalar.ofInt .I8 $z (by decide))
macro:max z:term:max noWs "#i16" : term => `(@IScalar.ofInt .I16 $z (by decide))
macro:max z:term:max noWs "#i32" : term => `(@IScalar.ofInt .I32 $z (by decide))
macro:max z:term:max noWs "#i64" : term => `(@IScalar.ofInt .I64 $z (by decide))
macro:max z:term:max noWs "#i128" : term => `(@IScalar.ofInt .I128 $z (by decide))
macro:max z:term:max noWs "#isize" : term => `(@IScalar.ofInt .Isize $z (by decide))

/-- The pattern for an unsigned literal. -/
macro:max n:term:max noWs "#uscalar" : term => `(UScalar.mk $n _)

/-- The pattern for a signed literal. -/
macro:max z:term:max noWs "#iscalar" : term => `(IScalar.mk $z _)

instance {ty} : Inhabited (UScalar ty) := ⟨0, Nat.zero_le _⟩
instance {ty} : Inhabited (IScalar ty) := ⟨0, by cases ty <;> decide⟩

namespace UScalar
variable {ty : UScalarTy}

def tryMk (ty : UScalarTy) (n : Nat) : Result (UScalar ty) :=
  if h : n ≤ UScalar.max ty then ok ⟨n, h⟩ else fail .integerOverflow

/-- The value with the same low bits as `z`. -/
def wrap (ty : UScalarTy) (z : Int) : UScalar ty :=
  ⟨(z % (UScalar.max ty + 1 : Nat)).toNat, by
    have := Int.emod_lt_of_pos z (b := (UScalar.max ty + 1 : Nat)) (by omega)
    omega⟩

def bv (x : UScalar ty) : BitVec ty.numBits := .ofNat _ x.val

def add (x y : UScalar ty) : Result (UScalar ty) := tryMk ty (x.val + y.val)
def mul (x y : UScalar ty) : Result (UScalar ty) := tryMk ty (x.val * y.val)

def sub (x y : UScalar ty) : Result (UScalar ty) :=
  if y.val ≤ x.val then ok ⟨x.val - y.val, Nat.le_trans (Nat.sub_le ..) x.hBounds⟩ else fail .integerOverflow

def div (x y : UScalar ty) : Result (UScalar ty) := if y.val = 0 then fail .divisionByZero else tryMk ty (x.val / y.val)
def rem (x y : UScalar ty) : Result (UScalar ty) := if y.val = 0 then fail .divisionByZero else tryMk ty (x.val % y.val)

theorem le_max_iff {n : Nat} : n ≤ UScalar.max ty ↔ n < 2 ^ ty.numBits := by
  cases ty <;> exact Nat.lt_succ_iff.symm

def and (x y : UScalar ty) : UScalar ty := ⟨x.val &&& y.val, Nat.le_trans Nat.and_le_left x.hBounds⟩

def or (x y : UScalar ty) : UScalar ty :=
  ⟨x.val ||| y.val, le_max_iff.2 (Nat.or_lt_two_pow (le_max_iff.1 x.hBounds) (le_max_iff.1 y.hBounds))⟩

def xor (x y : UScalar ty) : UScalar ty :=
  ⟨x.val ^^^ y.val, le_max_iff.2 (Nat.xor_lt_two_pow (le_max_iff.1 x.hBounds) (le_max_iff.1 y.hBounds))⟩

def not (x : UScalar ty) : UScalar ty := ⟨UScalar.max ty - x.val, Nat.sub_le ..⟩

end UScalar

namespace IScalar
variable {ty : IScalarTy}

def tryMk (ty : IScalarTy) (z : Int) : Result (IScalar ty) :=
  if h : IScalar.min ty ≤ z ∧ z ≤ IScalar.max ty then ok ⟨z, h⟩ else fail .integerOverflow

/-- The value with the same low bits as `z`. -/
def wrap (ty : IScalarTy) (z : Int) : IScalar ty :=
  if h : IScalar.min ty ≤ z ∧ z ≤ IScalar.max ty then ⟨z, h⟩
  else ⟨z.bmod (2 ^ ty.numBits), by
    have low := Int.le_bmod (x := z) (Nat.two_pow_pos ty.numBits)
    have high := Int.bmod_le (x := z) (Nat.two_pow_pos ty.numBits)
    cases ty <;> exact ⟨low, high⟩⟩

def bv (x : IScalar ty) : BitVec ty.numBits := .ofInt _ x.val
abbrev toNat (x : IScalar ty) : Nat := x.val.toNat

def add (x y : IScalar ty) : Result (IScalar ty) := tryMk ty (x.val + y.val)
def sub (x y : IScalar ty) : Result (IScalar ty) := tryMk ty (x.val - y.val)
def mul (x y : IScalar ty) : Result (IScalar ty) := tryMk ty (x.val * y.val)
def neg (x : IScalar ty) : Result (IScalar ty) := tryMk ty (-x.val)

def div (x y : IScalar ty) : Result (IScalar ty) :=
  if y.val = 0 then fail .divisionByZero else tryMk ty (x.val.tdiv y.val)

/-- Rust panics on `MIN % -1`, although 0 would fit. -/
def rem (x y : IScalar ty) : Result (IScalar ty) :=
  if y.val = 0 then fail .divisionByZero
  else if x.val = IScalar.min ty ∧ y.val = -1 then fail .integerOverflow
  else tryMk ty (x.val.tmod y.val)

def and (x y : IScalar ty) : IScalar ty := wrap ty (x.bv &&& y.bv).toInt
def or (x y : IScalar ty) : IScalar ty := wrap ty (x.bv ||| y.bv).toInt
def xor (x y : IScalar ty) : IScalar ty := wrap ty (x.bv ^^^ y.bv).toInt
def not (x : IScalar ty) : IScalar ty := wrap ty (-x.val - 1)

end IScalar

/-- Negation, which fails on the least value. -/
prefix:75 "-." => IScalar.neg

each_sign% (
  namespace SCALAR
  variable {ty : SCALARTy}

  @[ext] theorem eq_of_val_eq {x y : SCALAR ty} (h : x.val = y.val) : x = y := by cases x; cases y; cases h; rfl

  instance : DecidableEq (SCALAR ty) := fun x y => decidable_of_iff (x.val = y.val) ⟨eq_of_val_eq, congrArg val⟩
  instance : Repr (SCALAR ty) := ⟨fun x => reprPrec x.val⟩
  instance : LT (SCALAR ty) := ⟨fun x y => x.val < y.val⟩
  instance : LE (SCALAR ty) := ⟨fun x y => x.val ≤ y.val⟩
  instance : DecidableLT (SCALAR ty) := fun x y => inferInstanceAs (Decidable (x.val < y.val))
  instance : DecidableLE (SCALAR ty) := fun x y => inferInstanceAs (Decidable (x.val ≤ y.val))

  /-- Only the distance is checked: bits that leave at the top are lost. -/
  def shiftLeft (x : SCALAR ty) (distance : Int) : Result (SCALAR ty) :=
    if 0 ≤ distance ∧ distance < ty.numBits then ok (wrap ty (x.val * 2 ^ distance.toNat)) else fail .integerOverflow

  def shiftRight (x : SCALAR ty) (distance : Int) : Result (SCALAR ty) :=
    if 0 ≤ distance ∧ distance < ty.numBits then tryMk ty (x.val >>> distance.toNat) else fail .integerOverflow

  instance : HAdd (SCALAR ty) (SCALAR ty) (Result (SCALAR ty)) := ⟨add⟩
  instance : HSub (SCALAR ty) (SCALAR ty) (Result (SCALAR ty)) := ⟨sub⟩
  instance : HMul (SCALAR ty) (SCALAR ty) (Result (SCALAR ty)) := ⟨mul⟩
  instance : HDiv (SCALAR ty) (SCALAR ty) (Result (SCALAR ty)) := ⟨SCALAR.div⟩
  instance : HMod (SCALAR ty) (SCALAR ty) (Result (SCALAR ty)) := ⟨rem⟩
  instance : AndOp (SCALAR ty) := ⟨SCALAR.and⟩
  instance : OrOp (SCALAR ty) := ⟨SCALAR.or⟩
  instance : XorOp (SCALAR ty) := ⟨SCALAR.xor⟩
  instance : Complement (SCALAR ty) := ⟨SCALAR.not⟩
  instance {by_} : HShiftLeft (SCALAR ty) (UScalar by_) (Result (SCALAR ty)) := ⟨fun x n => shiftLeft x n.val⟩
  instance {by_} : HShiftLeft (SCALAR ty) (IScalar by_) (Result (SCALAR ty)) := ⟨fun x n => shiftLeft x n.val⟩
  instance {by_} : HShiftRight (SCALAR ty) (UScalar by_) (Result (SCALAR ty)) := ⟨fun x n => shiftRight x n.val⟩
  instance {by_} : HShiftRight (SCALAR ty) (IScalar by_) (Result (SCALAR ty)) := ⟨fun x n => shiftRight x n.val⟩

  def cast (target : SCALARTy) (x : SCALAR ty) : SCALAR target := wrap target x.val
  def cast_fromBool (target : SCALARTy) (b : Bool) : SCALAR target := wrap target b.toNat

  end SCALAR
)

def UScalar.hcast {ty} (target : IScalarTy) (x : UScalar ty) : IScalar target := .wrap target x.val
def IScalar.hcast {ty} (target : UScalarTy) (x : IScalar ty) : UScalar target := .wrap target x.val

/-- The position of an enum's variant. An enum with explicit discriminants does not elaborate. -/
macro:max "read_discriminant " value:term:max : term => `(IScalar.wrap .Isize (Int.ofNat ($value).ctorIdx))

end Aeneas.Std
