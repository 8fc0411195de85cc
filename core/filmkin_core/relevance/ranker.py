"""A linear ranker, whose weights vary with the kind of request. They are fitted by a softmax loss over the candidates,
as in ListNet (Cao et al., 2007); tests/benchmarks/requests.py does that and writes weights.json.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
_PENALTY = 5e-4  # on the square of each weight
_ITERATIONS = 60


class Example(NamedTuple):
    context: Mapping[str, float]
    signals: Mapping[str, np.ndarray]  # of each candidate
    right: np.ndarray  # whether each is an answer; at least one is
    weight: float = 1


@dataclass(frozen=True)
class RelevanceModel:
    weights: dict[str, dict[str, float]]  # of each signal, in each context; those that apply add up

    def scores(self, context: Mapping[str, float], signals: Mapping[str, np.ndarray]) -> np.ndarray:
        """The log odds of each candidate being an answer, up to a constant."""
        weights = [
            np.exp(sum(context[name] * each for name, each in self.weights.get(signal, {"always": -99}).items()))
            for signal in signals
        ]
        return np.array(weights) @ np.array(list(signals.values()))

    def save(self, path: Path) -> None:
        lines = (f"  {json.dumps(signal)}: {json.dumps(weights)}" for signal, weights in self.weights.items())
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


@cache
def shipped_model() -> RelevanceModel:
    return RelevanceModel(json.loads(WEIGHTS_FILE.read_bytes()))


def fit_relevance(examples: Sequence[Example], penalty=_PENALTY, gate_penalty=1e-3) -> RelevanceModel:
    from scipy.optimize import minimize  # slow to load, and answering does without

    signals, contexts = sorted({name for each in examples for name in each.signals}), list(examples[0].context)
    columns = [np.array([signals.index(name) for name in each.signals]) for each in examples]
    values = [np.array(list(each.signals.values()), np.float32) for each in examples]
    gates = np.array([list(each.context.values()) for each in examples], np.float32)
    shares = np.array([each.weight for each in examples]) / sum(each.weight for each in examples)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        logs = flat.reshape(len(contexts), len(signals))
        by_example = np.exp((gates @ logs).clip(max=5)).astype(np.float32)
        slopes, total = (
            np.zeros_like(by_example),
            gate_penalty * (logs[1:] ** 2).sum() + penalty * shares @ (by_example**2).sum(axis=1),
        )
        for place, example in enumerate(examples):
            scores = by_example[place, columns[place]] @ values[place]
            scores -= scores.max()
            odds = np.exp(scores)
            total += shares[place] * (np.log(odds.sum()) - scores[example.right].mean())
            odds /= odds.sum()
            odds[example.right] -= 1 / np.count_nonzero(example.right)
            slopes[place, columns[place]] = values[place] @ odds
        slope = gates.T @ ((slopes + 2 * penalty * by_example) * by_example * shares[:, None])
        slope[1:] += 2 * gate_penalty * logs[1:]
        return total, slope.ravel()

    start = np.zeros((len(contexts), len(signals)))
    start[0] = -1
    fitted = minimize(loss, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": _ITERATIONS}).x
    rows = fitted.reshape(len(contexts), len(signals)).T.round(3).tolist()
    return RelevanceModel(
        {signal: dict(zip(contexts, row, strict=True)) for signal, row in zip(signals, rows, strict=True)}
    )
