import Aeneas.Std.Traits

/-! Slices and arrays, as lists with a proof about their length. -/

namespace Aeneas.Std
open Result

variable {T U I Output : Type} {n : Usize}

structure Slice (T : Type) where
  val : List T
  property : val.length ≤ Usize.max

structure Array (T : Type) (n : Usize) where
  val : List T
  property : val.length = n.val

structure core.ops.range.Range (Idx : Type) where
  (start «end» : Idx)

structure core.ops.range.RangeFrom (Idx : Type) where
  start : Idx

structure core.ops.range.RangeTo (Idx : Type) where
  «end» : Idx

namespace Slice

@[ext] theorem eq_of_val_eq {s t : Slice T} (h : s.val = t.val) : s = t := by cases s; cases t; cases h; rfl

def new (T : Type) : Slice T := ⟨[], Nat.zero_le _⟩

instance : Inhabited (Slice T) := ⟨new T⟩
instance [DecidableEq T] : DecidableEq (Slice T) :=
  fun s t => decidable_of_iff (s.val = t.val) ⟨eq_of_val_eq, congrArg val⟩
instance [Repr T] : Repr (Slice T) := ⟨fun s => reprPrec s.val⟩

abbrev length (s : Slice T) : Nat := s.val.length
def len (s : Slice T) : Usize := ⟨s.val.length, s.property⟩

def ofList (items : List T) : Result (Slice T) :=
  if h : items.length ≤ Usize.max then ok ⟨items, h⟩ else fail .maximumSizeExceeded

def set (s : Slice T) (i : Usize) (x : T) : Slice T := ⟨s.val.set i.val x, by simpa using s.property⟩
def take (s : Slice T) (count : Nat) : Slice T := ⟨s.val.take count, Nat.le_trans (List.length_take_le' ..) s.property⟩

def drop (s : Slice T) (count : Usize) : Slice T :=
  ⟨s.val.drop count.val, Nat.le_trans (List.drop_sublist ..).length_le s.property⟩

/-- `s` with `part` written from `start` on. Rust cannot change a borrowed part's length, so it always fits. -/
def splice (s : Slice T) (start : Nat) (part : Slice T) : Slice T :=
  if h : start + part.val.length ≤ s.val.length then
    ⟨s.val.take start ++ part.val ++ s.val.drop (start + part.val.length), by
      have := s.property
      simp only [List.length_append, List.length_take, List.length_drop]
      omega⟩
  else s

def index_usize (s : Slice T) (i : Usize) : Result T := ofOption s.val[i.val]? .arrayOutOfBounds

def index_mut_usize (s : Slice T) (i : Usize) : Result (T × (T → Slice T)) := do
  let x ← s.index_usize i
  ok (x, s.set i)

def update (s : Slice T) (i : Usize) (x : T) : Result (Slice T) := do
  let _ ← s.index_usize i
  ok (s.set i x)

def subslice (s : Slice T) (r : core.ops.range.Range Usize) : Result (Slice T) :=
  if r.start.val ≤ r.end.val ∧ r.end.val ≤ s.val.length then ok ((s.take r.end.val).drop r.start)
  else fail .arrayOutOfBounds

def subslice_mut (s : Slice T) (r : core.ops.range.Range Usize) : Result (Slice T × (Slice T → Slice T)) := do
  let part ← s.subslice r
  ok (part, s.splice r.start.val)

end Slice

/-! ### Indexing through traits -/

structure core.ops.index.Index (Self Idx Output : Type) where
  index : Self → Idx → Result Output

structure core.ops.index.IndexMut (Self Idx Output : Type) where
  indexInst : Index Self Idx Output
  index_mut : Self → Idx → Result (Output × (Output → Self))

namespace core.slice.index

structure SliceIndex (Self T Output : Type) where
  index : Self → T → Result Output
  index_mut : Self → T → Result (Output × (Output → T))

abbrev SliceIndexUsizeSlice (T : Type) : SliceIndex Usize (Slice T) T :=
  ⟨fun i s => s.index_usize i, fun i s => s.index_mut_usize i⟩

abbrev SliceIndexRangeUsizeSlice (T : Type) : SliceIndex (ops.range.Range Usize) (Slice T) (Slice T) :=
  ⟨fun r s => s.subslice r, fun r s => s.subslice_mut r⟩

abbrev SliceIndexRangeFromUsizeSlice (T : Type) : SliceIndex (ops.range.RangeFrom Usize) (Slice T) (Slice T) :=
  ⟨fun r s => s.subslice ⟨r.start, s.len⟩, fun r s => s.subslice_mut ⟨r.start, s.len⟩⟩

abbrev SliceIndexRangeToUsizeSlice (T : Type) : SliceIndex (ops.range.RangeTo Usize) (Slice T) (Slice T) :=
  ⟨fun r s => s.subslice ⟨0#usize, r.end⟩, fun r s => s.subslice_mut ⟨0#usize, r.end⟩⟩

abbrev Slice.index (inst : SliceIndex I (Slice T) Output) (s : Slice T) (i : I) := inst.index i s
abbrev Slice.index_mut (inst : SliceIndex I (Slice T) Output) (s : Slice T) (i : I) := inst.index_mut i s

end core.slice.index

open core.slice.index (SliceIndex)

abbrev core.ops.index.IndexSlice (inst : SliceIndex I (Slice T) Output) : Index (Slice T) I Output :=
  ⟨fun s i => inst.index i s⟩

abbrev core.ops.index.IndexMutSlice (inst : SliceIndex I (Slice T) Output) : IndexMut (Slice T) I Output :=
  ⟨IndexSlice inst, fun s i => inst.index_mut i s⟩

/-! ### Arrays -/

namespace Array

@[ext] theorem eq_of_val_eq {a b : Array T n} (h : a.val = b.val) : a = b := by cases a; cases b; cases h; rfl

def make (n : Usize) (items : List T) (h : items.length = n.val := by rfl) : Array T n := ⟨items, h⟩
def «repeat» (n : Usize) (x : T) : Array T n := ⟨List.replicate n.val x, List.length_replicate⟩

instance [Inhabited T] : Inhabited (Array T n) := ⟨.repeat n default⟩
instance [DecidableEq T] : DecidableEq (Array T n) :=
  fun a b => decidable_of_iff (a.val = b.val) ⟨eq_of_val_eq, congrArg val⟩
instance [Repr T] : Repr (Array T n) := ⟨fun a => reprPrec a.val⟩

abbrev length (a : Array T n) : Nat := a.val.length
def set (a : Array T n) (i : Usize) (x : T) : Array T n := ⟨a.val.set i.val x, by simpa using a.property⟩
def to_slice (a : Array T n) : Slice T := ⟨a.val, Nat.le_trans (Nat.le_of_eq a.property) n.hBounds⟩
def from_slice (a : Array T n) (s : Slice T) : Array T n := if h : s.val.length = n.val then ⟨s.val, h⟩ else a
abbrev to_slice_mut (a : Array T n) : Slice T × (Slice T → Array T n) := (a.to_slice, a.from_slice)
def index_usize (a : Array T n) (i : Usize) : Result T := a.to_slice.index_usize i

def index_mut_usize (a : Array T n) (i : Usize) : Result (T × (T → Array T n)) := do
  let x ← a.index_usize i
  ok (x, a.set i)

def update (a : Array T n) (i : Usize) (x : T) : Result (Array T n) := do
  let _ ← a.index_usize i
  ok (a.set i x)

end Array

abbrev core.array.Array.index (inst : core.ops.index.Index (Slice T) I Output) (a : Array T n) (i : I) :=
  inst.index a.to_slice i

abbrev core.array.Array.index_mut (inst : core.ops.index.IndexMut (Slice T) I Output) (a : Array T n) (i : I) :
    Result (Output × (Output → Array T n)) := do
  let found ← inst.index_mut a.to_slice i
  ok (found.1, fun x => a.from_slice (found.2 x))

end Aeneas.Std
