"""Measures how well the text of a task gives its label away, with a linear classifier over bags of tokens."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aegis.core.base import digest
from aegis.pipeline.tokens import terms

FOLDS = 5
MAX_EXAMPLES = 3000

_MIN_PER_LABEL = 20
_MAX_TERMS = 8000
_PENALTIES = (0.3, 3.0)


class Example(NamedTuple):
    group: str
    prompt: str
    statement: str
    """The part of the prompt that differs between one program's tasks."""
    label: bool


def guessability(examples: Sequence[Example]) -> dict[str, float]:
    """For each view of a task, the balanced accuracy on unseen groups; nothing if there are too few examples.

    The classifier is ridge regression on TF-IDF vectors. Each figure is the best over its penalties, which errs
    against the dataset. The statement has a view of its own, since the rest of a prompt drowns it.
    """
    examples = sorted(examples, key=lambda example: (digest(example.group), digest(example)))[:MAX_EXAMPLES]
    labels = np.array([example.label for example in examples])
    groups = {group: at % FOLDS for at, group in enumerate(dict.fromkeys(example.group for example in examples))}
    if min(labels.sum(), len(labels) - labels.sum()) < _MIN_PER_LABEL or len(groups) < FOLDS:
        return {}
    folds = np.array([groups[example.group] for example in examples])
    views = {"prompt": [e.prompt for e in examples], "statement": [e.statement for e in examples]}
    similarities = {view: _similarities(texts) for view, texts in views.items()}
    return {view: max(_accuracy(s, labels, folds, p) for p in _PENALTIES) for view, s in similarities.items()}


def _similarities(texts: Sequence[str]) -> NDArray[np.float32]:
    bags = [terms(text) for text in texts]
    counts = Counter(term for bag in bags for term in bag)
    useful = sorted((term for term, count in counts.items() if 1 < count < len(bags)), key=lambda t: (-counts[t], t))
    columns = {term: at for at, term in enumerate(useful[:_MAX_TERMS])}
    vectors = np.zeros((len(bags), len(columns)), np.float32)
    for row, bag in enumerate(bags):
        vectors[row, [columns[term] for term in bag if term in columns]] = 1
    vectors *= np.log(len(bags) / vectors.sum(axis=0)) + 1
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    return vectors @ vectors.T


def _accuracy(
    similar: NDArray[np.float32], labels: NDArray[np.bool_], folds: NDArray[np.int_], penalty: float
) -> float:
    guesses = np.zeros(len(labels), bool)
    for fold in range(FOLDS):
        train, test = folds != fold, folds == fold
        share = labels[train].mean()
        # Each label has half of the weight, and the constant in the kernel is the intercept.
        penalties = np.diag(2 * penalty * np.where(labels[train], share, 1 - share) + 1e-6)
        weights = np.linalg.solve(similar[np.ix_(train, train)] + 1 + penalties, np.where(labels[train], 1.0, -1.0))
        guesses[test] = (similar[np.ix_(test, train)] + 1) @ weights > 0
    return float((guesses[labels].mean() + (~guesses[~labels]).mean()) / 2)
