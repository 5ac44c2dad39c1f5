import Aeneas.Std.Slice

/-! Vectors, which are slices under another name, and the methods of both. -/

namespace Aeneas.Std
open Result core.clone core.cmp
open core.slice.index (SliceIndex)

variable {T U I Output : Type} {n : Usize}

abbrev alloc.vec.Vec (T : Type) := Slice T

/-! ### On lists, through an element type's traits -/

namespace Items

def clone (inst : Clone T) : List T → Result (List T)
  | [] => ok []
  | x :: rest => do
    let y ← inst.clone x
    let ys ← clone inst rest
    ok (y :: ys)

/-- As in Rust, the last copy is `x` itself, and no allocation passes `isize::MAX`. -/
def copies (inst : Clone T) (x : T) (count : Nat) : Result (List T) :=
  if Isize.max < count then fail .maximumSizeExceeded
  else if count ≤ 1 then ok (List.replicate count x)
  else do
    let y ← inst.clone x
    ok (List.replicate (count - 1) y ++ [x])

def contains (inst : PartialEq T T) (wanted : T) : List T → Result Bool
  | [] => ok false
  | x :: rest => do
    let same ← inst.eq x wanted
    if same then ok true else contains inst wanted rest

def eq (inst : PartialEq T U) : List T → List U → Result Bool
  | x :: xs, y :: ys => do
    let same ← inst.eq x y
    if same then eq inst xs ys else ok false
  | _, _ => ok true

def partial_cmp (inst : PartialOrd T T) : List T → List T → Result (Option Ordering)
  | x :: xs, y :: ys => do
    let order ← inst.partial_cmp x y
    if order = some .eq then partial_cmp inst xs ys else ok order
  | xs, ys => ok (some (compare xs.length ys.length))

def insert (inst : PartialOrd T T) (x : T) : List T → Result (List T)
  | [] => ok [x]
  | y :: rest => do
    let less ← inst.lt y x
    if less then
      let sorted ← insert inst x rest
      ok (y :: sorted)
    else ok (x :: y :: rest)

/-- Stable, and by insertion so that the kernel can run it. -/
def sort (inst : PartialOrd T T) : List T → Result (List T)
  | [] => ok []
  | x :: rest => do
    let sorted ← sort inst rest
    insert inst x sorted

end Items

/-! ### Slices -/

namespace core.slice.Slice

def is_empty (s : Slice T) : Result Bool := ok s.val.isEmpty
def first (s : Slice T) : Result (Option T) := ok s.val.head?
def last (s : Slice T) : Result (Option T) := ok s.val.getLast?
def reverse (s : Slice T) : Slice T := ⟨s.val.reverse, by simpa using s.property⟩
def contains (inst : PartialEq T T) (s : Slice T) (x : T) : Result Bool := Items.contains inst x s.val
def get (inst : SliceIndex I (Slice T) Output) (s : Slice T) (i : I) := ok (Option.ofResult (inst.index i s))

/-- Undefined behaviour counts as a failure. -/
abbrev get_unchecked (inst : SliceIndex I (Slice T) Output) (s : Slice T) (i : I) := inst.index i s

def swap (s : Slice T) (i j : Usize) : Result (Slice T) := do
  let x ← s.index_usize i
  let y ← s.index_usize j
  ok ((s.set i y).set j x)

def fill (inst : Clone T) (s : Slice T) (x : T) : Result (Slice T) := Items.copies inst x s.val.length >>= Slice.ofList

def copy_from_slice (_ : core.marker.Copy T) (s source : Slice T) : Result (Slice T) :=
  if s.val.length = source.val.length then ok source else fail .panic

def split_at (s : Slice T) (i : Usize) : Result (Slice T × Slice T) :=
  if i.val ≤ s.val.length then ok (s.take i.val, s.drop i) else fail .panic

end core.slice.Slice

def core.slice.cmp.PartialEqSlice.eq (inst : PartialEq T U) (s : Slice T) (t : Slice U) : Result Bool :=
  if s.val.length = t.val.length then Items.eq inst s.val t.val else ok false

def core.slice.cmp.PartialEqSlice.ne (inst : PartialEq T U) (s : Slice T) (t : Slice U) : Result Bool := do
  let same ← PartialEqSlice.eq inst s t
  ok (!same)

namespace Slice.Insts.CoreCmpPartialOrdSlice

def partial_cmp (inst : PartialOrd T T) (s t : Slice T) := Items.partial_cmp inst s.val t.val
def lt (inst : PartialOrd T T) (s t : Slice T) := ordered Ordering.isLT (partial_cmp inst) s t
def le (inst : PartialOrd T T) (s t : Slice T) := ordered Ordering.isLE (partial_cmp inst) s t
def gt (inst : PartialOrd T T) (s t : Slice T) := ordered Ordering.isGT (partial_cmp inst) s t
def ge (inst : PartialOrd T T) (s t : Slice T) := ordered Ordering.isGE (partial_cmp inst) s t

end Slice.Insts.CoreCmpPartialOrdSlice

def alloc.slice.Slice.to_vec (inst : Clone T) (s : Slice T) : Result (alloc.vec.Vec T) :=
  Items.clone inst s.val >>= Slice.ofList

abbrev alloc.slice.Slice.into_vec (s : Slice T) : alloc.vec.Vec T := s

def alloc.slice.Slice.sort (inst : core.cmp.Ord T) (s : Slice T) : Result (Slice T) :=
  Items.sort inst.partialOrdInst s.val >>= Slice.ofList

/-! ### Vectors -/

namespace alloc.vec

def from_elem (inst : Clone T) (x : T) (count : Usize) : Result (Vec T) :=
  Items.copies inst x count.val >>= Slice.ofList

namespace Vec

abbrev new (T : Type) : Vec T := Slice.new T
abbrev with_capacity (T : Type) (_ : Usize) : Vec T := Slice.new T
abbrev len (v : Vec T) : Usize := Slice.len v
abbrev deref (v : Vec T) : Slice T := v
abbrev deref_mut (v : Vec T) : Slice T × (Slice T → Vec T) := (v, fun s => s)
abbrev index (inst : SliceIndex I (Slice T) Output) (v : Vec T) (i : I) : Result Output := inst.index i v

abbrev index_mut (inst : SliceIndex I (Slice T) Output) (v : Vec T) (i : I) : Result (Output × (Output → Vec T)) :=
  inst.index_mut i v

abbrev is_empty (_ : Type) (v : Vec T) : Result Bool := core.slice.Slice.is_empty v
def clear (_ : Type) (_ : Vec T) : Result (Vec T) := ok (new T)
def truncate (_ : Type) (v : Vec T) (count : Usize) : Result (Vec T) := ok (v.take count.val)
def push (v : Vec T) (x : T) : Result (Vec T) := Slice.ofList (v.val ++ [x])
def pop (_ : Type) (v : Vec T) : Result (Option T × Vec T) := ok (v.val.getLast?, v.take (v.val.length - 1))

def insert (v : Vec T) (i : Usize) (x : T) : Result (Vec T) :=
  if i.val ≤ v.val.length then Slice.ofList (v.val.insertIdx i.val x) else fail .arrayOutOfBounds

def remove (_ : Type) (v : Vec T) (i : Usize) : Result (T × Vec T) := do
  let x ← v.index_usize i
  ok (x, ⟨v.val.eraseIdx i.val, Nat.le_trans (List.length_eraseIdx_le ..) v.property⟩)

def extend_from_slice (inst : Clone T) (v : Vec T) (s : Slice T) : Result (Vec T) := do
  let added ← Items.clone inst s.val
  Slice.ofList (v.val ++ added)

def resize (inst : Clone T) (v : Vec T) (count : Usize) (x : T) : Result (Vec T) :=
  if Isize.max < count.val then fail .maximumSizeExceeded
  else do
    let added ← Items.copies inst x (count.val - v.val.length)
    Slice.ofList (v.val.take count.val ++ added)

end Vec

abbrev CloneVec.clone (inst : Clone T) (v : Vec T) := alloc.slice.Slice.to_vec inst v
abbrev partial_eq.PartialEqVec.eq (inst : PartialEq T U) (v : Vec T) (w : Vec U) :=
  core.slice.cmp.PartialEqSlice.eq inst v w
abbrev partial_eq.PartialEqVec.ne (inst : PartialEq T U) (v : Vec T) (w : Vec U) :=
  core.slice.cmp.PartialEqSlice.ne inst v w

end alloc.vec

def core.clone.CloneallocvecVec (inst : Clone T) : Clone (alloc.vec.Vec T) := { clone := alloc.slice.Slice.to_vec inst }

def core.cmp.PartialEqVec (inst : PartialEq T U) : PartialEq (alloc.vec.Vec T) (alloc.vec.Vec U) :=
  { eq := core.slice.cmp.PartialEqSlice.eq inst }

/-! ### Arrays -/

def core.array.CloneArray.clone (inst : Clone T) (a : Array T n) : Result (Array T n) := do
  let copy ← alloc.slice.Slice.to_vec inst a.to_slice
  ok (a.from_slice copy)

def core.clone.CloneArray (n : Usize) (inst : Clone T) : Clone (Array T n) :=
  { clone := core.array.CloneArray.clone inst }

abbrev core.array.equality.PartialEqArray.eq (inst : PartialEq T U) (a : Array T n) (b : Array U n) :=
  core.slice.cmp.PartialEqSlice.eq inst a.to_slice b.to_slice

abbrev core.array.equality.PartialEqArray.ne (inst : PartialEq T U) (a : Array T n) (b : Array U n) :=
  core.slice.cmp.PartialEqSlice.ne inst a.to_slice b.to_slice

end Aeneas.Std
