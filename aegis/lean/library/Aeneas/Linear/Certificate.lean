/-! How the kernel checks that a sum of inequalities is absurd.

A linear form is packed into one number, with a digit for each atom, so that comparing two forms takes a few passes of
the kernel's built-in arithmetic. What the kernel runs is written with bare recursors, which it runs fastest. -/

namespace Aeneas.Linear

inductive NatTerm where
  | literal (n : Nat)
  | atom (index : Nat)
  | add (a b : NatTerm)
  | scale (k : Nat) (a : NatTerm)
  | scaleRight (a : NatTerm) (k : Nat)

inductive IntTerm where
  | literal (n : Nat)
  | atom (index : Nat)
  | add (a b : IntTerm)
  | scale (k : Nat) (a : IntTerm)
  | scaleRight (a : IntTerm) (k : Nat)
  | sub (a b : IntTerm)
  | neg (a : IntTerm)
  | cast (a : NatTerm)

noncomputable section
variable (nats : Lean.RArray Nat) (ints : Lean.RArray Int) (base : Nat)

abbrev NatTerm.value (t : NatTerm) : Nat :=
  t.rec (fun n => OfNat.ofNat n) nats.get (fun _ _ a b => a + b) (fun k _ a => OfNat.ofNat k * a)
    (fun _ k a => a * OfNat.ofNat k)

abbrev IntTerm.value (t : IntTerm) : Int :=
  t.rec (fun n => OfNat.ofNat n) ints.get (fun _ _ a b => a + b) (fun k _ a => OfNat.ofNat k * a)
    (fun _ k a => a * OfNat.ofNat k) (fun _ _ a b => a - b) (fun _ a => -a) (fun a => (a.value nats : Nat))

/-- Digit 0 is the constant; the odd digits are the natural atoms, and the even ones the integer atoms. -/
def NatTerm.pack (t : NatTerm) : Nat :=
  t.rec (fun n => n) (fun i => base.pow (Nat.add (Nat.mul 2 i) 1)) (fun _ _ => Nat.add) (fun k _ => k.mul)
    (fun _ k => k.mul)

/-- Packs what the term adds, or else what it subtracts. -/
def IntTerm.pack (t : IntTerm) : Bool → Nat :=
  t.rec (fun n adds => adds.rec 0 n) (fun i adds => adds.rec 0 (base.pow (Nat.add (Nat.mul 2 i) 2)))
    (fun _ _ a b adds => (a adds).add (b adds)) (fun k _ a adds => k.mul (a adds)) (fun _ k a adds => k.mul (a adds))
    (fun _ _ a b adds => (a adds).add (adds.rec (b true) (b false))) (fun _ a adds => adds.rec (a true) (a false))
    (fun a adds => adds.rec 0 (a.pack base))

/-- The sum of all coefficients' sizes, which bounds every digit. -/
def IntTerm.weight (t : IntTerm) : Nat :=
  t.rec (fun n => n) (fun _ => 1) (fun _ _ => Nat.add) (fun k _ => k.mul) (fun _ k => k.mul) (fun _ _ => Nat.add)
    (fun _ a => a) (NatTerm.pack 1)

/-- Whether the atoms cancel. -/
def IntTerm.isZero (t : IntTerm) : Bool := (base.ble t.weight).rec ((t.pack base true).beq (t.pack base false)) false

/-! ### Soundness -/

private def combine : List Nat → List Nat → List Nat
  | x :: xs, y :: ys => (x + y) :: combine xs ys
  | xs, [] | [], xs => xs

private def dot (atoms : Nat → Int) : List Nat → Int
  | [] => 0
  | c :: rest => c * atoms 0 + dot (atoms <| · + 1) rest

private def number : List Nat → Nat
  | [] => 0
  | c :: rest => c + base * number rest

/-- `packed` has digits whose sum is `weight`, and which as coefficients of `atoms` give `value`. -/
private def Encodes (atoms : Nat → Int) (packed weight : Nat) (value : Int) : Prop :=
  ∃ digits, number base digits = packed ∧ digits.sum = weight ∧ dot atoms digits = value

variable {base}

private theorem Encodes.constant {atoms} (one : atoms 0 = 1) (n : Nat) : Encodes base atoms n n n :=
  ⟨[n], by simp [number, dot, one]⟩

private theorem Encodes.atom (atoms) (i : Nat) : Encodes base atoms (base ^ i) 1 (atoms i) := by
  induction i generalizing atoms with
  | zero => exact ⟨[1], by simp [number, dot]⟩
  | succ i ih =>
    obtain ⟨digits, h⟩ := ih (atoms <| · + 1)
    exact ⟨0 :: digits, by simp [number, dot, h, Nat.pow_succ']⟩

private theorem Encodes.add {atoms p q v w x y} (a : Encodes base atoms p v x) (b : Encodes base atoms q w y) :
    Encodes base atoms (p + q) (v + w) (x + y) := by
  obtain ⟨xs, rfl, rfl, rfl⟩ := a
  obtain ⟨ys, rfl, rfl, rfl⟩ := b
  refine ⟨combine xs ys, ?_⟩
  fun_induction combine xs ys generalizing atoms with
  | case1 x xs y ys ih =>
    simp only [number, dot, List.sum_cons, ih (atoms := (atoms <| · + 1)), Nat.mul_add, Int.natCast_add, Int.add_mul]
    omega
  | _ => simp [number, dot]

private theorem Encodes.scale {atoms p w x} (k : Nat) (a : Encodes base atoms p w x) :
    Encodes base atoms (k * p) (k * w) (k * x) := by
  induction k with
  | zero => exact ⟨[], by simp [number, dot]⟩
  | succ k ih => simpa [Nat.add_mul, Int.add_mul] using ih.add a

private theorem dot_eq (xs ys : List Nat) (atoms) (small : xs.sum + ys.sum < base)
    (same : number base xs = number base ys) : dot atoms xs = dot atoms ys := by
  have split (zs : List Nat) : number base zs = zs.headD 0 + base * number base zs.tail ∧
      zs.sum = zs.headD 0 + zs.tail.sum ∧ dot atoms zs = zs.headD 0 * atoms 0 + dot (atoms <| · + 1) zs.tail := by
    cases zs <;> simp [number, dot]
  by_cases empty : xs.length + ys.length = 0
  · rw [List.eq_nil_of_length_eq_zero (l := xs) (by omega), List.eq_nil_of_length_eq_zero (l := ys) (by omega)]
  obtain ⟨x₁, x₂, x₃⟩ := split xs
  obtain ⟨y₁, y₂, y₃⟩ := split ys
  rw [x₁, y₁] at same
  have low := congrArg (· % base) same
  simp only [Nat.add_mul_mod_self_left] at low
  rw [Nat.mod_eq_of_lt (by omega), Nat.mod_eq_of_lt (by omega)] at low
  rw [x₃, y₃, low, dot_eq xs.tail ys.tail _ (by omega) (Nat.eq_of_mul_eq_mul_left (n := base) (by omega) (by omega))]
termination_by xs.length + ys.length
decreasing_by simp only [List.length_tail]; omega

private def atoms (digit : Nat) : Int :=
  if digit = 0 then 1 else if digit % 2 = 1 then nats.get (digit / 2) else ints.get (digit / 2 - 1)

private theorem NatTerm.encodes (t : NatTerm) :
    Encodes base (atoms nats ints) (t.pack base) (t.pack 1) (t.value nats) := by
  induction t with
  | literal n => exact .constant rfl n
  | atom i =>
    show Encodes _ _ (base ^ (2 * i + 1)) (1 ^ _) (nats.get i)
    simpa [atoms, show (2 * i + 1) / 2 = i by omega] using Encodes.atom (base := base) (atoms nats ints) (2 * i + 1)
  | add _ _ a b => exact a.add b
  | scale k _ a => exact a.scale k
  | scaleRight t k a => exact (Int.mul_comm k _ ▸ a.scale k : Encodes _ _ _ _ (t.value nats * k))

private theorem IntTerm.encodes (t : IntTerm) : ∃ v w x y, Encodes base (atoms nats ints) (t.pack base true) v x ∧
    Encodes base (atoms nats ints) (t.pack base false) w y ∧ t.weight = v + w ∧ t.value nats ints = x - y := by
  have zero : Encodes base (atoms nats ints) 0 0 0 := .constant rfl 0
  induction t with
  | literal n => exact ⟨_, _, _, _, .constant rfl n, zero, rfl, (Int.sub_zero _).symm⟩
  | atom i => exact ⟨_, _, _, _, .atom _ (2 * i + 2), zero, rfl, show ints.get i = _ by simp [atoms]⟩
  | cast t => exact ⟨_, _, _, _, t.encodes nats ints, zero, rfl, (Int.sub_zero _).symm⟩
  | add s t a b =>
    obtain ⟨⟨_, _, _, _, a, a', _, _⟩, _, _, _, _, b, b', _, _⟩ := And.intro a b
    exact ⟨_, _, _, _, a.add b, a'.add b', show s.weight + t.weight = _ by omega,
      show s.value .. + t.value .. = _ by omega⟩
  | sub s t a b =>
    obtain ⟨⟨_, _, _, _, a, a', _, _⟩, _, _, _, _, b, b', _, _⟩ := And.intro a b
    exact ⟨_, _, _, _, a.add b', a'.add b, show s.weight + t.weight = _ by omega,
      show s.value .. - t.value .. = _ by omega⟩
  | neg t a =>
    obtain ⟨_, _, _, _, a, a', _, _⟩ := a
    exact ⟨_, _, _, _, a', a, show t.weight = _ by omega, show -t.value .. = _ by omega⟩
  | scale k t a =>
    obtain ⟨_, _, _, _, a, a', weight, value⟩ := a
    exact ⟨_, _, _, _, a.scale k, a'.scale k, Nat.mul_add .. ▸ congrArg _ weight,
      Int.mul_sub .. ▸ congrArg (k * · : Int → Int) value⟩
  | scaleRight t k a =>
    obtain ⟨_, _, _, _, a, a', weight, value⟩ := a
    exact ⟨_, _, _, _, a.scale k, a'.scale k, Nat.mul_add .. ▸ congrArg _ weight,
      (Int.mul_comm _ k).trans (Int.mul_sub .. ▸ congrArg _ value)⟩

/-! ### The steps of a refutation -/

def Positive (t : IntTerm) : Prop := 0 < t.value nats ints

theorem start (n : Nat) (h : Nat.blt 0 n = true) : Positive nats ints (.literal n) :=
  Int.natCast_pos.2 (Nat.blt_eq ▸ h)

theorem addInt (sum a b : IntTerm) (k : Nat) (h : a.value nats ints ≤ b.value nats ints)
    (rest : Positive nats ints sum) : Positive nats ints (sum.add (.scale k (b.sub a))) :=
  Int.add_pos_of_pos_of_nonneg rest (Int.mul_nonneg (Int.natCast_nonneg k) (Int.sub_nonneg_of_le h))

theorem addNat (sum : IntTerm) (a b : NatTerm) (k : Nat) (h : a.value nats ≤ b.value nats)
    (rest : Positive nats ints sum) : Positive nats ints (sum.add (.scale k (.sub (.cast b) (.cast a)))) :=
  addInt nats ints sum _ _ k (Int.ofNat_le.2 h) rest

theorem finish (base : Nat) (sum : IntTerm) (positive : Positive nats ints sum) (zero : sum.isZero base = true) :
    False := by
  obtain ⟨_, _, _, _, ⟨xs, adds, rfl, rfl⟩, ⟨ys, subtracts, rfl, rfl⟩, weight, value⟩ :=
    sum.encodes nats ints (base := base)
  unfold IntTerm.isZero at zero
  cases small : base.ble sum.weight <;> rw [small] at zero
  · have := Nat.not_le_of_not_ble_eq_true (Bool.eq_false_iff.1 small)
    have := dot_eq (base := base) xs ys (atoms nats ints) (by omega)
      (by rw [adds, subtracts, Nat.eq_of_beq_eq_true zero])
    unfold Positive at positive
    omega
  · cases zero

end

/-! ### Reducing a claim to `≤`, `∧` and `∨` -/

namespace Normal
open Classical

theorem nat_lt (a b : Nat) : a < b → a + 1 ≤ b := id
theorem nat_eq (a b : Nat) : a = b → a ≤ b ∧ b ≤ a := Nat.le_antisymm_iff.1
theorem nat_not_le (a b : Nat) : ¬a ≤ b → b + 1 ≤ a := Nat.lt_of_not_le
theorem nat_not_lt (a b : Nat) : ¬a < b → b ≤ a := Nat.le_of_not_lt
theorem nat_not_eq (a b : Nat) : ¬a = b → a + 1 ≤ b ∨ b + 1 ≤ a := Nat.lt_or_gt_of_ne
theorem nat_split (a k : Nat) : a ≤ k ∨ k + 1 ≤ a := (Nat.lt_or_ge k a).symm
theorem int_lt (a b : Int) : a < b → a + 1 ≤ b := id
theorem int_eq (a b : Int) : a = b → a ≤ b ∧ b ≤ a := Int.le_antisymm_iff.1
theorem int_not_le (a b : Int) : ¬a ≤ b → b + 1 ≤ a := Int.not_le.1
theorem int_not_lt (a b : Int) : ¬a < b → b ≤ a := Int.not_lt.1
theorem int_not_eq (a b : Int) : ¬a = b → a + 1 ≤ b ∨ b + 1 ≤ a := Int.lt_or_gt_of_ne
theorem int_split (a k : Int) : a ≤ k ∨ k + 1 ≤ a := (Int.lt_or_le k a).symm
theorem imp (p q : Prop) : (p → q) → ¬p ∨ q := Decidable.not_or_of_imp
theorem iff (p q : Prop) : (p ↔ q) → p ∧ q ∨ ¬p ∧ ¬q := Decidable.iff_iff_and_or_not_and_not.1
theorem not_not (p : Prop) : ¬¬p → p := Decidable.of_not_not
theorem not_and (p q : Prop) : ¬(p ∧ q) → ¬p ∨ ¬q := Decidable.not_and_iff_not_or_not.1
theorem not_or (p q : Prop) : ¬(p ∨ q) → ¬p ∧ ¬q := _root_.not_or.1
theorem not_imp (p q : Prop) : ¬(p → q) → p ∧ ¬q := Decidable.not_imp_iff_and_not.1
theorem not_iff (p q : Prop) : ¬(p ↔ q) → p ∧ ¬q ∨ ¬p ∧ q := by by_cases p <;> simp [*]
theorem not_true : ¬True → 1 ≤ 0 := (absurd trivial ·)
theorem false : False → 1 ≤ 0 := False.elim

/-- Any other proposition is an atom that is 0 or 1. -/
noncomputable def indicator (p : Prop) : Nat := if p then 1 else 0

theorem other (p : Prop) : p → 1 ≤ indicator p := by simp +contextual [indicator]
theorem not_other (p : Prop) : ¬p → indicator p ≤ 0 := by simp +contextual [indicator]

end Normal
end Aeneas.Linear
