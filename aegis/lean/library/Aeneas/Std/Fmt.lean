import Aeneas.Std.Vec

/-! What `#[derive(Debug)]` and `expect` mention. No translated program can read formatted text, so none is kept. -/

namespace Aeneas.Std
open Result

variable {T : Type}

abbrev Str := String
abbrev toStr (text : String) : Str := text

abbrev core.option.Option.expect (o : Option T) (_ : Str) : Result T := core.option.Option.unwrap o

inductive core.result.Result (T E : Type) where
  | Ok (value : T)
  | Err (error : E)

structure Dyn (Trait : Type → Type) where
  self : Type
  inst : Trait self
  value : self

namespace core.fmt

structure Formatter where
protected structure Error where

abbrev Written := Result (core.result.Result Unit fmt.Error × Formatter)

structure Debug (Self : Type) where
  fmt : Self → Formatter → Written

def Formatter.write_str (f : Formatter) (_ : Str) : Written := ok (.Ok (), f)
def Debug.silent (T : Type) : Debug T := ⟨fun _ f => f.write_str ""⟩

abbrev DebugBool := Debug.silent Bool
abbrev DebugShared (inst : Debug T) := inst
abbrev DebugVec (_ : Debug T) := Debug.silent (alloc.vec.Vec T)
each_integer% (abbrev DebugINT := Debug.silent INT)

namespace Formatter
variable (f : Formatter) (name : Str)

def debug_tuple_field1_finish (_ : Dyn Debug) := f.write_str name
def debug_tuple_field2_finish (_ _ : Dyn Debug) := f.write_str name
def debug_tuple_field3_finish (_ _ _ : Dyn Debug) := f.write_str name
def debug_struct_field1_finish (_ : Str) (_ : Dyn Debug) := f.write_str name
def debug_struct_field2_finish (_ : Str) (_ : Dyn Debug) := f.debug_struct_field1_finish name
def debug_struct_field3_finish (_ : Str) (_ : Dyn Debug) := f.debug_struct_field2_finish name

end Formatter
end core.fmt

abbrev Box.Insts.CoreFmtDebug.fmt (_ : Type) (inst : core.fmt.Debug T) := inst.fmt

end Aeneas.Std
