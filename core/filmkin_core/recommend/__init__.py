"""Predicts stars and ranks films for one person. `recommend.fit` builds the model; answering needs only this."""

from filmkin_core.recommend.answers import Explanation, Kin, Predictions
from filmkin_core.recommend.method import METHODS, Method
from filmkin_core.recommend.recommender import Recommender
from filmkin_core.recommend.taste import Taste

__all__ = ["METHODS", "Explanation", "Kin", "Method", "Predictions", "Recommender", "Taste"]
