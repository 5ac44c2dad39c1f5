import Aeneas.Std

/-! How options, pairs, vectors and references compare, under the names of the axioms that upstream leaves. -/

namespace Aeneas.Std
open Lean Result core.cmp
open core.iter.traits.iterator (Iterator)

variable {T U I : Type}

/-- Whether a field of a record is a method left at its trait's default, as in `ne := PartialEq.ne.default Self`. -/
private def isDefaulted (field : Syntax) : Bool :=
  field.isOfKind `Lean.Parser.Term.structInstField && Option.isSome (field.find? fun part =>
    part.isOfKind `Lean.Parser.Term.app && part[0].getId.getRoot == `core &&
      (part[0].getId matches .str _ "default" | .str _ "trait_default"))

private partial def withoutDefaults : Syntax → Syntax
  | .node info kind parts =>
    if parts.any isDefaulted then .node info kind (mkSepArray (parts.getSepElems.filter (!isDefaulted ·)) mkNullNode)
    else .node info kind (parts.map withoutDefaults)
  | other => other

/-- A trait's record whose defaulted methods mention the record itself. Our records have those defaults built in. -/
macro modifiers:declModifiers "impl_def " name:declId signature:optDeclSig " := " record:term : command =>
  `($modifiers:declModifiers def $name $signature:optDeclSig := $(⟨withoutDefaults record⟩))

abbrev core.cmp.PartialOrd.lt.default (inst : PartialOrd T U) := ordered Ordering.isLT inst.partial_cmp
abbrev core.cmp.PartialOrd.le.default (inst : PartialOrd T U) := ordered Ordering.isLE inst.partial_cmp
abbrev core.cmp.PartialOrd.gt.default (inst : PartialOrd T U) := ordered Ordering.isGT inst.partial_cmp
abbrev core.cmp.PartialOrd.ge.default (inst : PartialOrd T U) := ordered Ordering.isGE inst.partial_cmp

def core.cmp.Ordering.Insts.CoreCmpPartialEqOrdering.eq (x y : Ordering) : Result Bool := ok (x = y)

abbrev Shared1A.Insts.CoreCmpPartialOrdShared0B.partial_cmp (inst : PartialOrd T U) := inst.partial_cmp
abbrev Shared0A.Insts.CoreCmpOrd.cmp (inst : core.cmp.Ord T) := inst.cmp

def core.option.Option.Insts.CoreCmpPartialEqOption.eq (inst : PartialEq T T) : Option T → Option T → Result Bool
  | some x, some y => inst.eq x y
  | x, y => ok (x.isNone && y.isNone)

namespace Pair.Insts

def CoreCmpPartialEqPair.eq (first : PartialEq T T) (second : PartialEq U U) (x y : T × U) : Result Bool := do
  let same ← first.eq x.1 y.1
  if same then second.eq x.2 y.2 else ok false

def CoreCmpPartialEqPair.ne (first : PartialEq T T) (second : PartialEq U U) (x y : T × U) : Result Bool := do
  let different ← first.ne x.1 y.1
  if different then ok true else second.ne x.2 y.2

def CoreCmpOrd.cmp (first : core.cmp.Ord T) (second : core.cmp.Ord U) (x y : T × U) : Result Ordering := do
  let order ← first.cmp x.1 y.1
  if order = .eq then second.cmp x.2 y.2 else ok order

namespace CoreCmpPartialOrdPair
variable (first : PartialOrd T T) (second : PartialOrd U U)

def partial_cmp (x y : T × U) : Result (Option Ordering) := do
  let order ← first.partial_cmp x.1 y.1
  if order = some .eq then second.partial_cmp x.2 y.2 else ok order

def lt := ordered Ordering.isLT (partial_cmp first second)
def le := ordered Ordering.isLE (partial_cmp first second)
def gt := ordered Ordering.isGT (partial_cmp first second)
def ge := ordered Ordering.isGE (partial_cmp first second)

end CoreCmpPartialOrdPair
end Pair.Insts

def Items.cmp (inst : core.cmp.Ord T) : List T → List T → Result Ordering
  | x :: xs, y :: ys => do
    let order ← inst.cmp x y
    if order = .eq then cmp inst xs ys else ok order
  | xs, ys => ok (compare xs.length ys.length)

def Slice.Insts.CoreCmpOrd.cmp (inst : core.cmp.Ord T) (s t : Slice T) := Items.cmp inst s.val t.val
abbrev alloc.vec.Vec.Insts.CoreCmpOrd.cmp (_ : Type) (inst : core.cmp.Ord T) := Slice.Insts.CoreCmpOrd.cmp inst

abbrev alloc.vec.Vec.Insts.CoreCmpPartialOrdVec.partial_cmp (_ _ : Type) (inst : PartialOrd T T) :=
  Slice.Insts.CoreCmpPartialOrdSlice.partial_cmp inst

abbrev alloc.vec.Vec.Insts.CoreCmpPartialEqShared0Slice.eq (_ : Type) (inst : PartialEq T U) :=
  core.slice.cmp.PartialEqSlice.eq inst

abbrev Shared0Slice.Insts.CoreCmpPartialEqVec.eq (_ : Type) (inst : PartialEq T U) :=
  core.slice.cmp.PartialEqSlice.eq inst

/-- Goes through the items, and takes each in place of the best so far if their order passes `replaces`. -/
def bestItem (inst : Iterator I T) (order : core.cmp.Ord T) (replaces : Ordering → Bool) (it : I) : Result (Option T) :=
  loop (x := (it, none)) fun (it, best) => do
    let (item, it) ← inst.next it
    match best, item with
    | _, none => ok (.done best)
    | none, _ => ok (.cont (it, item))
    | some x, some y =>
      let found ← order.cmp x y
      ok (.cont (it, if replaces found then item else best))

abbrev core.iter.traits.iterator.Iterator.max.default (inst : Iterator I T) (order : core.cmp.Ord T) :=
  bestItem inst order Ordering.isLE

abbrev core.iter.traits.iterator.Iterator.min.default (inst : Iterator I T) (order : core.cmp.Ord T) :=
  bestItem inst order Ordering.isGT

def core.ops.range.Range.contains (_ : PartialOrd T T) (below : PartialOrd T U) (above : PartialOrd U T)
    (range : core.ops.range.Range T) (x : U) : Result Bool := do
  let started ← below.le range.start x
  if started then above.lt x range.end else ok false

def core.ops.range.RangeInclusive.contains (_ : PartialOrd T T) (below : PartialOrd T U) (above : PartialOrd U T)
    (range : core.ops.range.RangeInclusive T) (x : U) : Result Bool := do
  let started ← below.le range.start x
  if !started then ok false else if range.exhausted then above.lt x range.end else above.le x range.end

end Aeneas.Std
