import gzip
import json
import os

import pytest

from aegis.core.base import AegisError
from aegis.core.drops import Drop, Reason
from aegis.core.records import Example
from aegis.problems.names import snake_case
from aegis.problems.sources.entry import MAX_CODE
from aegis.problems.sources.load import load, load_all

RUST = "pub fn count_rungs(rungs: &[i64]) -> i64 {\n    rungs.len() as i64\n}\n"
MANIFEST = {
    "entry": "count_rungs",
    "statement": "Count the rungs.\nAll of them.",
    "constraints": ["1 <= rungs.length"],
    "tests": [{"args": [[1, 2]], "expected": 2}],
}
STATEMENT = "Count the\xa0rungs\u200b of a ladder."
FLAT = {
    "task_id": "count-rungs",
    "problem_description": STATEMENT,
    "prompt": "from typing import *\n",
    "completion": "class Solution:\n    def countRungs(self, rungs: List[int]) -> int:\n        return len(rungs)\n",
    "entry_point": "Solution().countRungs",
    "test": "def check(candidate):\n    assert candidate(rungs = [1, 2]) == 2\n",
}
NESTED = {key: value for key, value in FLAT.items() if key != "problem_description"} | {
    "meta": {"question_title": STATEMENT}
}
HUMANEVAL = {
    "task_id": "HumanEval/900",
    "prompt": 'def is_tall(height):\n    """Is it over nine?"""\n',
    "entry_point": "is_tall",
    "canonical_solution": "    return height > 9\n",
    "test": "def check(candidate):\n    assert True\n    assert candidate(2**4)\n    assert not candidate(-1), 'low'\n",
}
MBPP = {
    "task_id": 9000,
    "prompt": "Swap a pair.",
    "code": "def first(p):\n  return p[0]\ndef swap_Pair(p):\n  return p[1], first(p)",
    "test_imports": ["import math"],
    "test_list": ["assert swap_Pair((1, 2))==(2, 1)"],
}
ROWS = [FLAT, HUMANEVAL, MBPP]


def folder(path, manifest=MANIFEST, rust=RUST):
    path.mkdir(parents=True)
    if manifest is not None:
        (path / "problem.json").write_text(manifest if isinstance(manifest, str) else json.dumps(manifest))
    if rust is not None:
        (path / "solution.rs").write_bytes(rust if isinstance(rust, bytes) else rust.encode())
    return str(path)


def lines(rows):
    return "".join(f"{row if isinstance(row, str) else json.dumps(row)}\n" for row in rows)


def data_file(path, rows):
    path.write_text(lines(rows))
    return str(path)


def contents(*sources):
    return [entry.content for entry in load_all([str(source) for source in sources])]


def test_a_folder_is_the_same_problem_however_it_is_reached(tmp_path, monkeypatch):
    path = folder(tmp_path / "set" / "rungs_ii")
    (problem,) = contents(path)
    assert (problem.id, problem.group, problem.license, problem.rust) == ("rungs_ii", "rungs", "unknown", RUST)
    assert (problem.examples, problem.constraints) == ((Example([[1, 2]], 2),), ("1 <= rungs.length",))
    assert str(tmp_path) not in repr(problem)
    monkeypatch.chdir(path)
    for source in (tmp_path, tmp_path / "set", ".", f"{path}/", "problem.json"):
        assert contents(source) == [problem]


def test_a_folder_saved_on_windows_is_the_same_problem(tmp_path):
    path = tmp_path / "windows" / "p"
    folder(path, None, b"\xef\xbb\xbf" + RUST.replace("\n", "\r\n").encode())
    (path / "problem.json").write_bytes(json.dumps(MANIFEST, indent=1).replace("\n", "\r\n").encode("utf-16"))
    assert contents(path) == contents(folder(tmp_path / "p"))


@pytest.mark.parametrize(
    ("manifest", "rust", "reason", "cause"),
    [
        ('{"entry": "f",\n "tests": [}', RUST, Reason.MALFORMED_PROBLEM, "invalid JSON at line 2"),
        (None, RUST, Reason.MALFORMED_PROBLEM, "problem.json is missing"),
        ("[]", RUST, Reason.MALFORMED_PROBLEM, "Expected `object`"),
        ({"tests": []}, RUST, Reason.MALFORMED_PROBLEM, "missing required field `entry`"),
        (MANIFEST | {"entry": "f(); g"}, RUST, Reason.MALFORMED_PROBLEM, "must be a function's name"),
        (MANIFEST | {"tests": []}, RUST, Reason.MALFORMED_PROBLEM, "it has no tests"),
        (MANIFEST | {"tests": [{"args": 1, "expected": 1}]}, RUST, Reason.MALFORMED_PROBLEM, "$.tests[0].args"),
        (json.dumps(MANIFEST).replace("[1, 2]", "[NaN]"), RUST, Reason.MALFORMED_PROBLEM, "a number is not finite"),
        (MANIFEST | {"licence": "MIT"}, RUST, Reason.MALFORMED_PROBLEM, "is `license` meant"),
        (MANIFEST | {"statement": "\ud800"}, RUST, Reason.MALFORMED_PROBLEM, "not valid Unicode"),
        (MANIFEST, b"//\n// caf\xe9\n", Reason.MALFORMED_PROBLEM, "line 2 of solution.rs is not UTF-8"),
        (MANIFEST, " " * (MAX_CODE + 1), Reason.TOO_LARGE, "solution.rs is larger than the limit of 1 MB"),
        ("[" * 100_000, RUST, Reason.TOO_LARGE, "nested more than 64"),
        (json.dumps(MANIFEST).replace("[1, 2]", "[" * 70 + "]" * 70), RUST, Reason.TOO_LARGE, "nested more than 64"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_folder_is_dropped_and_the_rest_go_on(tmp_path, manifest, rust, reason, cause):
    folder(tmp_path / "bad", manifest, rust)
    folder(tmp_path / "good")
    good, bad = load(str(tmp_path))
    assert (good.content.id, bad.id, bad.content.reason) == ("good", "bad", reason)
    assert str(tmp_path / "bad" / "problem.json") in bad.content.detail
    assert cause in bad.content.detail


def test_a_pipe_is_refused_and_not_waited_for(tmp_path):
    os.mkfifo(f"{folder(tmp_path / 'p', rust=None)}/solution.rs")
    assert "solution.rs is not a regular file" in contents(tmp_path)[0].detail


def test_each_data_set_is_recognised(tmp_path):
    leetcode, humaneval, mbpp = contents(data_file(tmp_path / "rows.jsonl", ROWS))
    assert [(p.id, p.source, p.license, p.entry) for p in (leetcode, humaneval, mbpp)] == [
        ("count-rungs", "LeetCodeDataset", "CC-BY-SA-4.0", "count_rungs"),
        ("humaneval-900", "HumanEval", "MIT", "is_tall"),
        ("mbpp-9000", "MBPP", "CC-BY-4.0", "swap_pair"),
    ]
    assert leetcode.statement == "Count the rungs of a ladder."
    assert leetcode.reference == f"{FLAT['prompt']}\n{FLAT['completion']}"
    assert humaneval.examples == (Example([16], True), Example([-1], False))
    assert mbpp.examples == (Example([[1, 2]], [2, 1]),)
    assert mbpp.reference.startswith("import math\n")
    assert contents(data_file(tmp_path / "old.jsonl", [NESTED])) == [leetcode]


@pytest.mark.parametrize(
    "saved",
    [
        lines(ROWS).encode("utf-8-sig"),
        lines(ROWS).encode("utf-16"),
        ("\n" + lines(ROWS)).replace("\n", "\r\n\r\n").encode(),
        lines(ROWS).rstrip().encode(),
        gzip.compress(lines(ROWS).encode()),
        json.dumps(ROWS).encode(),
        gzip.compress(json.dumps(ROWS, indent=2).encode("utf-8-sig")),
        lines([json.dumps(row, indent=2) for row in ROWS]).encode(),
    ],
    ids=range(8),
)
def test_a_file_gives_the_same_problems_however_it_is_saved(tmp_path, saved):
    (tmp_path / "saved").write_bytes(saved)
    assert contents(tmp_path / "saved") == contents(data_file(tmp_path / "clean.jsonl", ROWS))


def test_parquet_and_the_datasets_library_give_the_same_problems(tmp_path, monkeypatch):
    import datasets

    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    datasets.Dataset.from_list([NESTED]).to_parquet(tmp_path / "set" / "train.parquet")
    expected = contents(data_file(tmp_path / "rows.jsonl", [NESTED]))
    assert contents(f"hf:{tmp_path / 'set'}") == contents(tmp_path / "set" / "train.parquet") == expected
    (tmp_path / "empty").mkdir()
    with pytest.raises(AegisError, match="nor a data set on the Hub"):
        load(f"hf:{tmp_path / 'empty'}")


def test_a_bad_row_is_dropped_with_its_line(tmp_path):
    rows = [
        FLAT,
        '{"task_id": "cut',
        "",
        {"other": 1},
        HUMANEVAL | {"canonical_solution": "("},
        MBPP | {"code": 1},
        MBPP,
    ]
    first, last, *drops = contents(data_file(tmp_path / "rows.jsonl", rows))
    assert (first.id, last.id) == ("count-rungs", "mbpp-9000")
    causes = [
        "2: invalid JSON",
        "4: it is not a row",
        "5: the solution is not valid Python",
        "6: `code` is not a string",
    ]
    assert [f"rows.jsonl:{cause}" in drop.detail for cause, drop in zip(causes, drops, strict=True)] == [True] * 4


def test_an_array_that_is_cut_short_keeps_its_first_rows(tmp_path):
    (tmp_path / "rows.json").write_text(json.dumps(ROWS)[:-20])
    *kept, drop = contents(tmp_path / "rows.json")
    assert len(kept) == 2
    assert "the rest of the array is not read" in drop.detail


@pytest.mark.parametrize(
    ("test", "reason"),
    [
        ("candidate(rungs = [1]) == inf", "`inf` is not a finite number"),
        ("candidate(rungs = [1]) == None", "the expected value holds None where its type says int"),
        ("candidate(rungs = [1.5]) == 1", "`rungs` holds 1.5"),
        ("candidate(rungs = [9223372036854775808]) == 1", "does not fit in i64"),
        ("candidate(rungs = [9**9**9]) == 1", "is not a finite number"),
        ("candidate([1], 2) == 1", "2 arguments for 1 parameters"),
        ("candidate([1]) > 0", "does not compare one call with an exact value"),
        ("candidate(open('x')) == 1", "is not a finite number"),
        ("candidate([1) == 1", "not valid Python"),
    ],
)
def test_a_bad_test_is_skipped_with_its_reason(tmp_path, test, reason):
    (entry,) = load(data_file(tmp_path / "rows.jsonl", [FLAT | {"test": f"{FLAT['test']}    assert {test}\n"}]))
    assert entry.content.examples == (Example([[1, 2]], 2),)
    (skipped,) = entry.skipped_tests
    assert skipped.startswith("test 2: ")
    assert reason in skipped


def test_trees_take_the_array_form_and_strings_must_be_ascii(tmp_path):
    row = FLAT | {
        "completion": "class Solution:\n def countRungs(self, root: TreeNode, tag: str) -> Optional[TreeNode]: ...",
        "test": "assert is_same_tree(candidate(tag='a', root=tree_node([1, None, 2])), tree_node([2]))\n"
        "assert candidate(top=tree_node([]), name='') == None\n"
        "assert candidate(tree_node([]), 'é') == None\n",
    }
    (entry,) = load(data_file(tmp_path / "rows.jsonl", [row]))
    assert entry.content.examples == (Example([[1, None, 2], "a"], [2]), Example([[], ""], []))
    assert entry.skipped_tests == ("test 3: a string has characters outside ASCII",)


def test_copies_are_merged_and_their_tests_pooled(tmp_path):
    newer = FLAT | {"problem_description": "Reworded.", "test": FLAT["test"] + "    assert candidate([]) == 0\n"}
    problem, drop = contents(data_file(tmp_path / "a.jsonl", [NESTED]), data_file(tmp_path / "b.jsonl", [newer]))
    assert problem.examples == (Example([[1, 2]], 2), Example([[]], 0))
    assert drop.reason is Reason.DUPLICATE_PROBLEM
    assert "b.jsonl:1: it is the same problem as" in drop.detail


def test_the_copy_with_a_rust_solution_is_kept(tmp_path):
    problem, drop = contents(data_file(tmp_path / "a.jsonl", [FLAT]), folder(tmp_path / "count_rungs"))
    assert (problem.rust, drop.reason) == (RUST, Reason.DUPLICATE_PROBLEM)


def test_different_problems_never_share_an_id(tmp_path):
    folder(tmp_path / "a" / "p")
    folder(tmp_path / "b" / "p", rust=RUST.replace("as i64", "as i64 + 0"))
    folder(tmp_path / "c" / "p", "{")
    entries = list(load(str(tmp_path)))
    assert len({entry.id for entry in entries}) == 3
    assert [entry.content.id == entry.id for entry in entries if not isinstance(entry.content, Drop)] == [True, True]


def test_a_source_with_nothing_in_it_is_an_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    (tmp_path / "cut.gz").write_bytes(gzip.compress(lines(ROWS).encode())[:-30])
    for source, message in [
        ("absent", "is not a file, a folder"),
        ("", "is not a file, a folder"),
        ("empty/typo", "is not a file, a folder"),
        ("empty", "holds no problems"),
        (data_file(tmp_path / "blank.jsonl", [""]), "holds no problems"),
        (data_file(tmp_path / "other.jsonl", [{"a": 1}]), "no rows of a known data set"),
        ("cut.gz", "cut.gz cannot be read"),
    ]:
        with pytest.raises(AegisError, match=message):
            load(source)


def test_snake_case():
    names = ["maxSumBST", "is_Power_Of_Two", "validIPAddress", "find132pattern", "numBSTs", "k"]
    assert list(map(snake_case, names)) == [
        "max_sum_bst", "is_power_of_two", "valid_ip_address", "find132pattern", "num_bsts", "k",
    ]  # fmt: skip


def test_the_real_data_sets(shared):
    problems = [content for content in contents(shared / "data") if not isinstance(content, Drop)]
    counts = {source: sum(p.source == source for p in problems) for source in ("LeetCodeDataset", "HumanEval", "MBPP")}
    assert counts == {"LeetCodeDataset": 2254, "HumanEval": 160, "MBPP": 400}
