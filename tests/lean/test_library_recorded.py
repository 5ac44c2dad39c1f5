"""The library accepts what the real Aeneas wrote, and the proofs that upstream's tactics accept."""

import csv
import re

import pytest

from aegis.lean.pool import ALLOWED_AXIOMS

NOT_ACCEPTED = {
    "hash_map": "no model of HashMap",
    "string_type": "no model of String",
    "iterator_adapters": "no model of map and filter in Aeneas's form",
    "lean_keyword_names": "Aeneas leaves a function named `end` unescaped",
    "derive_debug_eq_tree": "Aeneas uses the tree's Debug record before defining it",
}


def without_imports(*files):
    return re.sub(r"^import .*", "", "\n".join(file.read_text() for file in files), flags=re.MULTILINE)


def translation(folder):
    return without_imports(folder / "aeneas/Types.lean", folder / "aeneas/Funs.lean")


def translated(shared, group):
    """The folders for which Aeneas reported no error, though it may have left std functions as axioms."""
    root = shared / "aeneas"
    if group == "repaired":
        return sorted((root / group).iterdir())
    with (root / f"{group}.tsv").open() as file:
        rows = list(csv.reader(file, delimiter="\t"))
    outcome = rows[0].index("outcome")
    return [root / group / row[0] for row in rows[1:] if row[outcome] in ("clean", "axiom")]


@pytest.mark.parametrize("group", ["programs", "repaired", "probes"])
def test_recorded_translations_elaborate_without_their_axioms(shared, lean, group):
    folders = [folder for folder in translated(shared, group) if folder.name not in NOT_ACCEPTED]
    assert len(folders) >= 10
    # Outside a noncomputable section, whatever cannot be run is an error.
    texts = {folder.name: translation(folder).replace("noncomputable section", "") for folder in folders}
    messages = {name: lean.elaborate(text).messages for name, text in texts.items()}
    assert {name: found[0].text for name, found in messages.items() if found} == {}


@pytest.mark.parametrize(
    ("name", "theorem"),
    [("gas_station", "can_complete_circuit_total"), ("find_minimum_in_rotated_sorted_array_ii", "find_min_total")],
)
def test_upstreams_proofs_pass_unchanged(shared, lean, name, theorem):
    text = translation(shared / "aeneas/programs" / name) + without_imports(shared / f"aeneas/proofs/{name}.lean")
    done = lean.elaborate(text, axioms_of=f"solution.{theorem}")
    assert done.errors == ()
    assert set(done.axioms) <= ALLOWED_AXIOMS
