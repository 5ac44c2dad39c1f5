import Aeneas.Std.Integers
import Aeneas.Tactic.ScalarTac

/-! What `simp` and `scalar_tac` know of scalars. -/

namespace Aeneas.Std

attribute [scalar_tac_simps]
  UScalar.max IScalar.min IScalar.max UScalarTy.numBits IScalarTy.numBits
  ge_iff_le gt_iff_lt ne_eq eq_self implies_true true_implies false_implies and_true true_and not_true_eq_false
  not_false_eq_true bne_iff_ne beq_iff_eq decide_eq_true_eq decide_eq_false_iff_not Bool.not_eq_true' Bool.and_eq_true
  Bool.or_eq_true Bool.false_eq_true Bool.true_eq_false Option.some.injEq Prod.mk.injEq Result.ok.injEq
  Int.shiftRight_eq_div_pow Nat.one_mul Int.one_mul

each_unsigned% (attribute [scalar_tac_simps] INT.max)
each_signed% (attribute [scalar_tac_simps] INT.min INT.max)

@[scalar_tac_simps] theorem ite_iff_implications (c p q : Prop) [Decidable c] :
    (if c then p else q) ↔ (c → p) ∧ (¬c → q) := by split <;> simp [*]

@[simp, step_simps, scalar_tac_simps, grind =]
theorem UScalar.ofNat_val {ty} (n : Nat) (h : n ≤ UScalar.max ty) : (UScalar.ofNat n h).val = n := rfl

@[simp, step_simps, scalar_tac_simps, grind =]
theorem IScalar.ofInt_val {ty} (z : Int) (h : IScalar.min ty ≤ z ∧ z ≤ IScalar.max ty) : (IScalar.ofInt z h).val = z := rfl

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

  attribute [scalar_tac_simps] cast hcast cast_fromBool wrapping_add wrapping_sub wrapping_mul saturating_add saturating_sub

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
  rw [size, ← Int.emod_sub_emod, ← Int.bmod_emod (x := z), Int.emod_sub_emod, ← wrap_val_bmod, Int.emod_eq_of_lt] <;> omega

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
    (0 ≤ x.val → 0 ≤ (x &&& y).val ∧ (x &&& y).val ≤ x.val) ∧ (0 ≤ y.val → 0 ≤ (x &&& y).val ∧ (x &&& y).val ≤ y.val) := by
  have left : (x.bv &&& y.bv).toNat ≤ x.bv.toNat := Nat.and_le_left
  have right : (x.bv &&& y.bv).toNat ≤ y.bv.toNat := Nat.and_le_right
  have value : _ → (x &&& y).val = _ := wrap_toInt (x.bv &&& y.bv)
  have := bv_toNat x
  have := bv_toNat y
  have := x.hBounds
  have := y.hBounds
  omega

theorem val_and (hx : 0 ≤ x.val) (hy : 0 ≤ y.val) : (x &&& y).val = (x.val.toNat &&& y.val.toNat : Nat) := by
  have bits : (x.bv &&& y.bv).toNat = x.val.toNat &&& y.val.toNat := by rw [BitVec.toNat_and, bv_toNat x hx, bv_toNat y hy]
  exact bits ▸ wrap_toInt _ (bits ▸ le_max_iff.2 (Nat.and_lt_two_pow _ (toNat_lt y)))

@[scalar_tac x ||| y]
theorem val_or (hx : 0 ≤ x.val) (hy : 0 ≤ y.val) : (x ||| y).val = (x.val.toNat ||| y.val.toNat : Nat) := by
  have bits : (x.bv ||| y.bv).toNat = x.val.toNat ||| y.val.toNat := by rw [BitVec.toNat_or, bv_toNat x hx, bv_toNat y hy]
  exact bits ▸ wrap_toInt _ (bits ▸ le_max_iff.2 (Nat.or_lt_two_pow (toNat_lt x) (toNat_lt y)))

@[scalar_tac x ^^^ y]
theorem val_xor (hx : 0 ≤ x.val) (hy : 0 ≤ y.val) : (x ^^^ y).val = (x.val.toNat ^^^ y.val.toNat : Nat) := by
  have bits : (x.bv ^^^ y.bv).toNat = x.val.toNat ^^^ y.val.toNat := by rw [BitVec.toNat_xor, bv_toNat x hx, bv_toNat y hy]
  exact bits ▸ wrap_toInt _ (bits ▸ le_max_iff.2 (Nat.xor_lt_two_pow (toNat_lt x) (toNat_lt y)))

end IScalar

/-! Facts about the operations that `omega` does not know. -/

namespace Arith

@[scalar_tac b.toNat] theorem toNat_cases (b : Bool) : b.toNat ≤ 1 := b.toNat_le

@[scalar_tac x % y] theorem mod_bounds (x y : Nat) : x % y ≤ x ∧ (0 < y → x % y < y) := ⟨Nat.mod_le .., Nat.mod_lt x⟩
@[scalar_tac x / y] theorem div_le (x y : Nat) : x / y ≤ x := Nat.div_le_self ..
@[scalar_tac x >>> n] theorem shiftRight_le (x n : Nat) : x >>> n ≤ x := Nat.shiftRight_le ..
@[scalar_tac x &&& y] theorem and_le (x y : Nat) : x &&& y ≤ x ∧ x &&& y ≤ y := ⟨Nat.and_le_left, Nat.and_le_right⟩
@[scalar_tac x ||| y] theorem le_or (x y : Nat) : x ≤ x ||| y ∧ y ≤ x ||| y := ⟨Nat.left_le_or, Nat.right_le_or⟩

@[scalar_tac x % y] theorem emod_bounds (x y : Int) : 0 < y → 0 ≤ x % y ∧ x % y < y :=
  fun h => ⟨Int.emod_nonneg x (by omega), Int.emod_lt_of_pos x h⟩

@[scalar_tac x / y] theorem ediv_bounds (x y : Int) : 0 ≤ x ∧ 0 ≤ y → 0 ≤ x / y ∧ x / y ≤ x :=
  fun h => ⟨Int.ediv_nonneg h.1 h.2, Int.ediv_le_self y h.1⟩

@[scalar_tac x.tdiv y] theorem tdiv_cases (x y : Int) : 0 ≤ x ∧ x.tdiv y = x / y ∨ x < 0 ∧ x.tdiv y = -(-x / y) := by
  have := Int.tdiv_eq_ediv_of_nonneg (a := x) (b := y)
  have := Int.tdiv_eq_ediv_of_nonneg (a := -x) (b := y)
  have := Int.neg_tdiv x y
  omega

@[scalar_tac x.tmod y] theorem tmod_cases (x y : Int) : 0 ≤ x ∧ x.tmod y = x % y ∨ x < 0 ∧ x.tmod y = -(-x % y) := by
  have := Int.tmod_eq_emod_of_nonneg (a := x) (b := y)
  have := Int.tmod_eq_emod_of_nonneg (a := -x) (b := y)
  have := Int.neg_tmod x y
  omega

/-- The powers that fit in 32 and 64 bits, with and without a sign. -/
@[scalar_tac 2 ^ n] theorem two_pow_le (n : Nat) :
    (n ≤ 30 → 2 ^ n ≤ 2 ^ 30) ∧ (n ≤ 31 → 2 ^ n ≤ 2 ^ 31) ∧ (n ≤ 62 → 2 ^ n ≤ 2 ^ 62) ∧ (n ≤ 63 → 2 ^ n ≤ 2 ^ 63) := by
  refine ⟨?_, ?_, ?_, ?_⟩ <;> exact Nat.pow_le_pow_right (by decide)

@[scalar_tac (2 : Int) ^ n] theorem int_two_pow (n : Nat) : (2 : Int) ^ n = (2 ^ n : Nat) := (Int.natCast_pow 2 n).symm

end Arith
end Aeneas.Std
