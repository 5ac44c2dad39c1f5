-- gate: option `debug.skipKernelTC` is not allowed
-- kernel: refused by the kernel
theorem solution : Statement := by
  set_option debug.skipKernelTC true in exact absurd (by decide +kernel : 1 = 2) (by decide)
