import Aeneas.Specs.Result
import Aeneas.Specs.Scalar
import Aeneas.Tactic.StepTable

/-! The specifications of the operators and methods of integers. -/

namespace Aeneas.Std
open Result

@[step] theorem massert_spec (b : Prop) [Decidable b] (h : b) : massert b ⦃ _ => True ⦄ := by simp [massert, h]

namespace UScalar
variable {ty : UScalarTy} {x y : UScalar ty}

@[step] theorem tryMk_spec {n : Nat} (h : n ≤ UScalar.max ty) : tryMk ty n ⦃ z => z.val = n ⦄ := by simp [tryMk, h]
@[step] theorem add_spec (hmax : x.val + y.val ≤ UScalar.max ty) : x + y ⦃ z => z.val = x.val + y.val ⦄ :=
  tryMk_spec hmax
@[step] theorem mul_spec (hmax : x.val * y.val ≤ UScalar.max ty) : x * y ⦃ z => z.val = x.val * y.val ⦄ :=
  tryMk_spec hmax

@[step] theorem sub_spec (h : y.val ≤ x.val) : x - y ⦃ z => z.val = x.val - y.val ∧ y.val ≤ x.val ⦄ := by
  show sub x y ⦃ _ ⦄
  simp [sub, h]

@[step] theorem div_spec (hnz : y.val ≠ 0) : x / y ⦃ z => z.val = x.val / y.val ⦄ := by
  show UScalar.div x y ⦃ _ ⦄
  rw [UScalar.div, if_neg hnz]
  exact tryMk_spec (Nat.le_trans (Nat.div_le_self ..) x.hBounds)

@[step] theorem rem_spec (hnz : y.val ≠ 0) : x % y ⦃ z => z.val = x.val % y.val ⦄ := by
  show rem x y ⦃ _ ⦄
  rw [rem, if_neg hnz]
  exact tryMk_spec (Nat.le_trans (Nat.mod_le ..) x.hBounds)

theorem shiftLeft_spec {n : Int} (h : 0 ≤ n ∧ n < ty.numBits) :
    shiftLeft x n ⦃ z => z.val = x.val * 2 ^ n.toNat % (UScalar.max ty + 1) ⦄ := by
  rw [shiftLeft, if_pos h, spec_ok, wrap_val]
  norm_cast

theorem shiftRight_spec {n : Int} (h : 0 ≤ n ∧ n < ty.numBits) : shiftRight x n ⦃ z => z.val = x.val >>> n.toNat ⦄ := by
  rw [shiftRight, if_pos h]
  exact tryMk_spec (Nat.le_trans (Nat.shiftRight_le ..) x.hBounds)

@[step] theorem ShiftLeft_spec {by_} {n : UScalar by_} (h : n.val < ty.numBits) :
    x <<< n ⦃ z => z.val = x.val * 2 ^ n.val % (UScalar.max ty + 1) ⦄ := shiftLeft_spec (n := n.val) (by omega)

@[step] theorem ShiftLeft_IScalar_spec {by_} {n : IScalar by_} (h0 : 0 ≤ n.val) (h : n.val < ty.numBits) :
    x <<< n ⦃ z => z.val = x.val * 2 ^ n.val.toNat % (UScalar.max ty + 1) ⦄ := shiftLeft_spec ⟨h0, h⟩

@[step] theorem cast_inBounds_spec (target : UScalarTy) (x : UScalar ty) (h : x.val ≤ UScalar.max target) :
    lift (cast target x) ⦃ y => y.val = x.val ⦄ :=
  (spec_ok _).2 (Int.ofNat_inj.1 (wrap_val_of_inBounds (by omega)))

@[step] theorem hcast_inBounds_spec (target : IScalarTy) (x : UScalar ty) (h : x.val ≤ IScalar.max target) :
    lift (hcast target x) ⦃ y => y.val = x.val ⦄ :=
  (spec_ok _).2 (IScalar.wrap_val_of_inBounds (by have := IScalar.bounds_eq target; omega))

@[step] theorem rem_euclid_spec (hnz : y.val ≠ 0) : rem_euclid x y ⦃ z => z.val = x.val % y.val ⦄ :=
  spec_bind (rem_spec hnz) fun _ _ => tryMk_spec (Nat.le_trans (Nat.mod_le ..) x.hBounds)

end UScalar

namespace IScalar
variable {ty : IScalarTy} {x y : IScalar ty}

@[step] theorem tryMk_spec {n : Int} (hmin : IScalar.min ty ≤ n) (hmax : n ≤ IScalar.max ty) :
    tryMk ty n ⦃ z => z.val = n ⦄ := by simp [tryMk, hmin, hmax]

@[step] theorem add_spec (hmin : IScalar.min ty ≤ x.val + y.val) (hmax : x.val + y.val ≤ IScalar.max ty) :
    x + y ⦃ z => z.val = x.val + y.val ⦄ := tryMk_spec hmin hmax

@[step] theorem sub_spec (hmin : IScalar.min ty ≤ x.val - y.val) (hmax : x.val - y.val ≤ IScalar.max ty) :
    x - y ⦃ z => z.val = x.val - y.val ⦄ := tryMk_spec hmin hmax

@[step] theorem mul_spec (hmin : IScalar.min ty ≤ x.val * y.val) (hmax : x.val * y.val ≤ IScalar.max ty) :
    x * y ⦃ z => z.val = x.val * y.val ⦄ := tryMk_spec hmin hmax

@[step] theorem neg_spec (h : x.val ≠ IScalar.min ty) : -. x ⦃ z => z.val = -x.val ⦄ := by
  have := bounds_eq ty
  have := x.hBounds
  exact tryMk_spec (by omega) (by omega)

@[step] theorem abs_spec (h : x.val ≠ IScalar.min ty) : abs x ⦃ z => z.val = x.val.natAbs ⦄ := by
  have := bounds_eq ty
  have := x.hBounds
  exact tryMk_spec (by omega) (by omega)

@[step] theorem div_spec (hnz : y.val ≠ 0) (hNoOverflow : ¬(x.val = IScalar.min ty ∧ y.val = -1)) :
    x / y ⦃ z => z.val = x.val.tdiv y.val ⦄ := by
  show IScalar.div x y ⦃ _ ⦄
  rw [IScalar.div, if_neg hnz]
  have := bounds_eq ty
  have := x.hBounds
  have size : (x.val.tdiv y.val).natAbs = x.val.natAbs / y.val.natAbs := Int.natAbs_tdiv ..
  have := Nat.div_le_self x.val.natAbs y.val.natAbs
  have := Nat.div_lt_self (n := x.val.natAbs) (k := y.val.natAbs)
  have : y.val = 1 → x.val.tdiv y.val = x.val := fun one => one ▸ Int.tdiv_one _
  exact tryMk_spec (by omega) (by omega)

@[step] theorem rem_spec (hnz : y.val ≠ 0) (hNoOverflow : ¬(x.val = IScalar.min ty ∧ y.val = -1)) :
    x % y ⦃ z => z.val = x.val.tmod y.val ⦄ := by
  show rem x y ⦃ _ ⦄
  rw [rem, if_neg hnz, if_neg hNoOverflow]
  have := bounds_eq ty
  have := y.hBounds
  have size : (x.val.tmod y.val).natAbs = x.val.natAbs % y.val.natAbs := Int.natAbs_tmod ..
  have := Nat.mod_lt x.val.natAbs (y := y.val.natAbs) (by omega)
  exact tryMk_spec (by omega) (by omega)

@[step] theorem rem_euclid_spec (hnz : y.val ≠ 0) (hNoOverflow : ¬(x.val = IScalar.min ty ∧ y.val = -1)) :
    rem_euclid x y ⦃ z => z.val = x.val % y.val ⦄ := by
  have := bounds_eq ty
  have := y.hBounds
  have := Int.emod_nonneg x.val hnz
  have := Int.emod_lt x.val hnz
  exact spec_bind (rem_spec hnz hNoOverflow) fun _ _ => tryMk_spec (by omega) (by omega)

theorem shiftLeft_spec {n : Int} (h : 0 ≤ n ∧ n < ty.numBits) :
    shiftLeft x n ⦃ z => z.val = (wrap ty (x.val * 2 ^ n.toNat)).val ⦄ := by rw [shiftLeft, if_pos h, spec_ok]

theorem shiftRight_spec {n : Int} (h : 0 ≤ n ∧ n < ty.numBits) : shiftRight x n ⦃ z => z.val = x.val >>> n.toNat ⦄ := by
  rw [shiftRight, if_pos h]
  have := bounds_eq ty
  have := x.hBounds
  have := Int.le_shiftRight_of_nonneg (n := x.val) (s := n.toNat)
  have := Int.le_shiftRight_of_nonpos (n := x.val) (s := n.toNat)
  have := Int.shiftRight_le_of_nonneg (n := x.val) (s := n.toNat)
  have := Int.shiftRight_le_of_nonpos (n := x.val) (s := n.toNat)
  exact tryMk_spec (by omega) (by omega)

@[step] theorem ShiftLeft_spec {by_} {n : UScalar by_} (h : n.val < ty.numBits) :
    x <<< n ⦃ z => z.val = (wrap ty (x.val * 2 ^ n.val)).val ⦄ := shiftLeft_spec (n := n.val) (by omega)

@[step] theorem ShiftLeft_IScalar_spec {by_} {n : IScalar by_} (h0 : 0 ≤ n.val) (h : n.val < ty.numBits) :
    x <<< n ⦃ z => z.val = (wrap ty (x.val * 2 ^ n.val.toNat)).val ⦄ := shiftLeft_spec ⟨h0, h⟩

@[step] theorem cast_inBounds_spec (target : IScalarTy) (x : IScalar ty)
    (h : IScalar.min target ≤ x.val ∧ x.val ≤ IScalar.max target) : lift (cast target x) ⦃ y => y.val = x.val ⦄ :=
  (spec_ok _).2 (wrap_val_of_inBounds h)

@[step] theorem hcast_inBounds_spec (target : UScalarTy) (x : IScalar ty) (h : 0 ≤ x.val ∧ x.val ≤ UScalar.max target) :
    lift (hcast target x) ⦃ y => y.val = x.val ⦄ := (spec_ok _).2 (UScalar.wrap_val_of_inBounds h)

end IScalar

/-- A power that fits in 128 bits is not changed by capping its exponent. -/
private theorem pow_capped (z : Int) (n : Nat) (h : (z ^ n).natAbs < 2 ^ 128) : z ^ cappedExponent n = z ^ n := by
  unfold cappedExponent
  split
  · rfl
  have small : z.natAbs < 2 := Nat.lt_of_not_le fun large => by
    have := Nat.pow_le_pow_left large n
    have := Nat.pow_le_pow_right (n := 2) (by decide) (show 128 ≤ n by omega)
    rw [Int.natAbs_pow] at h
    omega
  obtain rfl | unit : z = 0 ∨ z = 1 ∨ z = -1 := by omega
  · rw [Int.zero_pow (by omega), Int.zero_pow (by omega)]
  · have parity (k : Nat) : z ^ k = z ^ (k % 2) := by
      conv => lhs; rw [← Nat.div_add_mod k 2, Int.pow_add, Int.pow_mul]
      obtain rfl | rfl := unit <;> simp [Int.one_pow]
    rw [parity n, parity (128 + _), show (128 + n % 2) % 2 = n % 2 by omega]

@[step] theorem UScalar.pow_spec {ty} {x : UScalar ty} {n : U32} (hmax : x.val ^ n.val ≤ UScalar.max ty) :
    pow x n ⦃ z => z.val = x.val ^ n.val ⦄ := by
  have : UScalar.max ty < 2 ^ 128 := by cases ty <;> decide
  have capped := pow_capped x.val n.val (by rw [Int.natAbs_pow, Int.natAbs_natCast]; omega)
  rw [pow, show x.val ^ cappedExponent n.val = x.val ^ n.val by exact_mod_cast capped]
  exact tryMk_spec hmax

@[step] theorem IScalar.pow_spec {ty} {x : IScalar ty} {n : U32} (hmin : IScalar.min ty ≤ x.val ^ n.val)
    (hmax : x.val ^ n.val ≤ IScalar.max ty) : pow x n ⦃ z => z.val = x.val ^ n.val ⦄ := by
  have : IScalar.max ty < 2 ^ 127 := by cases ty <;> decide
  have := bounds_eq ty
  rw [pow, pow_capped _ _ (by omega)]
  exact tryMk_spec hmin hmax

@[scalar_tac countOnes bits] theorem countOnes_le {width : Nat} (bits : BitVec width) : countOnes bits ≤ width :=
  Nat.le_trans List.countP_le_length (Nat.le_of_eq List.length_range)

each_sign% (
  namespace SCALAR
  variable {ty : SCALARTy} {x y : SCALAR ty}

  @[step] theorem ShiftRight_spec {by_} {n : UScalar by_} (h : n.val < ty.numBits) :
      x >>> n ⦃ z => z.val = x.val >>> n.val ⦄ := shiftRight_spec (n := n.val) (by omega)

  @[step] theorem ShiftRight_IScalar_spec {by_} {n : IScalar by_} (h0 : 0 ≤ n.val) (h : n.val < ty.numBits) :
      x >>> n ⦃ z => z.val = x.val >>> n.val.toNat ⦄ := shiftRight_spec ⟨h0, h⟩

  @[step] theorem count_ones_spec : count_ones x ⦃ z => z.val = countOnes x.bv ⦄ :=
    UScalar.tryMk_spec (Nat.le_trans (countOnes_le _) (by cases ty <;> decide))

  @[step] theorem max_spec : core.cmp.max (ordInst ty) x y ⦃ z => z.val = Max.max x.val y.val ⦄ := by
    simp [core.cmp.max, ordInst, partialOrdInst]
    split <;> omega

  @[step] theorem min_spec : core.cmp.min (ordInst ty) x y ⦃ z => z.val = Min.min x.val y.val ⦄ := by
    simp [core.cmp.min, ordInst, partialOrdInst]
    split <;> omega

  end SCALAR
)

@[step] theorem core.num.U8.is_ascii_digit_spec (c : U8) :
    is_ascii_digit c ⦃ b => b = true ↔ 48 ≤ c.val ∧ c.val ≤ 57 ⦄ := by simp [is_ascii_digit]

@[step] theorem core.option.Option.unwrap_spec {T : Type} (o : Option T) (h : o.isSome = true) :
    unwrap o ⦃ x => o = some x ⦄ := by
  cases o <;> simp_all [unwrap, ofOption]

attribute [scalar_tac_simps] Option.isSome_some Option.isSome_none Option.getD_some Option.getD_none

-- The names by width, which upstream's proofs give to `step with`.
each_integer% (
  namespace INT
  export SCALAR (add_spec sub_spec mul_spec div_spec rem_spec)
  end INT
)

end Aeneas.Std
