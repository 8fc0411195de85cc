"""A linear ranker, fitted by a softmax loss over each example's candidates, as in ListNet (Cao et al., 2007).

Every weight is positive, so no signal can count against a film. It is a product of factors, one for each feature of
the context. One such ranker scores films for a request, and another for a user.
"""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

ALWAYS = "always"  # the feature of a context that is always 1
_WEIGHT_PENALTY = 5e-4  # on the square of each weight
_FACTOR_PENALTY = 1e-3  # on the squared log of each factor but that of ALWAYS
_LARGEST_LOG_WEIGHT = 5  # keeps a trial step finite
_LEAST_ODDS = 1e-30  # keeps a logarithm finite
_ITERATIONS = 80


class Example(NamedTuple):
    context: Mapping[str, float]
    signals: Mapping[str, np.ndarray]  # of each candidate
    right: np.ndarray  # whether each is an answer; at least one is
    weight: float = 1


@dataclass(frozen=True)
class LinearRanker:
    factors: dict[str, dict[str, float]]  # by signal, and then by feature of the context

    def weight(self, signal: str, context: Mapping[str, float]) -> float:
        return math.prod(factor ** context[feature] for feature, factor in self.factors[signal].items())

    def scores(self, context: Mapping[str, float], signals: Mapping[str, np.ndarray]) -> np.ndarray:
        """The log odds of each candidate being an answer, up to a constant."""
        return np.array([self.weight(signal, context) for signal in signals]) @ np.array(list(signals.values()))

    def save(self, path: Path) -> None:
        lines = (f"  {json.dumps(signal)}: {json.dumps(factors)}" for signal, factors in self.factors.items())
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")


@cache
def load_ranker(path: Path) -> LinearRanker:
    return LinearRanker(json.loads(path.read_bytes()))


def fit_ranker(examples: Sequence[Example], factor_penalty: float = _FACTOR_PENALTY) -> LinearRanker:
    from scipy.optimize import minimize  # slow to load, and answering does without

    signals, features = sorted({name for each in examples for name in each.signals}), list(examples[0].context)
    columns = [np.array([signals.index(name) for name in each.signals]) for each in examples]
    values = [np.array(list(each.signals.values()), np.float32) for each in examples]
    contexts = np.array([list(each.context.values()) for each in examples], np.float32)
    penalties = np.array([[0 if feature == ALWAYS else factor_penalty] for feature in features])
    shares = np.array([each.weight for each in examples]) / sum(each.weight for each in examples)

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = flat.reshape(len(features), len(signals))
        weights = np.exp((contexts @ logs).clip(max=_LARGEST_LOG_WEIGHT), dtype=np.float32)  # of each example
        losses, slopes = _WEIGHT_PENALTY * (weights**2).sum(axis=1), 2 * _WEIGHT_PENALTY * weights
        for place, (example, present, value) in enumerate(zip(examples, columns, values, strict=True)):
            loss, slope = _softmax_loss(weights[place, present] @ value, example.right)
            losses[place] += loss
            slopes[place, present] += value @ slope
        gradient = contexts.T @ (slopes * weights * shares[:, None]) + 2 * penalties * logs
        return shares @ losses + (penalties * logs**2).sum(), gradient.ravel()

    start = np.zeros(len(features) * len(signals))
    fitted = minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS}).x
    factors = np.exp(fitted).reshape(len(features), len(signals)).T.round(3).tolist()
    return LinearRanker(
        {signal: dict(zip(features, row, strict=True)) for signal, row in zip(signals, factors, strict=True)}
    )


def _softmax_loss(scores: np.ndarray, right: np.ndarray) -> tuple[float, np.ndarray]:
    """The loss, and its slope in each score. Half of it asks for every right candidate, and half for any one."""
    scores = scores - scores.max()
    odds, each = np.exp(scores) + _LEAST_ODDS, right / np.float32(np.count_nonzero(right))
    total, right_odds = odds.sum(), odds * right
    loss = np.log(total) - (scores @ each + np.log(right_odds.sum())) / 2
    return loss, odds / total - (each + right_odds / right_odds.sum()) / 2
