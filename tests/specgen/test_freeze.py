import json
from collections import Counter
from random import Random

import pytest

from aegis.core.records import Category, Label
from aegis.labels.label import label_tasks
from aegis.specgen.filters import InLean, OnRuns
from aegis.specgen.freeze import freeze, specify
from aegis.specgen.relational import relational
from aegis.specgen.strength import Wrong
from aegis.specgen.totality import totality
from tests.samples import KEEP, TOTAL
from tests.specgen.pairs import is_unbroken, observer_of, paired

SPECIFICATION = "result == [x for x in xs if x > floor]"


@pytest.fixture(scope="module")
def keep(lean):
    problem, pair = paired(KEEP, SPECIFICATION)
    return problem, pair, specify(problem, pair, [], lean, 0)


def test_each_category_has_as_many_broken_claims_as_unbroken_ones(keep, lean):
    _, pair, specified = keep
    _, mutant = paired(KEEP, rust=specified.mutant)
    kinds = Counter()
    for program, tasks in ((pair, specified.frozen.tasks), (mutant, freeze(mutant, specified.drafts, lean).tasks)):
        observer = observer_of(program)
        kinds.update((task.claim.category, is_unbroken(task.claim, observer)) for task in tasks)
        assert [task.id for task in tasks] == sorted({task.id for task in tasks})
    for category in set(Category) - {Category.TOTALITY}:
        assert kinds[category, True] > 0
        assert kinds[category, False] > 0
        assert abs(kinds[category, True] - kinds[category, False]) <= 2


def test_one_statement_is_frozen_about_both_the_solution_and_its_mutant(keep):
    specified = keep[2]
    assert {task.claim for task in specified.frozen.tasks} & {draft.claim for draft in specified.drafts}


def test_a_limit_holds_the_specification_is_within_it_and_a_rerun_agrees(keep, lean):
    problem, pair, _ = keep
    specified = specify(problem, pair, [], lean, 0, limit=2)
    categories = [each.claim.category for each in (*specified.frozen.tasks, *specified.drafts)]
    assert len(categories) - categories.count(Category.TOTALITY) % 2 == 4
    assert any(task.claim.category is Category.FUNCTIONAL and task.strength == 1 for task in specified.frozen.tasks)
    assert specify(problem, pair, [], lean, 0, limit=2) == specified


def test_wider_limits_are_proposed_on_both_sides_of_overflow():
    _, pair = paired(TOTAL)
    observer = observer_of(pair)
    own, *wider = totality(observer, tried=0)
    assert [is_unbroken(proposal.claim, observer) for proposal in (own, *wider)] == [True, True, False]


def test_the_kernel_refutes_each_broken_relational_claim_and_no_other(keep, lean):
    pair = keep[1]
    observer = observer_of(pair)
    on_runs, in_lean = OnRuns(observer, Wrong(observer, []), pair, lean), InLean(pair, lean)
    equations = [p.claim for p in relational(pair.program, Random(0), 99) if p.rank == 0]
    tasks = [in_lean.freeze(draft) for draft in map(on_runs.draft, equations) if hasattr(draft, "claim")]
    results = label_tasks(pair, tasks, lean, 0)
    refuted = [isinstance(result, Label) and result.verdict == "refuted" for result in results]
    assert refuted == [not is_unbroken(task.claim, observer) for task in tasks]
    assert refuted.count(True) >= 4
    [idempotence] = [task for task, broken in zip(tasks, refuted, strict=True) if not broken]
    assert "⦃ r => xs'.val = r.val → solution.keep_above xs' floor ⦃ r' => r'.val = r.val ⦄ ⦄" in idempotence.statement
    assert all(len(json.loads(r.counterexample)) == 3 for r, broken in zip(results, refuted, strict=True) if broken)
