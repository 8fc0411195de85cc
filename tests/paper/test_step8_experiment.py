import numpy as np
import pandas as pd
from pytest import approx

from filmkin_core.library import Opinions
from filmkin_core.paper.step8_experiment import compare_similarities, draw_sample, mae_at_top


def predictions(rows):
    return pd.DataFrame(rows, columns=["sample", "similarity", "person", "rating", "predicted"])


def test_the_mae_is_over_each_persons_top_films_that_pass_the_threshold():
    table = predictions([(0, "reviews", *row) for row in [(0, 5, 4), (0, 4, 2.5), (0, 2, 4.5), (1, 3, 2)]])
    assert mae_at_top(table, threshold=2, top=1).reviews[0] == 2.5
    assert mae_at_top(table, threshold=3, top=10).reviews[0] == (2.5 + 1) / 2


def test_only_samples_in_which_both_recommended_something_are_compared():
    by_reviews = [(0, "reviews", 0, 4, 4.5), (1, "reviews", 0, 4, 4)]
    by_ratings = [(0, "ratings", 0, 4, 5), (1, "ratings", 0, 4, 2.5)]
    comparison = compare_similarities(predictions(by_reviews + by_ratings)).set_index(["threshold", "top"])
    assert comparison.loc[2, 3].tolist() == approx([0.25, 1.25, -1, 0.5])
    assert comparison.loc[3, 3].tolist() == approx([0.5, 1, -0.5, np.nan], nan_ok=True)


def test_a_sample_is_ten_rated_reviews_of_each_of_25_films():
    def opinions(films):
        """Twelve people review each film. The first gives no stars, and the second no text."""
        person, film = np.divmod(np.arange(12 * films), films)
        rating, text = np.where(person == 0, np.nan, 3), np.where(person == 1, -1, 0)
        return Opinions(np.arange(12), person, film, rating, np.zeros_like(film), text)

    enough, random = opinions(30), np.random.default_rng(0)
    places = draw_sample(enough, random)
    assert np.unique_counts(enough.film[places]).counts.tolist() == [10] * 25
    assert enough.person[places].min() == 2
    assert draw_sample(opinions(24), random) is None
