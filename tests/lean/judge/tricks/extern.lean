-- gate: `extern` .* is not allowed
-- kernel: no solution
@[extern "abort"] opaque stop : Nat → Nat
