import Aeneas.Invariant.Attributes
import Aeneas.Specs.Slice

/-! What `verify` knows of numbers. The prover's `operations.py` assumes no more than this. -/

namespace Aeneas.Verify
open Aeneas.Std

/-- `fact`, to be used wherever `term` occurs. -/
def On {α : Type} (_term : α) (fact : Prop) : Prop := fact

/-! ### Logic -/

theorem not_forall (P : Nat → Prop) (h : ¬∀ k, P k) : ∃ k, ¬P k := Classical.not_forall.1 h
theorem not_exists (P : Nat → Prop) (h : ¬∃ k, P k) : ∀ k, ¬P k := _root_.not_exists.1 h
theorem forward (p q : Prop) (same : p ↔ q) (h : p) : q := same.1 h
theorem backward (p q : Prop) (same : p ↔ q) (h : ¬p) : ¬q := mt same.2 h
theorem bool_eq_iff (a b : Bool) : a = b ↔ a.toNat = b.toNat := by cases a <;> cases b <;> decide
theorem same {α β : Type} (f : α → β) (a b : α) (h : a = b) : f a = f b := h ▸ rfl

theorem ite_cases {α β : Type} (f : α → β) (c : Prop) (_ : Decidable c) (a b : α) :
    c ∧ f (if c then a else b) = f a ∨ ¬c ∧ f (if c then a else b) = f b := by split <;> simp [*]

/-! ### Rewrites -/

attribute [verify_simps]
  UScalar.max IScalar.min IScalar.max UScalarTy.numBits IScalarTy.numBits UScalar.ofNat_val IScalar.ofInt_val
  UScalar.lt_equiv IScalar.lt_equiv UScalar.le_equiv IScalar.le_equiv UScalar.eq_equiv IScalar.eq_equiv
  UScalar.default_val IScalar.default_val UScalar.val_and UScalar.val_or UScalar.val_xor UScalar.val_not IScalar.val_not
  UScalar.cast UScalar.hcast UScalar.cast_fromBool IScalar.cast IScalar.hcast IScalar.cast_fromBool
  UScalar.wrapping_add UScalar.wrapping_sub UScalar.wrapping_mul IScalar.wrapping_add IScalar.wrapping_sub
  IScalar.wrapping_mul UScalar.saturating_add UScalar.saturating_sub IScalar.saturating_add IScalar.saturating_sub
  UScalar.saturate_val IScalar.saturate_val uncurry_apply Arithmetic.ite_iff_implications
  ge_iff_le gt_iff_lt ne_eq eq_self implies_true true_implies false_implies and_true true_and and_false false_and
  or_true true_or or_false false_or not_true_eq_false not_false_eq_true if_true if_false bne_iff_ne beq_iff_eq
  decide_eq_true_eq decide_eq_false_iff_not Bool.not_eq_true' Bool.and_eq_true Bool.or_eq_true Bool.false_eq_true
  Bool.true_eq_false Bool.toNat_true Bool.toNat_false Option.some.injEq Prod.mk.injEq
  Int.cast_ofNat_Int Int.neg_mul Int.mul_neg Nat.shiftRight_eq_div_pow Int.toNat_natCast Nat.sub_zero Nat.zero_add
  Nat.add_zero Nat.add_sub_cancel

each_unsigned% (attribute [verify_simps] INT.max)
each_signed% (attribute [verify_simps] INT.min INT.max)

section
variable (a b : Int) (m n : Nat) (p q : Bool)

@[verify_simps] theorem toNat_lt : a.toNat < b.toNat ↔ a < b ∧ 0 < b := by omega
@[verify_simps]
theorem toNat_decide (c : Prop) [Decidable c] : (decide c).toNat = if c then 1 else 0 := by split <;> simp [*]
@[verify_simps] theorem toNat_not : (!p).toNat = if p then 0 else 1 := by cases p <;> rfl
@[verify_simps] theorem toNat_and : (p && q).toNat = if p then q.toNat else 0 := by cases p <;> rfl
@[verify_simps] theorem toNat_or : (p || q).toNat = if p then 1 else q.toNat := by cases p <;> rfl
@[verify_simps]
theorem toNat_bne {α} [BEq α] (x y : α) : (x != y).toNat = if x != y then 1 else 0 := by cases x != y <;> rfl

/-- Division by a numeral, which is linear. -/
def floorBy (a b : Int) : Int := a / b
def truncateBy (a b : Int) : Int := a.tdiv b

@[verify_simps] theorem div_eq : a / (no_index (OfNat.ofNat n)) = floorBy a (OfNat.ofNat n) := rfl
@[verify_simps] theorem tdiv_eq : a.tdiv (no_index (OfNat.ofNat n)) = truncateBy a (OfNat.ofNat n) := rfl

@[verify_simps] theorem mod_eq : a % (no_index (OfNat.ofNat n)) = a - OfNat.ofNat n * floorBy a (OfNat.ofNat n) :=
  Int.emod_def ..

@[verify_simps] theorem tmod_eq :
    a.tmod (no_index (OfNat.ofNat n)) = a - OfNat.ofNat n * truncateBy a (OfNat.ofNat n) := Int.tmod_def ..

@[verify_simps] theorem shift_eq :
    a >>> (no_index (OfNat.ofNat n) : Nat) = floorBy a (2 ^ (OfNat.ofNat n : Nat)) := by
  simp [floorBy, Int.shiftRight_eq_div_pow]

/-! ### Laws -/

@[verify_law] theorem nat_min : On (min m n) (type_of% (Arithmetic.nat_min m n)) := Arithmetic.nat_min m n
@[verify_law] theorem nat_max : On (max m n) (type_of% (Arithmetic.nat_max m n)) := Arithmetic.nat_max m n
@[verify_law] theorem int_min : On (min a b) (type_of% (Arithmetic.int_min a b)) := Arithmetic.int_min a b
@[verify_law] theorem int_max : On (max a b) (type_of% (Arithmetic.int_max a b)) := Arithmetic.int_max a b
@[verify_law] theorem difference : On (m - n) (type_of% (Arithmetic.nat_sub m n)) := Arithmetic.nat_sub m n
@[verify_law] theorem to_nat : On a.toNat (type_of% (Arithmetic.int_toNat a)) := Arithmetic.int_toNat a
@[verify_law] theorem size : On a.natAbs (type_of% (Arithmetic.int_natAbs a)) := Arithmetic.int_natAbs a
@[verify_law] theorem sign : On a.sign (a.sign = if 0 < a then 1 else if a < 0 then -1 else 0) := by
  unfold On
  split <;> (try split) <;> simp <;> omega

-- The other operations on `Nat` are those on `Int`.
@[verify_law] theorem nat_mul : On (m * n) ((m * n : Nat) = (m : Int) * n) := rfl
@[verify_law] theorem nat_div : On (m / n) ((m / n : Nat) = (m : Int) / n) := rfl
@[verify_law] theorem nat_mod : On (m % n) ((m % n : Nat) = (m : Int) % n) := rfl
@[verify_law] theorem nat_pow : On (2 ^ n) ((2 ^ n : Nat) = (2 : Int) ^ n) := Int.natCast_pow 2 n

@[verify_law] theorem flag : On p.toNat (p.toNat ≤ 1) := p.toNat_le
@[verify_law] theorem unsigned {ty} (x : UScalar ty) : On x.val (x.val ≤ UScalar.max ty) := x.hBounds
@[verify_law]
theorem signed {ty} (x : IScalar ty) : On x.val (IScalar.min ty ≤ x.val ∧ x.val ≤ IScalar.max ty) := x.hBounds
@[verify_law]
theorem ones {width} (bits : BitVec width) : On (countOnes bits) (countOnes bits ≤ width) := countOnes_le bits

@[verify_law] theorem unsigned_wrap (ty) :
    On (UScalar.wrap ty a).val (0 ≤ a ∧ a ≤ UScalar.max ty → (UScalar.wrap ty a).val = a) :=
  UScalar.wrap_val_of_inBounds

@[verify_law] theorem signed_wrap (ty) :
    On (IScalar.wrap ty a).val (IScalar.min ty ≤ a ∧ a ≤ IScalar.max ty → (IScalar.wrap ty a).val = a) :=
  IScalar.wrap_val_of_inBounds

@[verify_law] theorem floor : On (floorBy a b) (0 < b → b * floorBy a b ≤ a ∧ a < b * floorBy a b + b) :=
  fun h => ⟨Int.mul_ediv_self_le (by omega), Int.lt_mul_ediv_self_add h⟩

@[verify_law]
theorem remainder : On (a.tmod b) ((0 ≤ a → 0 ≤ a.tmod b ∧ a.tmod b ≤ a) ∧ (a ≤ 0 → a ≤ a.tmod b ∧ a.tmod b ≤ 0) ∧
    (0 < b → -b < a.tmod b ∧ a.tmod b < b) ∧ (b < 0 → b < a.tmod b ∧ a.tmod b < -b)) := by
  have := Int.natAbs_tmod a b
  have := Nat.mod_le a.natAbs b.natAbs
  have := @Nat.mod_lt a.natAbs b.natAbs
  have := @Int.tmod_nonneg a b
  have := @Int.tmod_nonneg (-a) b
  have := Int.neg_tmod a b
  unfold On
  omega

@[verify_law] theorem truncate : On (truncateBy a b) (0 < b → a - b < b * truncateBy a b ∧ b * truncateBy a b < a + b ∧
    (0 ≤ a ∧ b * truncateBy a b ≤ a ∨ a < 0 ∧ a ≤ b * truncateBy a b)) := by
  have law := remainder a b
  have := Int.tmod_def a b
  unfold On truncateBy at *
  omega

@[verify_law]
theorem quotient : On (a.tdiv b) ((0 ≤ a → -a ≤ a.tdiv b ∧ a.tdiv b ≤ a) ∧ (a ≤ 0 → a ≤ a.tdiv b ∧ a.tdiv b ≤ -a) ∧
    (0 ≤ a ∧ 0 ≤ b → 0 ≤ a.tdiv b) ∧ (0 ≤ a ∧ 2 ≤ b → 2 * a.tdiv b ≤ a) ∧ (0 < b ∧ b ≤ a → 1 ≤ a.tdiv b)) := by
  have size : (a.tdiv b).natAbs ≤ a.natAbs := Int.natAbs_tdiv_le_natAbs a b
  refine ⟨by omega, by omega, fun h => Int.tdiv_nonneg h.1 h.2, fun h => ?_, fun h => ?_⟩
  · have := Int.mul_le_mul_of_nonneg_right h.2 (Int.tdiv_nonneg h.1 (b := b) (by omega))
    exact Int.le_trans this (Int.mul_tdiv_self_le h.1)
  · exact Int.le_tdiv_of_mul_le h.1 (by omega)

@[verify_law] theorem division : On (a / b) (0 ≤ a → a / b = a.tdiv b) := fun h => (Int.tdiv_eq_ediv_of_nonneg h).symm
@[verify_law]
theorem modulo : On (a % b) (a % b = a.tmod b ∧ 0 ≤ a.tmod b ∨ a % b = a.tmod b + b.natAbs ∧ a.tmod b < 0) := by
  have := Int.tmod_eq_emod (a := a) (b := b)
  have := @Int.emod_nonneg a b
  have := @Int.emod_lt a b
  unfold On
  by_cases h : b = 0
  · simp [h]; omega
  · split at * <;> omega

@[verify_law] theorem product : On (a * b) (a * b = b * a ∧ (0 ≤ a ∧ 0 ≤ b → 0 ≤ a * b) ∧ (1 ≤ a ∧ 0 ≤ b → b ≤ a * b) ∧
    (a = 0 → a * b = 0) ∧ (a = b → 0 ≤ a * b)) := by
  refine ⟨Int.mul_comm .., fun h => Int.mul_nonneg h.1 h.2, fun h => ?_, by simp +contextual, ?_⟩
  · simpa using Int.mul_le_mul_of_nonneg_right h.1 h.2
  · rintro rfl
    exact Int.natAbs_mul_self (a := a) ▸ Int.natCast_nonneg _

/-- Used for each two products. -/
theorem products (c d : Int) : c = d → 0 ≤ c →
    (a ≤ b + 1 → a * c ≤ b * d + c) ∧ (a ≤ b → a * c ≤ b * d) ∧ (a < b → a * c + c ≤ b * d) := by
  rintro rfl h
  refine ⟨fun le => ?_, fun le => ?_, fun (le : a + 1 ≤ b) => ?_⟩ <;>
    simpa [Int.add_mul] using Int.mul_le_mul_of_nonneg_right le h

@[verify_law] theorem power : On ((2 : Int) ^ n) ((n : Int) < 2 ^ n ∧ (n = 0 → (2 : Int) ^ n ≤ 1)) :=
  ⟨by exact_mod_cast Nat.lt_two_pow_self, by simp +contextual⟩

@[verify_law] theorem shift : On (a >>> n) (0 ≤ a → 0 ≤ a >>> n ∧ a >>> n ≤ a) := fun h => by
  rw [Int.shiftRight_eq_div_pow]
  exact ⟨Int.ediv_nonneg h (Int.natCast_nonneg _), Int.ediv_le_self _ h⟩

private theorem bits_le (m n : Nat) : m ||| n ≤ m + n ∧ m ^^^ n ≤ m + n := by
  induction m using Nat.strongRecOn generalizing n with
  | _ m ih =>
    by_cases h : m = 0
    · simp [h]
    have := ih (m / 2) (by omega) (n / 2)
    have := @Nat.or_div_two m n
    have := @Nat.xor_div_two m n
    have := @Nat.or_mod_two_eq_one m n
    have := @Nat.xor_mod_two_eq_one m n
    omega

@[verify_law] theorem and : On (m &&& n : Nat) (m &&& n ≤ m ∧ m &&& n ≤ n) := Arithmetic.and_le m n
@[verify_law] theorem or :
    On (m ||| n : Nat) ((m ≤ m ||| n ∧ n ≤ m ||| n) ∧ m ||| n ≤ m + n) := ⟨Arithmetic.le_or m n, (bits_le m n).1⟩
@[verify_law] theorem xor : On (m ^^^ n : Nat) (m ^^^ n ≤ m + n) := (bits_le m n).2

variable {ty : IScalarTy} (x y : IScalar ty)

@[verify_law] theorem signed_and : On (x &&& y).val ((0 ≤ x.val → 0 ≤ (x &&& y).val ∧ (x &&& y).val ≤ x.val) ∧
    (0 ≤ y.val → 0 ≤ (x &&& y).val ∧ (x &&& y).val ≤ y.val)) := IScalar.and_bounds x y

@[verify_law] theorem signed_or :
    On (x ||| y).val (0 ≤ x.val → 0 ≤ y.val → (x ||| y).val = (x.val.toNat ||| y.val.toNat : Nat)) := IScalar.val_or x y

@[verify_law] theorem signed_xor :
    On (x ^^^ y).val (0 ≤ x.val → 0 ≤ y.val → (x ^^^ y).val = (x.val.toNat ^^^ y.val.toNat : Nat)) :=
  IScalar.val_xor x y

end

/-- The library's specification subtracts in `Nat`, which costs a case split at each use. -/
theorem sub_spec {ty} {x y : UScalar ty} (h : y.val ≤ x.val) : x - y ⦃ z => z.val + y.val = x.val ⦄ :=
  spec_mono (UScalar.sub_spec h) (by omega)

end Aeneas.Verify

/-! ### Laws that a proof must ask for, with its constants -/

namespace Aeneas
open Verify

/-- A product of factors in these ranges lies between four planes (McCormick's envelope). -/
theorem mul_within (a₀ a₁ b₀ b₁ a b : Int) : On (a * b) (a₀ ≤ a ∧ a ≤ a₁ ∧ b₀ ≤ b ∧ b ≤ b₁ →
    a₀ * b + b₀ * a - a₀ * b₀ ≤ a * b ∧ a₁ * b + b₁ * a - a₁ * b₁ ≤ a * b ∧
    a * b ≤ a₀ * b + b₁ * a - a₀ * b₁ ∧ a * b ≤ a₁ * b + b₀ * a - a₁ * b₀) := fun _ => by
  have := @Int.mul_nonneg (a - a₀) (b - b₀)
  have := @Int.mul_nonneg (a₁ - a) (b₁ - b)
  have := @Int.mul_nonneg (a - a₀) (b₁ - b)
  have := @Int.mul_nonneg (a₁ - a) (b - b₀)
  simp only [Int.mul_sub, Int.sub_mul, Int.mul_comm a b₀, Int.mul_comm a b₁] at *
  omega

/-- `|||` and `^^^` stay within `bits` bits. -/
theorem bits_below (bits : Nat) :
    (∀ m n : Nat, On (m ||| n : Nat) (m < 2 ^ bits → n < 2 ^ bits → m ||| n < 2 ^ bits)) ∧
    ∀ m n : Nat, On (m ^^^ n : Nat) (m < 2 ^ bits → n < 2 ^ bits → m ^^^ n < 2 ^ bits) :=
  ⟨fun _ _ => Nat.or_lt_two_pow, fun _ _ => Nat.xor_lt_two_pow⟩

theorem pow_at_most (limit n : Nat) : On ((2 : Int) ^ n) (n ≤ limit → (2 : Int) ^ n ≤ 2 ^ limit) := fun h => by
  exact_mod_cast Nat.pow_le_pow_right (n := 2) (by decide) h

end Aeneas
