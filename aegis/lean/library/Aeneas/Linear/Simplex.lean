/-! The simplex method of Dutertre and de Moura: finds rational values within bounds, or the bounds that conflict. -/

namespace Aeneas.Linear

/-- Variables in rising order, with coefficients that are not 0. -/
abbrev Row := List (Nat × Rat)

/-- `a + k * b`. -/
partial def Row.addScaled (a : Row) (k : Rat) (b : Row) : Row :=
  match a, b with
  | _, [] => a
  | [], _ => if k == 0 then [] else b.map fun (v, c) => (v, k * c)
  | (u, c) :: as, (v, d) :: bs =>
    if u < v then (u, c) :: addScaled as k b
    else
      let (sum, rest) := if u == v then (c + k * d, as) else (k * d, a)
      if sum == 0 then addScaled rest k bs else (v, sum) :: addScaled rest k bs

def Row.eval (row : Row) (values : Array Rat) : Rat := row.foldl (fun sum (v, c) => sum + c * values[v]!) 0

/-- A bound, and the inequality of type `α` that it came from. -/
structure Bound (α : Type) where
  value : Rat
  reason : α

structure Variable (α : Type) where
  lower : Option (Bound α) := none
  upper : Option (Bound α) := none
  /-- Its definition by the variables that have none. -/
  row : Option Row := none
  deriving Inhabited

structure Tableau (α : Type) where
  variables : Array (Variable α)
  values : Array Rat
  /-- The variable that stands for each sum that has a bound. -/
  sums : List (Row × Nat) := []

/-- Multiples of inequalities whose sum is absurd. -/
abbrev Conflict (α : Type) := List (Rat × α)

namespace Tableau
variable {α : Type}

def new (size : Nat) : Tableau α := { variables := .replicate size {}, values := .replicate size 0 }

/-- Moves a variable that has no row. -/
private def shift (t : Tableau α) (v : Nat) (delta : Rat) : Tableau α :=
  let values := t.variables.size.fold (init := t.values.modify v (· + delta)) fun u _ values =>
    match t.variables[u].row.bind (·.lookup v) with
    | some c => values.modify u (· + c * delta)
    | none => values
  { t with values }

private def variableFor (t : Tableau α) (sum : Row) : Tableau α × Nat :=
  match sum, t.sums.lookup sum with
  | _, some v => (t, v)
  | _, none =>
    if let [(v, _)] := sum.filter (sum.length == 1 && ·.2 == 1) then (t, v) else
    let row := sum.foldl (init := []) fun row (v, c) => Row.addScaled row c (t.variables[v]!.row.getD [(v, 1)])
    let v := t.variables.size
    (⟨t.variables.push { row }, t.values.push (sum.eval t.values), (sum, v) :: t.sums⟩, v)

/-- Adds `0 ≤ sum + constant`. -/
def assert (t : Tableau α) (sum : Row) (constant : Rat) (reason : α) : Except (Conflict α) (Tableau α) := do
  let (_, leading) :: _ := sum | if constant < 0 then throw [(1, reason)] else return t
  let isLower : Bool := 0 < leading
  let (t, v) := t.variableFor (if isLower then sum else Row.addScaled [] (-1) sum)
  let value := if isLower then -constant else constant
  let excludes (x : Rat) : Bool := if isLower then x < value else value < x
  let old := t.variables[v]!
  let (same, opposite) := if isLower then (old.lower, old.upper) else (old.upper, old.lower)
  if same.any (!excludes ·.value) then return t
  if let some other := opposite.filter (excludes ·.value) then throw [(1, reason), (1, other.reason)]
  let bound := some ⟨value, reason⟩
  let new := if isLower then { old with lower := bound } else { old with upper := bound }
  let t := { t with variables := t.variables.set! v new }
  return if old.row.isNone && excludes t.values[v]! then t.shift v (value - t.values[v]!) else t

/-- Defines `entering`, whose coefficient in the `row` of `leaving` is `c`, by the others. -/
private def pivot (t : Tableau α) (leaving entering : Nat) (row : Row) (c : Rat) : Tableau α :=
  let zero := Row.addScaled [] (-c⁻¹) (row.addScaled (-1) [(leaving, 1)])
  let variables := t.variables.mapIdx fun v old =>
    if v == leaving then { old with row := none }
    else if v == entering then { old with row := zero.addScaled 1 [(entering, 1)] }
    else match old.row.bind (·.lookup entering) with
      | some k => { old with row := old.row.map (·.addScaled k zero) }
      | none => old
  { t with variables }

/-- Brings every variable within its bounds. Always choosing the first variable makes this end (Bland's rule). -/
partial def solve (t : Tableau α) : Except (Conflict α) (Tableau α) :=
  let broken := t.variables.zipIdx.findSome? fun ({ lower, upper, row }, v) => do
    let row ← row
    (lower.filter (t.values[v]! < ·.value)).map (v, row, true, ·) <|>
      (upper.filter (·.value < t.values[v]!)).map (v, row, false, ·)
  match broken with
  | none => .ok t
  | some (v, row, mustRise, bound) =>
    let blocking (u : Nat) (c : Rat) : Option (Bound α) :=
      let { lower, upper, .. } := t.variables[u]!
      (if decide (0 < c) == mustRise then upper else lower).filter (·.value == t.values[u]!)
    match row.find? fun (u, c) => (blocking u c).isNone with
    | some (u, c) => ((t.shift u ((bound.value - t.values[v]!) / c)).pivot v u row c).solve
    | none => .error ((1, bound.reason) :: row.filterMap fun (u, c) => (blocking u c).map (c.abs, ·.reason))

end Tableau
end Aeneas.Linear
