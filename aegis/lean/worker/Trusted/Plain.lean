import Lean.Environment
import Lean.Util.FindExpr
/-!
Keeps the kernel away from its known faults (see `docs/trust.md`). Each published proof of `False` for the pinned
version starts from an inductive type whose sort, or whose mention of itself, shows only after computing.
-/
namespace Trusted
open Lean

/-- Whether each type ends in a sort, and occurs in constructors only as itself, at the declaration's own parameters,
under binders and other inductive types. -/
partial def isPlain (env : Kernel.Environment) : Declaration → Bool
  | .inductDecl levels parameters types _ =>
    let isOwn (e : Expr) := types.any (e.isConstOf ·.name)
    let isForeign (e : Expr) := (e.find? isOwn).isNone
    let rec plain (depth : Nat) (e : Expr) : Bool := isForeign e || match e with
      | .forallE _ domain body _ | .lam _ domain body _ => plain depth domain && plain (depth + 1) body
      | _ => e.withApp fun head arguments =>
        if isOwn head then
          head.constLevels! == levels.map .param && arguments.all isForeign && parameters ≤ depth
            && (List.range parameters).all fun i => arguments[i]? == some (.bvar (depth - 1 - i))
        else head.constName?.bind env.find? matches some (.inductInfo _) && arguments.all (plain depth)
    types.all fun type => type.type.getForallBody.isSort && type.ctors.all (plain 0 ·.type)
  | _ => true

end Trusted
