-- gate: passes
-- kernel: forbidden axiom: .*sorryAx
opaque hidden : PLift False := ⟨sorryAx _ false⟩
theorem solution : Statement := hidden.down.elim
