from collections import Counter
from random import Random

from aegis.core.records import Category, Claim, Label, Task
from aegis.core.spec.syntax import TRUE
from aegis.pipeline.classifier import Example, guessability
from aegis.pipeline.sampling import Balance, Labelled
from tests.command import aegis, rows


def item(name, statement, is_proved, category=Category.BOUNDS, strength=0.1):
    task = Task(id=name, claim=Claim(category, (), TRUE), statement=statement, strength=strength)
    label = Label(verdict="proved" if is_proved else "refuted", proof="", labelled_by="", difficulty="easy")
    return Labelled(None, False, task, label)


def leaky_problems():
    """`1 ≤ r` is false four times in five, and `0 ≤ r` true as often. No structure claim is proved."""
    rng = Random(0)
    for problem in range(300):
        truths = [rng.random() < 0.5 for _ in range(8)]
        texts = [f"{int(truth == (rng.random() < 0.2))} ≤ r + x{rng.randrange(9)}" for truth in truths]
        found = [item(f"{problem}/{at}", *claim) for at, claim in enumerate(zip(texts, truths, strict=True))]
        yield [*found, item(f"{problem}/s", "sorted r", False, Category.STRUCTURE)]


def accuracy(items):
    examples = [Example(i.task.id.split("/")[0], i.task.statement, i.task.statement, i.sign > 0) for i in items]
    return guessability(examples[:600])["prompt"]


def test_the_classifier_finds_a_giveaway_and_sampling_removes_it():
    balance = Balance()
    chosen = [balance.choose(problem) for problem in leaky_problems()]
    flat = [each for problem in chosen for each in problem]
    assert accuracy([each for problem in leaky_problems() for each in problem]) > 0.75
    assert accuracy(flat) < 0.62
    assert all(sum(each.sign for each in problem) == 0 for problem in chosen)
    assert {each.task.claim.category for each in flat} == {Category.BOUNDS}
    assert 500 < len(flat) <= 4.4 * sum(map(bool, chosen))


def test_the_classifier_gains_nothing_from_what_only_one_group_shows():
    examples = [Example(f"g{group}", f"name{group} x", "x", group % 2 == 0) for group in range(60) for _ in range(4)]
    assert guessability(examples)["prompt"] < 0.6


def test_sampling_prefers_strong_statements():
    offered = [item(f"{at}", "r", at % 2 == 0, strength=at // 2 / 10) for at in range(10)]
    assert {each.task.id for each in Balance().choose(offered)} == {"6", "7", "8", "9"}


def test_only_its_own_column_tells_a_mutant(run):
    programs = rows(run, "programs")
    assert Counter(program["is_mutant"] for program in programs) == {False: 2, True: 2}
    for mutant in (program for program in programs if program["is_mutant"]):
        [original] = [p for p in programs if p["problem_id"] == mutant["problem_id"] and not p["is_mutant"]]
        differing = {column for column in mutant if mutant[column] != original[column]}
        assert differing - {"inputs_compared"} == {"is_mutant", "program_id", "rust", "lean"}
        assert sum(a != b for a, b in zip(mutant["rust"].split("\n"), original["rust"].split("\n"), strict=True)) == 1
    mutants = {program["program_id"] for program in programs if program["is_mutant"]}
    assert all(task["is_mutant"] == (task["program_id"] in mutants) for task in rows(run))
    assert not any("mutant" in task["prompt"].lower() for task in rows(run))


def test_the_report_has_the_funnel_and_the_mix(run, tmp_path):
    aegis("report", "--run", run, "--out", tmp_path / "report.html")
    page, labels = (tmp_path / "report.html").read_text(), Counter(task["label"] for task in rows(run))
    assert "<td>validated</td><td>2</td>" in page
    assert f"<td>all</td><td>{labels['proved']}</td><td>{labels['refuted']}</td>" in page
