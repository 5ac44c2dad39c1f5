import Lean.Data.Json
/-! Limits and confined forks, from `process.c`. -/
namespace Worker
open Lean

/-- `heartbeats` counts thousands of allocations, as Lean's `maxHeartbeats` does. -/
structure Budget where
  heartbeats : Nat
  cpuSeconds : Nat
  memoryMb : Nat
  deriving FromJson

@[extern "aegis_start_clock"] opaque startClock : IO Unit

@[extern "aegis_peak_kb"] opaque peakKb : BaseIO UInt64

@[extern "aegis_limited"]
private opaque limited (beats : UInt64) (cpuSeconds : UInt32) (memoryKb : UInt64) (action : IO Unit) : IO Unit

/-- Ends this process if `action` goes past the budget. -/
def Budget.enforce (budget : Budget) (action : IO Unit) : IO Unit :=
  limited (.ofNat (budget.heartbeats * 1000)) (.ofNat budget.cpuSeconds) (.ofNat (budget.memoryMb * 1024)) action

/-- Runs `action` in a confined copy of this process. Returns a byte that says how it ended, then what it sent. -/
@[extern "aegis_fork"] opaque fork (cpuSeconds wallSeconds : UInt32) (action : IO Unit) : IO ByteArray

/-- Sends bytes from a fork to its parent. -/
@[extern "aegis_send"] opaque send (bytes : @& ByteArray) : IO Unit

/-- One line of a reply. `kind` names its record in `protocol.py`. -/
def event (kind : String) (fields : List (String × Json)) : ByteArray :=
  ((Json.mkObj (("record", kind) :: fields)).compress.push '\n').toUTF8

end Worker
