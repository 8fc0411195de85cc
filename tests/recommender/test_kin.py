import numpy as np
import pytest
from pytest import approx

from filmkin_core.library import PersonRatings
from filmkin_core.prediction import fit
from filmkin_core.recommender import METHODS, Method
from filmkin_core.recommender.taste import WATCHING, WRITING
from tests.recommender.worlds import camp_reviews, camps, shelf, world


def test_praising_the_look_in_other_words_is_closer_than_the_same_stars_on_a_tiny_library():
    tiny = world(shelf(2), [(1, 0, 4, "Gorgeous imagery."), (2, 0, 5, "A clever plot with a great ending.")])
    taste = tiny.taste({0: (5, "Visually stunning.")})
    look, plot = taste.closeness([1, 2])
    assert look > plot + 0.5
    assert (taste.kin(1)[0].person, taste.kin(1)[0].topics) == (1, ["visuals"])


def test_the_same_holds_among_the_reviews_of_a_whole_library(starter):
    opinions, reviews, film = starter.library.opinions, starter.library.reviews, starter.row("Blade Runner")
    spellings, catalogue = np.array(reviews.vocabulary.spellings), starter.library.catalogue
    others = [
        (int(person) + 10, row, rating, " ".join(spellings[reviews[text]]) if text >= 0 else "")
        for person, row, rating, text in zip(
            opinions.person, opinions.film, opinions.rating, opinions.text, strict=True
        )
    ]
    two = [(1, film, 4, "Gorgeous imagery."), (2, film, 5, "A clever plot with a great ending.")]
    look, plot = world(shelf(len(catalogue)), two + others).taste({film: (5, "Visually stunning.")}).closeness([1, 2])
    assert look > plot + 0.3


def test_changing_only_the_words_changes_kin_and_picks():
    by_look, by_plot = (camps().taste({1: (4, text)}) for text in ("gorgeous imagery", "a twisty plot"))
    assert {(kin.person - 1) % 4 < 2 for kin in by_look.kin(10)} == {True}
    assert {(kin.person - 1) % 4 < 2 for kin in by_plot.kin(10)} == {False}
    gap = by_look.predict(np.arange(60)).stars - by_plot.predict(np.arange(60)).stars
    assert gap[::3].min() > 0.2 and gap[2::3].max() < -0.2
    assert np.mean(by_look.rank() % 3 == 0) > np.mean(by_plot.rank() % 3 == 0)


def test_what_was_written_in_a_films_cluster_counts_most():
    labels = camps().recommender.prediction.store.clusters.labels
    here, there = 2, 1
    film = next(row for row in range(0, 60, 3) if labels[row] == labels[here] != labels[there])

    def kin_term(near, far):
        [explained] = camps().taste({here: (4, near), there: (4, far)}).explain([film])
        return sum(value for label, value in explained.terms if " kin " in label)

    assert kin_term("gorgeous imagery", "a twisty plot") > kin_term("a twisty plot", "gorgeous imagery") + 0.05


def test_favourites_are_unseen_liked_and_among_the_persons_better_half():
    theirs = PersonRatings(1, "them", np.arange(8), np.array([5, 5, 4.5, 5, 4, 3, 4.5, 4.5]))
    places = camps().taste({0: (4, "lush photography")}, hidden=[6]).favourites(theirs)
    assert set(places[:2]) == {1, 3} and set(places[2:]) == {2, 7}


@pytest.mark.parametrize("name", METHODS)
def test_nobody_is_their_own_kin(name):
    own = {film: (stars, text) for person, film, stars, text in camp_reviews() if person == 1}
    taste = camps().taste(own, Method(name), person=1)
    assert taste.kin(100) and 1 not in [kin.person for kin in taste.kin(100)]
    assert not any(1 in each.kin for each in taste.explain(list(own)))


def test_a_deleted_review_leaves_the_consensus_at_once():
    others = [(person, film, 3, "") for person in range(2, 40) for film in range(1, 20) if (person + film) % 3]
    built = world(shelf(20), [(1, 0, 5, "Wonderful."), (1, 1, 3, ""), *others])
    for_others, for_author = (built.taste(person=person).predict([0]).stars[0] for person in (None, 1))
    assert for_author == approx(built.recommender.consensus[1], abs=0.03) and for_author < for_others - 0.03


def test_a_huge_library_finds_kin_in_a_sample_and_still_counts_every_rating(monkeypatch):
    monkeypatch.setattr(fit, "POOL_SAMPLE", fit.SampleSize(500, 100))
    sampled = world(shelf(60), camp_reviews())
    assert 5 <= len(sampled.taste({1: (4, "lush photography")}).kin(100)) <= 20
    assert sampled.recommender.consensus == approx(camps().recommender.consensus)


def test_strangers_have_no_kin_and_unknown_people_no_closeness():
    assert camps().taste().kin() == []
    assert camps().taste({0: (5, "lush photography")}).closeness([999, 0]).tolist() == [0, 0]


def test_a_reviewer_whose_text_was_not_understood_is_no_kin_by_writing():
    spanish = "La fotografía es muy visual y el color de la película es un horror."
    reviews = [(1, 0, 4, "Gorgeous imagery."), (2, 0, 4, spanish), (3, 0, 4, "xqzt visual brrr kk zzv wq ppl 🎬")]
    others = [(person + 3, film, stars, text) for person, film, stars, text in camp_reviews()]
    taste = world(shelf(60), reviews + others).taste({0: (5, "Visually stunning.")})
    found = {kin.person: kin for kin in taste.kin(100)}
    assert (found[1].basis, found[1].topics) == (WRITING, ["visuals"])
    assert [(found[person].basis, found[person].topics) for person in (2, 3)] == [(WATCHING, [])] * 2


def test_a_user_whose_text_was_not_understood_has_the_kin_of_one_who_wrote_nothing():
    films = range(0, 12, 2)
    foreign = camps().taste(dict.fromkeys(films, (5, "Une photography très lush, et le plot est superbe")))
    assert foreign.kin() == camps().taste(dict.fromkeys(films, 5)).kin() != []
    assert {kin.in_common for kin in foreign.kin()} == {"by what you watch"}
