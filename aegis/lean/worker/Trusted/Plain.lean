import Lean.Environment
import Lean.Util.FindExpr
/-!
Keeps the kernel away from its known faults (see `docs/trust.md`). Each published proof of `False` for the pinned
version starts from an inductive type whose sort, or whose mention of itself, shows only after computing.
-/
namespace Trusted
open Lean

/-- Whether the type ends in a sort, and it and those declared with it occur in its constructors only as themselves,
at its own parameters, under binders and other inductive types. -/
private partial def isPlain (env : Kernel.Environment) (type : InductiveVal) : Bool :=
  let isOwn (e : Expr) := type.all.any e.isConstOf
  let isForeign (e : Expr) := (e.find? isOwn).isNone
  let rec plain (depth : Nat) (e : Expr) : Bool := isForeign e || match e with
    | .forallE _ domain body _ | .lam _ domain body _ => plain depth domain && plain (depth + 1) body
    | _ => e.withApp fun head arguments =>
      if isOwn head then
        head.constLevels! == type.levelParams.map .param && arguments.all isForeign && type.numParams ≤ depth
          && (List.range type.numParams).all fun i => arguments[i]? == some (.bvar (depth - 1 - i))
      else head.constName?.bind env.find? matches some (.inductInfo _) && arguments.all (plain depth)
  type.type.getForallBody.isSort && type.ctors.all fun name => (env.find? name).any (plain 0 ·.type)

/-- An inductive type of the task or the proof that is not plain. -/
def computedType? (env : Kernel.Environment) : Option Name :=
  env.constants.map₂.foldl (init := none) fun found name info =>
    match info with
    | .inductInfo type => if isPlain env type then found else some name
    | _ => found

end Trusted
