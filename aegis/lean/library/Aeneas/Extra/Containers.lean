import Aeneas.Std

/-! More methods of options, slices and vectors, under the names of the axioms that upstream leaves. -/

namespace Aeneas.Std
open Result core.clone core.cmp
open core.slice.index (SliceIndex)

variable {T I Output A : Type} {n : Usize}

namespace core.option

def Option.Insts.CoreCloneClone.clone (inst : Clone T) : Option T → Result (Option T)
  | none => ok none
  | some x => do
    let y ← inst.clone x
    ok (some y)

abbrev OptionShared0T.cloned (inst : Clone T) := Option.Insts.CoreCloneClone.clone inst
abbrev OptionShared0T.copied (_ : core.marker.Copy T) (o : Option T) : Result (Option T) := ok o
abbrev Option.as_ref (o : Option T) : Result (Option T) := ok o
abbrev Option.as_mut (o : Option T) : Result (Option T × (Option T → Option T)) := ok (o, fun changed => changed)
abbrev Option.or (o other : Option T) : Result (Option T) := ok (if o.isSome then o else other)
abbrev Option.replace (o : Option T) (x : T) : Result (Option T × Option T) := ok (o, some x)

end core.option

def core.mem.take (inst : core.default.Default T) (place : T) : Result (T × T) := do
  let empty ← inst.default
  ok (place, empty)

namespace core.slice.Slice

def get_mut (inst : SliceIndex I (Slice T) Output) (s : Slice T) (i : I) :
    Result (Option Output × (Option Output → Slice T)) :=
  match inst.index_mut i s with
  | ok (x, back) => ok (some x, fun changed => back (changed.getD x))
  | _ => ok (none, fun _ => s)

abbrev first_mut (s : Slice T) := get_mut (index.SliceIndexUsizeSlice T) s 0#usize
abbrev last_mut (s : Slice T) := get_mut (index.SliceIndexUsizeSlice T) s (.wrap .Usize (s.val.length - 1))

def starts_with (inst : PartialEq T T) (s part : Slice T) : Result Bool :=
  cmp.PartialEqSlice.eq inst part (s.take part.val.length)

def ends_with (inst : PartialEq T T) (s part : Slice T) : Result Bool :=
  cmp.PartialEqSlice.eq inst part (s.drop (UScalar.saturating_sub s.len part.len))

def rotate_left (s : Slice T) (count : Usize) : Result (Slice T) := do
  let (front, back) ← split_at s count
  Slice.ofList (back.val ++ front.val)

def rotate_right (s : Slice T) (count : Usize) : Result (Slice T) := do
  let kept ← s.len - count
  rotate_left s kept

end core.slice.Slice

abbrev Slice.Insts.AllocBorrowToOwnedVec.to_owned (inst : Clone T) := alloc.slice.Slice.to_vec inst

/-- What follows `kept` once each item equal to the last one kept is gone. -/
def Items.dedup (inst : PartialEq T T) (kept : T) : List T → Result (List T)
  | [] => ok [kept]
  | x :: rest => do
    let same ← inst.eq x kept
    if same then dedup inst kept rest
    else
      let later ← dedup inst x rest
      ok (kept :: later)

abbrev core.core.clone.CloneGlobal := BuiltinClone Global

namespace alloc.vec

abbrev FromVecArray.from (a : Array T n) : Result (Vec T) := ok a.to_slice
abbrev Vec.Insts.CoreDefaultDefault.default (T : Type) : Result (Vec T) := ok (Vec.new T)
abbrev Vec.as_slice (_ : Type) (v : Vec T) : Result (Slice T) := ok v
abbrev Vec.split_off (_ : Clone A) (v : Vec T) (i : Usize) := Prod.swap <$> core.slice.Slice.split_at v i

def Vec.append (_ : Type) (v other : Vec T) : Result (Vec T × Vec T) := do
  let joined ← Slice.ofList (v.val ++ other.val)
  ok (joined, Vec.new T)

def Vec.swap_remove (_ : Type) (v : Vec T) (i : Usize) : Result (T × Vec T) := do
  let x ← v.index_usize i
  ok (x, (v.set i (v.val.getLastD x)).take (v.val.length - 1))

def Vec.dedup (_ : Type) (inst : PartialEq T T) (v : Vec T) : Result (Vec T) :=
  match v.val with
  | [] => ok v
  | first :: rest => Items.dedup inst first rest >>= Slice.ofList

end alloc.vec

/-- The items to come. -/
abbrev core.array.iter.IntoIter (T : Type) (_ : Usize) := Slice T

abbrev Array.Insts.CoreIterTraitsCollectIntoIteratorTIntoIter.into_iter (a : Array T n) :
    Result (core.array.iter.IntoIter T n) := ok a.to_slice

abbrev core.array.iter.IntoIter.Insts.CoreIterTraitsIteratorIterator.next (it : Slice T) :=
  alloc.vec.into_iter.IteratorIntoIter.next it

end Aeneas.Std
