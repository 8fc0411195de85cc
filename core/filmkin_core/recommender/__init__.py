"""The three methods behind one interface, `Taste`. `recommender.fit` builds the model; answering needs only this."""

from filmkin_core.prediction.gaussian_process.gram import GramCache
from filmkin_core.recommender.fitted import Recommender
from filmkin_core.recommender.method import METHODS, Method
from filmkin_core.recommender.taste import Explanation, Kin, Predictions, Taste, relevance_in_stars

__all__ = [
    "METHODS",
    "Explanation",
    "GramCache",
    "Kin",
    "Method",
    "Predictions",
    "Recommender",
    "Taste",
    "relevance_in_stars",
]
