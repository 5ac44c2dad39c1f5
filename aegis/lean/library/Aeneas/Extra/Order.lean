import Aeneas.Std

/-! Sorting and searching under a function of the program. -/

namespace Aeneas.Std
open Result
variable {T : Type}

/-- Inserts `x` into a list that is sorted from the greatest down. -/
def Items.insertWith (less : T → T → Result Bool) (x : T) : List T → Result (List T)
  | [] => ok [x]
  | y :: rest => do
    let before ← less x y
    if before then
      let sorted ← insertWith less x rest
      ok (y :: sorted)
    else ok (x :: y :: rest)

/-- A stable sort. Up to 20 items it makes the very comparisons that Rust's makes. -/
def Slice.sort_with (s : Slice T) (less : T → T → Result Bool) : Result (Slice T) := do
  let sorted ← s.val.foldlM (fun sorted x => Items.insertWith less x sorted) []
  Slice.ofList sorted.reverse

/-- Halves the `size` items from `base` on until one is left. 64 rounds are enough for any slice. -/
def Items.narrow (items : List T) (order : T → Result Ordering) : (rounds base size : Nat) → Result Nat
  | 0, base, _ => ok base
  | rounds + 1, base, size =>
    if size ≤ 1 then ok base
    else do
      let item ← ofOption items[base + size / 2]? .arrayOutOfBounds
      let found ← order item
      narrow items order rounds (if found = .gt then base else base + size / 2) (size - size / 2)

/-- `binary_search_by`, with the probes of Rust 1.96, so that it finds the same one of several equal items. -/
def Slice.search_with (s : Slice T) (order : T → Result Ordering) : Result (core.result.Result Usize Usize) := do
  let base ← Items.narrow s.val order 64 0 s.val.length
  match s.val[base]? with
  | none => ok (.Err 0#usize)
  | some item =>
    let found ← order item
    let position ← UScalar.tryMk .Usize (if found = .lt then base + 1 else base)
    ok (if found = .eq then .Ok position else .Err position)

end Aeneas.Std
