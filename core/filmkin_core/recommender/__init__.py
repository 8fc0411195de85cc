"""Predicts stars and ranks films for one person. `recommend.fit` builds the model; answering needs only this."""

from filmkin_core.recommender.answers import Explanation, Kin, Predictions
from filmkin_core.recommender.method import METHODS, Method
from filmkin_core.recommender.recommender import Recommender
from filmkin_core.recommender.taste import Taste

__all__ = ["METHODS", "Explanation", "Kin", "Method", "Predictions", "Recommender", "Taste"]
