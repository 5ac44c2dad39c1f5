import json
import re

from aegis.core.drops import Drop
from aegis.translate.builtin.translator import translate


def header(lean, name):
    """The types of a definition's parameters and result, without names or layout."""
    found = re.search(rf"def\s+{name}\s(.*?):= do", lean, re.DOTALL)
    return re.sub(r"\(\w+ :|[\s()]", "", found[1])


def test_entries_have_the_types_that_aeneas_gave_them(shared):
    compared = 0
    for folder in sorted((shared / "aeneas" / "programs").iterdir()):
        entry = json.loads((folder / "problem.json").read_text())["entry"]
        translation = translate((folder / "solution.rs").read_text(), entry)
        assert not isinstance(translation, Drop), folder.name
        recorded = folder / "aeneas" / "Funs.lean"
        if recorded.exists() and re.search(rf"def\s+{entry}\s", recorded.read_text()):
            assert header(translation.lean, entry) == header(recorded.read_text(), entry), folder.name
            compared += 1
    assert compared >= 50
