import Aeneas.Std.Result

/-! The notation of translations and statements. It decides what their text means, so it counts as a definition. -/

namespace Aeneas.Std
open Lean

/-- `f x ⦃ r => post ⦄`: the call ends, does not fail, and `post` holds. Several names take a tuple apart. -/
syntax:54 term:55 " ⦃ " term:max+ " => " term " ⦄" : term
syntax:54 (priority := low) term:55 " ⦃ " term " ⦄" : term

private partial def predicate (body : Term) : List Term → MacroM Term
  | [] => pure body
  | [binder] => bindOne binder body
  | binder :: rest => do ``(uncurry $(← bindOne binder (← predicate body rest)))
where
  bindOne (binder body : Term) : MacroM Term :=
    match binder with
    | `(($first, $rest,*)) => predicate body (first :: rest.getElems.toList)
    | _ => `(fun $binder => $body)

macro_rules
  | `($call ⦃ $binders* => $post ⦄) => do ``(WP.spec $call $(← predicate post binders.toList))
  | `($call ⦃ $post ⦄) => ``(WP.spec $call $post)

@[app_unexpander WP.spec] def unexpandSpec : PrettyPrinter.Unexpander
  | `($_ $call fun $r:ident => $post) => `($call ⦃ $r => $post ⦄)
  | `($_ $call $post) => `($call ⦃ $post ⦄)
  | _ => throw ()

-- Translations switch off two linters that only Mathlib has.
macro_rules
  | `(command| set_option $name:ident false) =>
    if [`linter.dupNamespace, `linter.hashCommand].contains name.getId then pure mkNullNode
    else Macro.throwUnsupported

/-! ### `do`

Core's `do` copies the rest of a block, as a join point, into each branch of `let x ← if …`, so that simplifying `n`
such lines gives `2^n` copies. Where `Result` is open, a block of plain `let`s, `if`s and `match`es becomes nested binds
instead. Any other block is left to core. -/

/-- Rust has no propositions: a comparison that is stored or returned is a `Bool`. -/
private partial def asValue (term : Term) : MacroM Term :=
  match term with
  | `(¬ $_) | `($_ = $_) | `($_ < $_) | `($_ <= $_) | `($_ > $_) | `($_ >= $_) => `(($term : Bool))
  | `(($first, $rest,*)) => do `(($(← asValue first), $(← rest.getElems.mapM asValue),*))
  | `(($inner)) => do `(($(← asValue inner)))
  | `($f:ident $value) => if [`ok, `some].contains f.getId then do `($f $(← asValue value)) else pure term
  | _ => pure term

private def elements (block : Syntax) : List (TSyntax `doElem) :=
  let items := if block.isOfKind `Lean.Parser.Term.doSeqBracketed then block[1] else block[0]
  items.getArgs.toList.map (⟨·[0]⟩)

private partial def binds : List (TSyntax `doElem) → MacroM Term
  | [] => Macro.throwUnsupported
  | [last] => withRef last do
    match last with
    | `(doElem| $action:term) => asValue action
    | `(doElem| do $block) => binds (elements block)
    | `(doElem| if $c:term then $yes $[else if $cs:term then $blocks]* else $no) => do
      let final ← binds (elements no)
      (#[(c, yes)] ++ cs.zip blocks).foldrM (init := final) fun (c, block) otherwise => do
        let chosen ← binds (elements block)
        `(if $c then $chosen else $otherwise)
    | `(doElem| match $[$values:term],* with $[| $[$patterns,*]|* => $blocks]*) =>
      let arms ← blocks.mapM fun block => binds (elements block)
      `(match $[$values:term],* with $[| $[$patterns,*]|* => $arms]*)
    | _ => Macro.throwUnsupported
  | first :: rest => withRef first do
    let rest ← binds rest
    match first with
    | `(doElem| let $x:ident := $value) => `(let $x := $(← asValue value); $rest)
    | `(doElem| let $declaration:letDecl) => `(let $declaration:letDecl; $rest)
    | `(doElem| let $x:ident $[: $type]? ← $action) =>
      ``(Bind.bind $(← binds [action]) fun $x:ident $[: $type]? => $rest)
    | `(doElem| let $pattern:term ← $action:doElem) => ``(Bind.bind $(← binds [action]) fun $pattern => $rest)
    | _ => ``(Bind.bind $(← binds [first]) fun (_ : PUnit) => $rest)

namespace Result

scoped macro_rules
  | `(do $block) => do
    if (block.raw.find? (·.isOfKind `Lean.Parser.Term.nestedAction)).isSome then Macro.throwUnsupported
    binds (elements block)

end Result

/-! ### One text for many integer types -/

private def rename (words : List (String × String)) : Name → Name
  | .str parent part => .str (rename words parent) (words.foldl (fun s (old, new) => s.replace old new) part)
  | name => name

private partial def substitute (words : List (String × String)) : Syntax → Syntax
  | .ident info text name _ => .ident info text (rename words name) []
  | .node info kind children => .node info kind (children.map (substitute words))
  | other => other

private def instantiate (commands : Array Command) (variants : List (List (String × String))) : Syntax :=
  mkNullNode <| variants.toArray.flatMap fun words => commands.map (substitute words ·.raw)

private def widths (sign : String) : List (List (String × String)) :=
  ["8", "16", "32", "64", "128", "size"].map fun width => [("SCALAR", sign ++ "Scalar"), ("INT", sign ++ width)]

/-- Repeats commands with `SCALAR`, inside names, replaced by `UScalar` and by `IScalar`. -/
macro "each_sign% " "(" commands:command* ")" : command =>
  pure ⟨instantiate commands [[("SCALAR", "UScalar")], [("SCALAR", "IScalar")]]⟩

/-- Repeats commands with `INT`, inside names, replaced by `U8`, `U16`, …, and `SCALAR` by `UScalar`. -/
macro "each_unsigned% " "(" commands:command* ")" : command => pure ⟨instantiate commands (widths "U")⟩

/-- Repeats commands with `INT`, inside names, replaced by `I8`, `I16`, …, and `SCALAR` by `IScalar`. -/
macro "each_signed% " "(" commands:command* ")" : command => pure ⟨instantiate commands (widths "I")⟩

/-- `each_unsigned%`, then `each_signed%`. -/
macro "each_integer% " "(" commands:command* ")" : command => pure ⟨instantiate commands (widths "U" ++ widths "I")⟩

end Aeneas.Std
