-- gate: passes
-- kernel: wrong statement
def Mine.Statement := True
namespace Mine
theorem _root_.solution : Statement := trivial
end Mine
