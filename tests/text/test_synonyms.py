"""Where imports and messages share a table or a normaliser, and where they differ on purpose."""

import pytest

from filmkin_core.text.genres import GENRES, IMPORTED_GENRES
from filmkin_core.text.titles import IMPORTED_TITLES, TYPED_TITLES
from filmkin_core.text.words import fold, words


@pytest.mark.parametrize(
    ("title", "imported", "typed"),
    [
        ("The Godfather Part II", "godfather part 2", "godfather part 2"),
        ("Harold and Maude", "harold maude", "harold maude"),
        ("The", "the", "the"),
        ("I, Robot", "1 robot", "i robot"),
        ("And Justice for All", "and justice for all", "and justice for all"),
        ("Doctor Zhivago", "dr zhivago", "doctor zhivago"),
    ],
)
def test_titles_are_normalised(title, imported, typed):
    assert IMPORTED_TITLES.normalise(words(title)) == imported.split()
    assert TYPED_TITLES.normalise(words(title)) == typed.split()


def test_every_genre_that_an_import_stores_can_be_asked_for():
    stored = {fold(genre) for genres in IMPORTED_GENRES.values() for genre in genres}
    assert {genre for genre in stored if genre in GENRES[genre]} == stored


def test_suspense_is_a_genre_only_in_imports():
    assert IMPORTED_GENRES["suspense"] == ["Thriller"] and "suspense" not in GENRES
