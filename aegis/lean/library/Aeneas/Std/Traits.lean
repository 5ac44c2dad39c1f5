import Aeneas.Std.Scalar

/-! Rust's basic traits as records, their instances for integers, and the functions of `Option` and `mem`. -/

namespace Aeneas.Std
open Result

variable {T U : Type}

/-- The allocator, which some functions of `Vec` take and ignore. -/
inductive Global where
  | mk

structure core.clone.Clone (Self : Type) where
  clone : Self → Result Self
  clone_from : Self → Self → Result Self := fun _ => clone

structure core.marker.Copy (Self : Type) where
  cloneInst : core.clone.Clone Self

structure core.marker.StructuralPartialEq (Self : Type) where

structure core.default.Default (Self : Type) where
  default : Result Self

structure core.ops.function.FnOnce (Self Args Output : Type) where
  call_once : Self → Args → Result Output

structure core.ops.function.FnMut (Self Args Output : Type) where
  FnOnceInst : FnOnce Self Args Output
  call_mut : Self → Args → Result (Output × Self)

structure core.ops.function.Fn (Self Args Output : Type) where
  FnMutInst : FnMut Self Args Output
  call : Self → Args → Result Output

abbrev BuiltinClone (T : Type) : core.clone.Clone T := { clone := ok }
abbrev BuiltinCopy (T : Type) : core.marker.Copy T := ⟨BuiltinClone T⟩
abbrev core.clone.CloneBool := BuiltinClone Bool
abbrev core.marker.CopyBool := BuiltinCopy Bool
abbrev core.clone.impls.CloneBool.clone (b : Bool) : Bool := b
abbrev core.clone.CloneBox (inst : core.clone.Clone T) := inst
abbrev alloc.boxed.CloneBox.clone (inst : core.clone.Clone T) (x : T) : Result T := inst.clone x

namespace core.cmp

structure PartialEq (Self Rhs : Type) where
  eq : Self → Rhs → Result Bool
  ne : Self → Rhs → Result Bool := fun x y => do let same ← eq x y; ok (!same)

protected structure Eq (Self : Type) where
  partialEqInst : PartialEq Self Self
  assert_fields_are_eq : Self → Result Unit := fun _ => ok ()

/-- Whether `x` and `y` are comparable, in an order that passes `test`. -/
def ordered (test : Ordering → Bool) (compare : T → U → Result (Option Ordering)) (x : T) (y : U) : Result Bool := do
  let order ← compare x y
  ok (order.any test)

structure PartialOrd (Self Rhs : Type) where
  partialEqInst : PartialEq Self Rhs
  partial_cmp : Self → Rhs → Result (Option Ordering)
  lt : Self → Rhs → Result Bool := ordered Ordering.isLT partial_cmp
  le : Self → Rhs → Result Bool := ordered Ordering.isLE partial_cmp
  gt : Self → Rhs → Result Bool := ordered Ordering.isGT partial_cmp
  ge : Self → Rhs → Result Bool := ordered Ordering.isGE partial_cmp

protected structure Ord (Self : Type) where
  eqInst : cmp.Eq Self
  partialOrdInst : PartialOrd Self Self
  cmp : Self → Self → Result Ordering

/-- `y`, if the two are equal. -/
protected def max (inst : cmp.Ord T) (x y : T) : Result T := do
  let less ← inst.partialOrdInst.lt y x
  ok (if less then x else y)

/-- `x`, if the two are equal. -/
protected def min (inst : cmp.Ord T) (x y : T) : Result T := do
  let less ← inst.partialOrdInst.lt y x
  ok (if less then y else x)

abbrev Ord.max.default (inst : cmp.Ord T) (x y : T) := cmp.max inst x y
abbrev Ord.min.default (inst : cmp.Ord T) (x y : T) := cmp.min inst x y
abbrev Ord.max.trait_default (inst : cmp.Ord T) (x y : T) := cmp.max inst x y
abbrev Ord.min.trait_default (inst : cmp.Ord T) (x y : T) := cmp.min inst x y

def PartialEq.ne.trait_default (inst : PartialEq T U) (x : T) (y : U) : Result Bool := do
  let same ← inst.eq x y
  ok (!same)

/-- The comparison of a type whose `==` is Lean's equality. -/
def PartialEq.structural (T : Type) [DecidableEq T] : PartialEq T T where
  eq x y := ok (x = y)

abbrev PartialEqBool := PartialEq.structural Bool
abbrev PartialEqBox (inst : PartialEq T T) := inst
abbrev PartialEqShared (inst : PartialEq T U) := inst
abbrev impls.PartialEqBool.eq (x y : Bool) : Result Bool := ok (x = y)
abbrev impls.PartialEqShared.eq (inst : PartialEq T U) (x : T) (y : U) := inst.eq x y
abbrev impls.PartialEqShared.ne (inst : PartialEq T U) (x : T) (y : U) := inst.ne x y

end core.cmp

abbrev alloc.boxed.PartialEqBox.eq (inst : core.cmp.PartialEq T T) (x y : T) := inst.eq x y
abbrev Shared1A.Insts.CoreCmpPartialOrdShared0B.lt (inst : core.cmp.PartialOrd T U) (x : T) (y : U) := inst.lt x y
abbrev Shared1A.Insts.CoreCmpPartialOrdShared0B.le (inst : core.cmp.PartialOrd T U) (x : T) (y : U) := inst.le x y
abbrev Shared1A.Insts.CoreCmpPartialOrdShared0B.gt (inst : core.cmp.PartialOrd T U) (x : T) (y : U) := inst.gt x y
abbrev Shared1A.Insts.CoreCmpPartialOrdShared0B.ge (inst : core.cmp.PartialOrd T U) (x : T) (y : U) := inst.ge x y

each_sign% (
  def SCALAR.partialOrdInst (ty : SCALARTy) : core.cmp.PartialOrd (SCALAR ty) (SCALAR ty) where
    partialEqInst := .structural _
    partial_cmp x y := ok (some (compare x.val y.val))
    lt x y := ok (x < y)

  def SCALAR.ordInst (ty : SCALARTy) : core.cmp.Ord (SCALAR ty) where
    eqInst := { partialEqInst := .structural _ }
    partialOrdInst := SCALAR.partialOrdInst ty
    cmp x y := ok (compare x.val y.val)
)

each_integer% (
  abbrev core.clone.CloneINT := BuiltinClone INT
  abbrev core.marker.CopyINT := BuiltinCopy INT
  abbrev core.cmp.PartialEqINT := core.cmp.PartialEq.structural INT
  abbrev core.cmp.EqINT : core.cmp.Eq INT := (SCALAR.ordInst .INT).eqInst
  abbrev core.cmp.PartialOrdINT : core.cmp.PartialOrd INT INT := SCALAR.partialOrdInst .INT
  abbrev core.cmp.OrdINT : core.cmp.Ord INT := SCALAR.ordInst .INT
  abbrev core.clone.impls.CloneINT.clone (x : INT) : INT := x
  abbrev core.cmp.impls.PartialEqINT.eq (x y : INT) : Bool := x = y
  abbrev core.cmp.impls.OrdINT.cmp (x y : INT) : Ordering := compare x.val y.val
  abbrev core.cmp.impls.PartialOrdINT.partial_cmp (x y : INT) : Option Ordering := some (compare x.val y.val)
)

def core.option.Option.unwrap (o : Option T) : Result T := ofOption o .panic
abbrev core.option.Option.unwrap_or (o : Option T) (fallback : T) : T := o.getD fallback
abbrev core.option.Option.is_some (o : Option T) : Bool := o.isSome
abbrev core.option.Option.is_none (o : Option T) : Bool := o.isNone
abbrev core.option.Option.take (o : Option T) : Option T × Option T := (o, none)
abbrev core.mem.swap (x y : T) : T × T := (y, x)
abbrev core.mem.replace (place value : T) : T × T := (place, value)

/-- Named by translations of `vec![a, b]`, which never use it. -/
def core.mem.maybe_uninit.MaybeUninit (T : Type) : Type := Option T

end Aeneas.Std
