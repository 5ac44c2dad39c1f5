from tests.translate.builtin.compare import compare_cases
from tests.translate.builtin.generator import crate, programs


def test_generated_programs_agree_with_rustc(lean):
    rust = crate(programs(20, 0))
    wrong, returned = compare_cases(rust, lean, count=24)
    assert wrong == {}, rust
    assert sum(count > 0 for count in returned.values()) >= 15
