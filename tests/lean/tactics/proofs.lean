open solution

theorem total_correct (nums : Slice I64) (short : nums.val.length ≤ 1000) (small : ∀ x ∈ nums.val, x.val.natAbs ≤ 50) :
    total nums ⦃ r => r.val = (nums.val.map (·.val)).sum ⦄ := by
  unfold total
  apply loop.spec_decr_nat (measure := fun (iter, _) => iter.end.val - iter.start.val)
    (inv := fun (iter, acc) => iter.end.val = nums.val.length ∧ acc.val.natAbs ≤ 50 * iter.start.val ∧
      acc.val = ((nums.val.take iter.start.val).map (·.val)).sum)
  · rintro ⟨iter, acc⟩ ⟨whole, bounded, sum⟩
    unfold total_loop.body
    step*
    · rwa [List.take_of_length_le (by scalar_tac)] at sum
    · have := small x (x_post ▸ List.getElem_mem _); scalar_tac
    · have := small x (x_post ▸ List.getElem_mem _); scalar_tac
    · have := small x (x_post ▸ List.getElem_mem _)
      subst o_post1
      rw [o_post3, List.take_succ_eq_append_getElem (by scalar_tac), List.map_append, List.sum_append, ← sum, ← x_post]
      simp only [List.map_singleton, List.sum_singleton]
      scalar_tac
  · simp

theorem grid_shape (n : Usize) (x : I64) (h : 0 < n.val ∧ n.val ≤ 100) : grid n x ⦃ r => r.val.length = n.val ⦄ := by
  unfold grid
  step as ⟨row, zeros⟩
  step with alloc.vec.from_elem_spec as ⟨rows, copies, _⟩
  step
  have : first = row := by simp [first_post1, copies]
  step*

theorem halves_spec (x : I64) (h : x.val ≠ I64.min) :
    halves x ⦃ half negative => half.val = x.val.natAbs / 2 ∧ (negative = true ↔ x.val < 0) ⦄ := by
  unfold halves
  split <;> step*

@[step] theorem triangle_bound (n : U32) (h : n.val ≤ 1000) : triangle n ⦃ r => r.val ≤ 1000 * n.val ⦄ := by
  unfold triangle
  step*
termination_by n.val
decreasing_by scalar_tac

example : (do let x ← triangle 9#u32; x + 1#u32) ⦃ r => r.val ≤ 9001 ⦄ := by step*

example (f : U8 → Result U8) (spec : ∀ x, x.val < 9 → f x ⦃ y => y.val = x.val + 1 ⦄) :
    (do let y ← f 3#u8; f y) ⦃ r => r = 5#u8 ⦄ := by step*

example (x : I64) : (do let y ← lift (IScalar.hcast .U8 x); ok y) ⦃ r => r.val = x.val % 256 ⦄ := by step*
example (x : U32) : (do let y ← lift (UScalar.hcast .I64 x); y + y) ⦃ r => r.val = 2 * x.val ⦄ := by step*
example (n : U32) (h : n.val < 20) : 1#i64 <<< n ⦃ r => r.val = 2 ^ n.val ⦄ := by step*
example (x : I64) : (do let y ← lift (x &&& 1#i64); y + 1#i64) ⦃ r => 1 ≤ r.val ∧ r.val ≤ 2 ⦄ := by step*
example (x y : I32) (h : 0 < y.val) : x % y ⦃ r => r.val.natAbs < y.val ⦄ := by step*
example (x : I32) (h : x.val.tmod 2 = 0) (_ : 0 ≤ x.val) : (x.val + 1).tmod 2 = 1 := by scalar_tac
example (x y : U8) : (do let z ← core.cmp.Ord.max.default core.cmp.OrdU8 x y; z - y) ⦃ r => r ≤ x ⦄ := by step*
example (s : Slice I64) (i : Usize) (h : i < s.len) : s.index_usize i ⦃ r => r = s.val[i.val]! ⦄ := by step*
example (s : Slice U8) (_ : ∀ i < s.val.length, s.val[i]!.val < 9) (h : 3 < s.len.val) : s.val[2]! < 9#u8 := by grind

example (v : alloc.vec.Vec I64) (h : 0 < v.val.length) :
    (do let (o, w) ← alloc.vec.Vec.pop Global v; let x ← core.option.Option.unwrap o; alloc.vec.Vec.push w x)
      ⦃ r => r.val.length = v.val.length ⦄ := by step*

example (v : alloc.vec.Vec I64) :
    (do let (s, back) ← lift (alloc.vec.Vec.deref_mut v); let t ← alloc.slice.Slice.sort core.cmp.OrdI64 s; ok (back t))
      ⦃ r => r.val.Perm v.val ⦄ := by step*

example (it : core.iter.adapters.rev.Rev (core.ops.range.Range Usize)) :
    (do
      let (o, _) ← core.iter.adapters.rev.Rev.Insts.CoreIterTraitsIteratorIterator.next
        (core.ops.range.Range.Insts.DoubleEndedIterator core.iter.range.StepUsize) it
      match o with
      | none => ok it.iter.end
      | some i => i + 1#usize) ⦃ r => r = it.iter.end ⦄ := by step*

def count_loop.body (n i : Usize) : Result (ControlFlow Usize Usize) := do
  if i < n then
    let i1 ← i + 1#usize
    ok (cont i1)
  else ok (done i)

def count_loop (n i : Usize) : Result Usize := do loop (fun i => count_loop.body n i) i

theorem count_loop_spec (n i : Usize) (h : i.val ≤ n.val) : count_loop n i ⦃ r => r = n ⦄ := by
  unfold count_loop
  apply loop.spec_decr_nat (measure := fun i => n.val - i.val) (inv := fun i => i.val ≤ n.val)
  · intro i h
    unfold count_loop.body
    step*
  · exact h
