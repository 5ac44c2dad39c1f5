import Aeneas.Tactic.ScalarTac

/-! What `scalar_tac` knows of logic, and of the operations on `Nat` and `Int` that are not linear. -/

namespace Aeneas.Arithmetic

attribute [scalar_tac_simps]
  ge_iff_le gt_iff_lt ne_eq eq_self implies_true true_implies false_implies and_true true_and not_true_eq_false
  not_false_eq_true bne_iff_ne beq_iff_eq decide_eq_true_eq Bool.not_eq_true' Bool.and_eq_true Bool.or_eq_true
  Option.some.injEq Prod.mk.injEq Nat.succ_eq_add_one Nat.shiftRight_eq_div_pow Int.shiftRight_eq_div_pow
  Nat.one_mul Int.one_mul Int.neg_mul Int.mul_neg Nat.dvd_iff_mod_eq_zero Int.dvd_iff_emod_eq_zero Int.ofNat_eq_natCast
  Int.cast_ofNat_Int Bool.toNat_true Bool.toNat_false Nat.shiftLeft_eq

@[scalar_tac_simps] theorem eq_false_iff (b : Bool) : b = false ↔ ¬b = true := by simp

@[scalar_tac_simps] theorem ite_iff_implications (c p q : Prop) [Decidable c] :
    (if c then p else q) ↔ (c → p) ∧ (¬c → q) := by split <;> simp [*]

@[scalar_tac if c then x else y] theorem nat_ite (c : Prop) [Decidable c] (x y : Nat) :
    c ∧ (if c then x else y) = x ∨ ¬c ∧ (if c then x else y) = y := by by_cases c <;> simp [*]

@[scalar_tac if c then x else y] theorem int_ite (c : Prop) [Decidable c] (x y : Int) :
    c ∧ (if c then x else y) = x ∨ ¬c ∧ (if c then x else y) = y := by by_cases c <;> simp [*]

@[scalar_tac b.toNat] theorem toNat_cases (b : Bool) : b = true ∧ b.toNat = 1 ∨ ¬b = true ∧ b.toNat = 0 := by
  cases b <;> simp

@[scalar_tac min x y] theorem nat_min (x y : Nat) : min x y ≤ x ∧ min x y ≤ y ∧ (x ≤ min x y ∨ y ≤ min x y) := by omega
@[scalar_tac min x y] theorem int_min (x y : Int) : min x y ≤ x ∧ min x y ≤ y ∧ (x ≤ min x y ∨ y ≤ min x y) := by omega
@[scalar_tac max x y] theorem nat_max (x y : Nat) : x ≤ max x y ∧ y ≤ max x y ∧ (max x y ≤ x ∨ max x y ≤ y) := by omega
@[scalar_tac max x y] theorem int_max (x y : Int) : x ≤ max x y ∧ y ≤ max x y ∧ (max x y ≤ x ∨ max x y ≤ y) := by omega
@[scalar_tac x - y] theorem nat_sub (x y : Nat) : x ≤ x - y + y ∧ (x - y + y ≤ x ∨ x - y ≤ 0) := by omega
@[scalar_tac z.toNat] theorem int_toNat (z : Int) : z ≤ z.toNat ∧ (z.toNat ≤ z ∨ z.toNat ≤ 0) := by omega

@[scalar_tac z.natAbs] theorem int_natAbs (z : Int) :
    z ≤ z.natAbs ∧ -z ≤ z.natAbs ∧ (z.natAbs ≤ z ∨ z.natAbs ≤ -z) := by
  omega

@[scalar_tac x / y, scalar_tac x % y] theorem nat_div (x y : Nat) :
    y * (x / y) + x % y = x ∧ x / y ≤ x ∧ (0 < y → x % y < y) :=
  ⟨Nat.div_add_mod .., Nat.div_le_self .., Nat.mod_lt x⟩

@[scalar_tac x / y, scalar_tac x % y] theorem int_div (x y : Int) :
    y * (x / y) + x % y = x ∧ (0 < y → 0 ≤ x % y ∧ x % y < y) ∧ (y < 0 → 0 ≤ x % y ∧ x % y < -y) ∧
      (0 ≤ x ∧ 0 ≤ y → 0 ≤ x / y ∧ x / y ≤ x ∧ x % y ≤ x) := by
  have := Int.mul_ediv_add_emod x y
  have := Int.emod_nonneg x (b := y)
  have := Int.emod_lt x (b := y)
  have := Int.ediv_nonneg (a := x) (b := y)
  have := Int.ediv_le_self (a := x) y
  have := Int.mul_nonneg (a := y) (b := x / y)
  omega

@[scalar_tac (x : Int) * (y : Int)] theorem cast_mul (x y : Nat) : (x : Int) * y = (x * y : Nat) := rfl
@[scalar_tac x &&& y] theorem and_le (x y : Nat) : x &&& y ≤ x ∧ x &&& y ≤ y := ⟨Nat.and_le_left, Nat.and_le_right⟩
@[scalar_tac x ||| y] theorem le_or (x y : Nat) : x ≤ x ||| y ∧ y ≤ x ||| y := ⟨Nat.left_le_or, Nat.right_le_or⟩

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
    0 < 2 ^ n ∧ (n ≤ 30 → 2 ^ n ≤ 2 ^ 30) ∧ (n ≤ 31 → 2 ^ n ≤ 2 ^ 31) ∧
      (n ≤ 62 → 2 ^ n ≤ 2 ^ 62) ∧ (n ≤ 63 → 2 ^ n ≤ 2 ^ 63) := by
  refine ⟨Nat.two_pow_pos n, ?_, ?_, ?_, ?_⟩ <;> exact Nat.pow_le_pow_right (by decide)

@[scalar_tac (2 : Int) ^ n] theorem int_two_pow (n : Nat) : (2 : Int) ^ n = (2 ^ n : Nat) := (Int.natCast_pow 2 n).symm

end Aeneas.Arithmetic
