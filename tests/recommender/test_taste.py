import numpy as np
import pytest
from pytest import approx

from filmkin_core.catalogue import Film
from filmkin_core.model import arrays
from filmkin_core.ranking.variety import series_name
from filmkin_core.recommender import METHODS, Method, Recommender
from tests.recommender.worlds import World, camp_reviews, camps, shelf, world


def test_opposite_tastes_get_different_lists():
    horror, romance = camps().taste({0: 5, 2: 5, 1: 1, 3: 1}), camps().taste({0: 1, 2: 1, 1: 5, 3: 5})
    assert set(horror.rank() % 2) == {0} and set(romance.rank() % 2) == {1}


def test_it_predicts_new_people_well_and_its_ranges_hold_four_in_five():
    missed, inside = [], []
    reviews = camp_reviews(people=40, each=40, seed=1)
    for start in range(0, len(reviews), 40):
        known, hidden = reviews[start : start + 25], reviews[start + 25 : start + 40]
        stars = np.array([review[2] for review in hidden])
        got = camps().taste({film: (rating, text) for _, film, rating, text in known}).predict([r[1] for r in hidden])
        missed += list(got.stars - stars)
        inside += list((got.low <= stars) & (stars <= got.high))
    assert np.sqrt(np.mean(np.square(missed))) < 0.55  # noise alone gives 0.42, and the averages 1.1
    assert 0.72 < np.mean(inside) < 0.92


def test_one_five_does_not_outrank_two_hundred_that_average_4_4():
    random = np.random.default_rng(0)
    rest = [(person, film, random.integers(4, 10) / 2, "") for person in range(1, 201) for film in range(2, 12)]
    loved = [(person, 1, 4.5 if person % 5 else 4, "") for person in range(1, 201)]
    built = world(shelf(12), [(201, 0, 5, ""), *loved, *rest])
    assert built.recommender.consensus[1] > built.recommender.consensus[0]
    assert built.taste().rank()[0] == built.taste().rank(by_stars=True)[0] == 1


def test_a_review_without_stars_a_like_and_a_viewing_all_count():
    def horror_over_romance(*opinions, **more):
        stars = camps().taste(*opinions, **more).predict(np.arange(4, 60)).stars
        return stars[::2].mean() - stars[1::2].mean()

    stranger = horror_over_romance()
    assert horror_over_romance({0: (None, "A masterpiece.")}) > stranger + 0.15
    assert horror_over_romance({0: (None, "Awful.")}) < stranger - 0.15
    assert horror_over_romance({0: None}, liked=[0]) > stranger + 0.15
    assert np.mean(camps().taste({0: None, 2: None}).rank() % 2 == 0) >= 0.8


def test_bare_viewings_do_not_narrow_a_range():
    few, many = (camps().taste({0: 4, **dict.fromkeys(range(1, seen))}).predict([59]) for seen in (1, 50))
    assert many.stars - many.low == approx(few.stars - few.low, abs=0.05)


def test_reviews_without_stars_shape_the_consensus():
    reviews = [(person, film, None, text) for person in range(1, 9) for film, text in enumerate(["Superb.", "Awful."])]
    praised, panned = world(shelf(2), reviews).recommender.consensus
    assert praised > panned + 1


@pytest.mark.parametrize("with_text", [True, False])
def test_tone(starter, with_text):
    built = starter if with_text else world(shelf(3))
    texts = "A masterpiece, I loved it.", "Good.", "Not good.", "Boring and awful, a waste of time."
    stars = [built.recommender.implied_stars(built.words(text)) for text in texts]
    assert stars == sorted(stars, reverse=True) and stars[0] >= 4.5 and stars[2] < 3 and stars[3] <= 1.5
    assert built.recommender.implied_stars(built.words("")) is None


def test_without_ratings_credits_and_crowd_figures_carry_the_list():
    films = shelf(40, votes=50_000, average=3.5)
    films[5], films[7] = films[5]._replace(votes=900_000, average=4.4), films[7]._replace(votes=12, average=5)
    built = world(films)
    assert built.taste().rank()[0] == built.taste().rank(by_stars=True)[0] == 5
    assert set(built.taste({0: 5, 1: 1}).rank()[:2]) == {2, 5}  # by the same director, and the famous one


def test_equal_ratings_give_predictions_near_them():
    for stars in (1, 3, 5):
        predicted = camps().taste(dict.fromkeys(range(40), stars)).predict(np.arange(40, 60)).stars
        assert predicted == approx(stars, abs=0.7)


def test_five_thousand_ratings():
    taste = world(shelf(5100), clusters=1).taste({film: 2 if film % 2 else 4.5 for film in range(5000)})
    assert taste.rank().min() >= 5000
    assert taste.predict([5050, 5051]).stars == approx([4.5, 2], abs=0.3)


def test_a_list_is_not_ten_sequels():
    saga = [
        Film(part + 1, f"Saga {part + 1}", year=1990 + part, genres="Horror", cast="A|B", votes=10**5, average=4)
        for part in range(10)
    ]
    built = world(saga + shelf(60, votes=10**5, average=3.9)[10:])
    assert 1 <= np.count_nonzero(built.taste({0: 5}).rank() < 10) <= 4


def test_series_names():
    assert {series_name(title) for title in ("Rocky", "Rocky II", "Rocky 5", "The Rocky: Again", "Rocky Part 2")} == {
        "rocky"
    }
    assert series_name("1917") == "1917" and series_name(":") == ":"


@pytest.mark.parametrize("name", METHODS)
def test_relevance_leads_and_taste_orders_the_comparable(name):
    taste = camps().taste({0: (5, "lush"), 2: (4, "lush"), 1: (1, "lush"), 3: (2, "lush")}, Method(name, threshold=0))
    films = np.arange(4, 60)
    assert taste.rank(films, 1, np.where(films == 5, 1, 0.74)).tolist() == [5]
    assert taste.rank(films, 5, np.full(len(films), 0.5)).tolist() == taste.rank(films, 5).tolist()


def test_a_longer_list_starts_with_the_shorter_one(starter):
    taste = starter.taste({"Alien": 5, "Heat": 4})
    assert taste.rank(limit=300)[:40].tolist() == taste.rank(limit=40).tolist()
    assert taste.rank(limit=40)[:10].tolist() == taste.rank().tolist()


def test_the_quiz_asks_about_famous_films_of_many_kinds(starter):
    asked, catalogue = [], starter.library.catalogue
    for _ in range(8):
        asked.append(starter.taste(dict.fromkeys(asked[::2], 4)).next_question(asked[1::2]))
    assert len(set(asked)) == 8 and catalogue.popularity[asked].min() > np.median(catalogue.popularity)
    assert len({genre for film in asked for genre in catalogue.genres.of_film(film)}) >= 7
    assert world(shelf(2)).taste({0: 4}).next_question([1]) is None


@pytest.mark.parametrize("name", METHODS)
def test_a_film_added_since_the_build_can_be_rated_and_predicted(name):
    old = camps().recommender
    added = [Film(61 + each, f"New{each}", genres="Horror", directors="D0Horror") for each in range(2)]
    catalogue = camps().library.catalogue.extended(added)
    grown = World(camps().library, old.extended(catalogue, old.prediction.store.clusters.extended(catalogue)))
    loved, hated = (grown.taste({60: (stars, "lush")}, Method(name, threshold=0)) for stars in (5, 1))
    assert loved.predict([61]).stars > hated.predict([61]).stars
    assert 61 in loved.rank(limit=100) and loved.explain([61])[0].terms


def test_a_saved_model_gives_the_same_answers(tmp_path):
    arrays.save(camps().recommender, tmp_path / "model")
    loaded = World(camps().library, arrays.load(Recommender, tmp_path / "model"))
    before, after = (each.taste({0: (5, "lush photography")}) for each in (camps(), loaded))
    assert before.explain(before.rank()) == after.explain(after.rank())
