import Aeneas.Specs.Arithmetic
import Aeneas.Std.Integers

/-! What `simp` and `scalar_tac` know of scalars. -/

namespace Aeneas.Std

attribute [scalar_tac_simps] UScalar.max IScalar.min IScalar.max UScalarTy.numBits IScalarTy.numBits Result.ok.injEq

each_unsigned% (attribute [scalar_tac_simps] INT.max)
each_signed% (attribute [scalar_tac_simps] INT.min INT.max)

@[simp, step_simps, scalar_tac_simps, grind =]
theorem UScalar.ofNat_val {ty} (n : Nat) (h : n ≤ UScalar.max ty) : (UScalar.ofNat n h).val = n := rfl

@[simp, step_simps, scalar_tac_simps, grind =]
theorem IScalar.ofInt_val {ty} (z : Int) (h : IScalar.min ty ≤ z ∧ z ≤ IScalar.max ty) : (IScalar.ofInt z h).val = z :=
  rfl

each_sign% (
  namespace SCALAR
  variable {ty : SCALARTy} (x y : SCALAR ty)

  attribute [scalar_tac self.val] hBounds

  @[simp, scalar_tac_simps, grind =] theorem lt_equiv : x < y ↔ x.val < y.val := Iff.rfl
  @[simp, scalar_tac_simps, grind =] theorem le_equiv : x ≤ y ↔ x.val ≤ y.val := Iff.rfl
  @[scalar_tac_simps] theorem eq_equiv : x = y ↔ x.val = y.val := ⟨congrArg val, eq_of_val_eq⟩
  @[simp, scalar_tac_simps, grind =] theorem default_val : (default : SCALAR ty).val = 0 := rfl
  attribute [grind ext] eq_of_val_eq

  @[scalar_tac_simps] theorem ite_val (c : Prop) [Decidable c] :
      (if c then x else y).val = if c then x.val else y.val := apply_ite ..

  attribute [scalar_tac_simps] cast hcast cast_fromBool wrapping_add wrapping_sub wrapping_mul saturating_add
    saturating_sub

  end SCALAR
)

namespace UScalar
variable {ty : UScalarTy} (x y : UScalar ty)

@[scalar_tac_simps] theorem wrap_val (z : Int) : (wrap ty z).val = (z % (UScalar.max ty + 1 : Nat)).toNat := rfl

theorem wrap_val_of_inBounds {z : Int} (h : 0 ≤ z ∧ z ≤ UScalar.max ty) : (wrap ty z).val = z := by
  rw [wrap_val, Int.emod_eq_of_lt] <;> omega

@[scalar_tac_simps] theorem saturate_val (z : Int) : (saturate ty z).val = min z.toNat (UScalar.max ty) := rfl
@[simp, scalar_tac_simps] theorem val_and : (x &&& y).val = x.val &&& y.val := rfl
@[simp, scalar_tac_simps] theorem val_or : (x ||| y).val = x.val ||| y.val := rfl
@[simp, scalar_tac_simps] theorem val_xor : (x ^^^ y).val = x.val ^^^ y.val := rfl
@[simp, scalar_tac_simps] theorem val_not : (~~~x).val = UScalar.max ty - x.val := rfl

end UScalar

namespace IScalar
variable {ty : IScalarTy} (x y : IScalar ty)

theorem wrap_val_of_inBounds {z : Int} (h : IScalar.min ty ≤ z ∧ z ≤ IScalar.max ty) : (wrap ty z).val = z := by
  simp [wrap, h]

theorem bounds_eq (ty : IScalarTy) : IScalar.min ty = -IScalar.max ty - 1 ∧ 0 < IScalar.max ty ∧
    ((2 ^ ty.numBits : Nat) : Int) = 2 * IScalar.max ty + 2 := by
  cases ty <;> decide

theorem wrap_val_bmod (z : Int) : (wrap ty z).val = z.bmod (2 ^ ty.numBits) := by
  have := bounds_eq ty
  unfold wrap
  split
  · exact (Int.bmod_eq_of_le (m := 2 ^ ty.numBits) (n := z) (by omega) (by omega)).symm
  · rfl

@[scalar_tac_simps] theorem wrap_val (z : Int) :
    (wrap ty z).val = (z - IScalar.min ty) % (IScalar.max ty - IScalar.min ty + 1) + IScalar.min ty := by
  have bounds := bounds_eq ty
  have inside := (wrap ty z).hBounds
  have size : IScalar.max ty - IScalar.min ty + 1 = (2 ^ ty.numBits : Nat) := by omega
  rw [size, ← Int.emod_sub_emod, ← Int.bmod_emod (x := z), Int.emod_sub_emod, ← wrap_val_bmod,
    Int.emod_eq_of_lt] <;> omega

@[scalar_tac_simps] theorem saturate_val (z : Int) :
    (saturate ty z).val = max (IScalar.min ty) (min z (IScalar.max ty)) :=
  wrap_val_of_inBounds (by have := bounds_eq ty; omega)

@[simp, scalar_tac_simps] theorem val_not : (~~~x).val = -x.val - 1 :=
  wrap_val_of_inBounds (by have := bounds_eq ty; have := x.hBounds; omega)

theorem bv_toNat (h : 0 ≤ x.val) : x.bv.toNat = x.val.toNat := by
  have := bounds_eq ty
  have := x.hBounds
  rw [bv, BitVec.toNat_ofInt, Int.emod_eq_of_lt h (by omega)]

private theorem wrap_toInt (bits : BitVec ty.numBits) (h : bits.toNat ≤ IScalar.max ty) :
    (wrap ty bits.toInt).val = bits.toNat := by
  have := bounds_eq ty
  rw [BitVec.toInt_eq_toNat_of_lt (by omega), wrap_val_of_inBounds (by omega)]

private theorem le_max_iff {n : Nat} : n ≤ IScalar.max ty ↔ n < 2 ^ (ty.numBits - 1) := by
  cases ty <;> simp only [IScalar.max, IScalarTy.numBits] <;> omega

private theorem toNat_lt : x.val.toNat < 2 ^ (ty.numBits - 1) :=
  le_max_iff.1 (by have := bounds_eq ty; have := x.hBounds; omega)

/-- A mask that is not negative bounds the result, whatever the other sign. -/
@[scalar_tac x &&& y] theorem and_bounds :
    (0 ≤ x.val → 0 ≤ (x &&& y).val ∧ (x &&& y).val ≤ x.val) ∧
    (0 ≤ y.val → 0 ≤ (x &&& y).val ∧ (x &&& y).val ≤ y.val) := by
  have left : (x.bv &&& y.bv).toNat ≤ x.bv.toNat := Nat.and_le_left
  have right : (x.bv &&& y.bv).toNat ≤ y.bv.toNat := Nat.and_le_right
  have value : _ → (x &&& y).val = _ := wrap_toInt (x.bv &&& y.bv)
  have := bv_toNat x
  have := bv_toNat y
  have := x.hBounds
  have := y.hBounds
  omega

theorem val_and (hx : 0 ≤ x.val) (hy : 0 ≤ y.val) : (x &&& y).val = (x.val.toNat &&& y.val.toNat : Nat) := by
  have bits : (x.bv &&& y.bv).toNat = x.val.toNat &&& y.val.toNat := by
    rw [BitVec.toNat_and, bv_toNat x hx, bv_toNat y hy]
  exact bits ▸ wrap_toInt _ (bits ▸ le_max_iff.2 (Nat.and_lt_two_pow _ (toNat_lt y)))

@[scalar_tac x ||| y]
theorem val_or (hx : 0 ≤ x.val) (hy : 0 ≤ y.val) : (x ||| y).val = (x.val.toNat ||| y.val.toNat : Nat) := by
  have bits : (x.bv ||| y.bv).toNat = x.val.toNat ||| y.val.toNat := by
    rw [BitVec.toNat_or, bv_toNat x hx, bv_toNat y hy]
  exact bits ▸ wrap_toInt _ (bits ▸ le_max_iff.2 (Nat.or_lt_two_pow (toNat_lt x) (toNat_lt y)))

@[scalar_tac x ^^^ y]
theorem val_xor (hx : 0 ≤ x.val) (hy : 0 ≤ y.val) : (x ^^^ y).val = (x.val.toNat ^^^ y.val.toNat : Nat) := by
  have bits : (x.bv ^^^ y.bv).toNat = x.val.toNat ^^^ y.val.toNat := by
    rw [BitVec.toNat_xor, bv_toNat x hx, bv_toNat y hy]
  exact bits ▸ wrap_toInt _ (bits ▸ le_max_iff.2 (Nat.xor_lt_two_pow (toNat_lt x) (toNat_lt y)))

end IScalar

end Aeneas.Std
