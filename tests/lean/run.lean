import Aeneas
open Aeneas Aeneas.Std Result ControlFlow Error

namespace solution

inductive List where
| Nil : List
| Cons : Std.I64 → List → List

inductive Node where
| mk : Std.I32 → Option Node → Option Node → Node

structure Point where
  x : Std.I8
  «at» : Bool

inductive Colour where
| Red : Colour
| «end» : Colour

mutual
inductive Shape where
| Dot : Point → Colour → Shape
| Group : Shapes → Shape

inductive Shapes where
| mk : Option Shape → Option Shapes → Shapes
end

def Pair := Std.U8 × Std.I16
@[reducible] def Metres := Std.U32
@[reducible] def Marker := Unit

def same {T : Type} (x : T) : Result T := ok x

def answer : Result Std.U8 := ok 42#u8

def bump (s : Slice Std.U8) (i : Std.Usize) : Result (Std.U8 × Slice Std.U8) := do
  let x ← Slice.index_usize s i
  let y ← x + 1#u8
  let s ← Slice.update s i y
  ok (x, s)

def risky (choice : Std.U8) : Result Std.U8 := do
  if choice = 1#u8 then loop (fun n : Std.U8 => ok (cont n)) choice
  else if choice = 2#u8 then do let x ← risky choice; x + 1#u8
  else ok choice
partial_fixpoint

end solution
