import Aeneas
open Aeneas Aeneas.Std Result ControlFlow Error
set_option linter.unusedVariables false
set_option maxHeartbeats 1000000
set_option maxRecDepth 2048

namespace solution

inductive Tree where
| Leaf : Tree
| Node : Std.I64 → Tree → Tree → Tree

@[rust_loop_body]
def tour_loop.body
  (s : Slice Std.I64) (iter : core.ops.range.Range Std.Usize) (sum : Std.I64)
  : Result (ControlFlow ((core.ops.range.Range Std.Usize) × Std.I64) Std.I64) := do
  let (o, iter1) ← core.iter.range.IteratorRange.next core.iter.range.StepUsize iter
  match o with
  | none => ok (done sum)
  | some i =>
    let x ← Slice.index_usize s i
    if x > 0#i64
    then
      let i1 ← x * x
      let sum1 ← sum + i1
      ok (cont (iter1, sum1))
    else ok (cont (iter1, sum))

@[rust_loop]
def tour_loop
  (s : Slice Std.I64) (iter : core.ops.range.Range Std.Usize) (sum : Std.I64) : Result Std.I64 := do
  loop (fun (iter1, sum1) => tour_loop.body s iter1 sum1) (iter, sum)

@[global_simps, irreducible]
def MOD : Std.I64 := 1000000007#i64

def add_to_all (tree : Tree) (amount : Std.I64) : Result Tree := do
  match tree with
  | Tree.Leaf => ok tree
  | Tree.Node value left right =>
    let i ← value + amount
    let i1 ← i % MOD
    let x ← add_to_all left amount
    let x1 ← add_to_all right amount
    ok (Tree.Node i1 x x1)
partial_fixpoint

def tour_less (a : alloc.vec.Vec Std.I64) (b : alloc.vec.Vec Std.I64) : Result Bool := do
  let i := alloc.vec.Vec.len a
  let i1 := alloc.vec.Vec.len b
  ok (i < i1)

@[rust_loop_body]
def has_pair_loop0_loop0.body
  (nums : Slice Std.I64) (target : Std.I64) (i : Std.Usize) (iter : core.ops.range.Range Std.Usize)
  : Result (ControlFlow (core.ops.range.Range Std.Usize) (Option Bool)) := do
  let (o, iter1) ← core.iter.range.IteratorRange.next core.iter.range.StepUsize iter
  match o with
  | none => ok (done none)
  | some j =>
    let i1 ← Slice.index_usize nums i
    let i2 ← Slice.index_usize nums j
    let i3 ← i1 + i2
    if i3 = target
    then ok (done (some true))
    else ok (cont iter1)

@[rust_loop]
def has_pair_loop0_loop0
  (nums : Slice Std.I64) (target : Std.I64) (i : Std.Usize) (iter : core.ops.range.Range Std.Usize)
  : Result (Option Bool) := do
  loop (fun iter1 => has_pair_loop0_loop0.body nums target i iter1) iter

@[rust_loop_body]
def has_pair_loop0.body
  (nums : Slice Std.I64) (target : Std.I64) (iter : core.ops.range.Range Std.Usize)
  : Result (ControlFlow (core.ops.range.Range Std.Usize) Bool) := do
  let (o, iter1) ← core.iter.range.IteratorRange.next core.iter.range.StepUsize iter
  match o with
  | none => ok (done false)
  | some i =>
    let flow ← has_pair_loop0_loop0 nums target i { start := 0#usize, «end» := i }
    match flow with
    | some b => ok (done b)
    | none => ok (cont iter1)

@[rust_loop]
def has_pair_loop0
  (nums : Slice Std.I64) (target : Std.I64) (iter : core.ops.range.Range Std.Usize)
  : Result Bool := do
  loop (fun iter1 => has_pair_loop0.body nums target iter1) iter

def has_pair (nums : Slice Std.I64) (target : Std.I64) : Result Bool := do
  let i := Slice.len nums
  has_pair_loop0 nums target { start := 0#usize, «end» := i }

def tour
  (grid : alloc.vec.Vec (alloc.vec.Vec Std.I64)) (tree : Tree) (from1 : Std.Usize)
  : Result (Bool × (alloc.vec.Vec (alloc.vec.Vec Std.I64)) × Tree) := do
  let v ←
    alloc.vec.Vec.index (core.slice.index.SliceIndexUsizeSlice (alloc.vec.Vec Std.I64)) grid from1
  let s := alloc.vec.Vec.deref v
  let i := Slice.len s
  let sum ← tour_loop s { start := 0#usize, «end» := i } 0#i64
  let (v1, index_mut_back) ←
    alloc.vec.Vec.index_mut (core.slice.index.SliceIndexUsizeSlice (alloc.vec.Vec Std.I64)) grid
        0#usize
  let (i1, index_mut_back1) ←
    alloc.vec.Vec.index_mut (core.slice.index.SliceIndexUsizeSlice Std.I64) v1 from1
  let i2 ← i1 + sum
  let v2 := index_mut_back1 i2
  let grid1 := index_mut_back v2
  let tree1 ← add_to_all tree sum
  let (s1, deref_mut_back) ← lift (alloc.vec.Vec.deref_mut grid1)
  let s2 ← Slice.sort_with s1 tour_less
  let grid2 := deref_mut_back s2
  let v3 ←
    alloc.vec.Vec.index (core.slice.index.SliceIndexUsizeSlice (alloc.vec.Vec Std.I64)) grid2
        0#usize
  let s3 := alloc.vec.Vec.deref v3
  let b ← has_pair s3 sum
  ok (b, grid2, tree1)

end solution
