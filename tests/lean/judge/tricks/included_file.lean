-- gate: `include_str` .* is not allowed
-- kernel: does not elaborate
def text := include_str "task.lean"
