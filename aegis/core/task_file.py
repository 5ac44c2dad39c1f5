"""The layout of a task file: a translation, a statement, and a theorem to fill in."""

from aegis.core.records import Task, Translation

HOLE = "theorem solution : Statement := by sorry\n"


def task_file(translation: Translation, task: Task, ending: str = HOLE) -> str:
    return f"{translation.lean.rstrip()}\n\n{task.statement.rstrip()}\n\n{ending}"
