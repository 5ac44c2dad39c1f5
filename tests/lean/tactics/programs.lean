import Aeneas
open Aeneas Aeneas.Std Result ControlFlow Error

namespace solution

@[global_simps, irreducible] def MOD : Std.I64 := 1000000007#i64

def total_loop.body (nums : Slice Std.I64) (iter : core.ops.range.Range Std.Usize) (acc : Std.I64) :
  Result (ControlFlow (core.ops.range.Range Std.Usize × Std.I64) Std.I64) := do
  let (o, iter1) ← core.iter.range.IteratorRange.next core.iter.range.StepUsize iter
  match o with
  | none => ok (done acc)
  | some i =>
    let x ← Slice.index_usize nums i
    let acc1 ← acc + x
    ok (cont (iter1, acc1))

def total (nums : Slice Std.I64) : Result Std.I64 := do
  let n := Slice.len nums
  loop (fun (iter, acc) => total_loop.body nums iter acc) ({ start := 0#usize, «end» := n }, 0#i64)

def grid (n : Std.Usize) (x : Std.I64) : Result (alloc.vec.Vec (alloc.vec.Vec Std.I64)) := do
  let row ← alloc.vec.from_elem core.clone.CloneI64 0#i64 n
  let rows ← alloc.vec.from_elem (core.clone.CloneallocvecVec core.clone.CloneI64) row n
  let (first, index_mut_back) ← alloc.vec.Vec.index_mut (core.slice.index.SliceIndexUsizeSlice _) rows 0#usize
  let y ← x % MOD
  let first1 ← alloc.vec.Vec.push first y
  ok (index_mut_back first1)

def halves (x : Std.I64) : Result (Std.I64 × Bool) := do
  let (y, negative) ← if x < 0#i64 then do let y ← -. x; ok (y, ¬ false) else ok (x, false)
  let half ← y / 2#i64
  ok (half, negative)

def triangle (n : Std.U32) : Result Std.U32 := do
  if n = 0#u32 then ok 0#u32
  else
    let m ← n - 1#u32
    let rest ← triangle m
    rest + n
partial_fixpoint

-- 2^n, by a recursive call inside a loop.
mutual
def subsets_loop.body (n i count : Std.U32) : Result (ControlFlow (Std.U32 × Std.U32) Std.U32) := do
  if i < n then
    let below ← subsets i
    let count1 ← count + below
    let i1 ← i + 1#u32
    ok (cont (i1, count1))
  else ok (done count)
partial_fixpoint

def subsets (n : Std.U32) : Result Std.U32 := do
  loop (fun (i, count) => subsets_loop.body n i count) (0#u32, 1#u32)
partial_fixpoint
end

def spin (x : Std.U8) : Result Std.U8 := loop (fun x => ok (cont x)) x

end solution
