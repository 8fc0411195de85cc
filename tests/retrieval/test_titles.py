import pytest

from filmkin_core.catalogue import Film
from filmkin_core.library import History
from filmkin_core.model import arrays
from filmkin_core.model.search import Search


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("inceptoin", "Inception (2010)"),
        ("amelie", "Amélie (2001)"),
        ("spiderman", "Spider-Man (2002)"),
        ("wall-e", "WALL·E (2008)"),
        ("the godfather 2", "The Godfather Part II (1974)"),
        ("godfather part two", "The Godfather Part II (1974)"),
        ("godfather 1", "The Godfather (1972)"),
        ("dark knight", "The Dark Knight (2008)"),
        ("the dark night", "The Dark Knight (2008)"),
        ("1917", "1917 (2019)"),
        ("up", "Up (2009)"),
        ("[REC]", "[REC] (2007)"),
        ("seven", "Se7en (1995)"),
        ("heat", "Heat (1995)"),
        ("heat 1986", "Heat (1986)"),
        ("Heat (1986)", "Heat (1986)"),
        ("the thing", "The Thing (1982)"),
        ("before sunrise", "Before Sunrise (1995)"),
        ("no country for old men", "No Country for Old Men (2007)"),
        ("no country", "No Country for Old Men (2007)"),
        ("star wars", "Star Wars: A New Hope (1977)"),
        ("last jedi", "Star Wars: The Last Jedi (2017)"),
        ('"war"', "War (2007)"),
        ("“heist”", "Heist (2001)"),
        ("war 2007", "War (2007)"),
        ("hitchcock 2012", "Hitchcock (2012)"),
        ("i want to watch heat", "Heat (1995)"),
        ("dune by lynch", "Dune (1984)"),
        ("heat with burt reynolds", "Heat (1986)"),
        ("heat 1986 no horror", "Heat (1986)"),
        ("heat and collateral", "Heat (1995)"),
    ],
)
def test_the_named_film_comes_first(talk, typed, meant):
    answer = talk.ask(typed)
    assert answer.understood.startswith(meant)
    assert talk.catalogue.label(answer.films[0]) == meant
    assert answer.named[0] == answer.films[0]


@pytest.mark.parametrize(
    ("typed", "understood", "offered"),
    [
        ("heist", '"heist"', "Heist (2001)"),
        ("hitchcock", "directed by Alfred Hitchcock", "Hitchcock (2012)"),
        ("war", "War", "War (2007)"),
        ("1917", "1917 (2019)", "1917"),
        ("heat", "Heat (1995)", "Heat (1986)"),
        ("like dune", "like Dune (2021)", "like Dune (1984)"),
        ("written by kaufman", "written by Charlie Kaufman", "written by Philip Kaufman"),
    ],
)
def test_the_other_reading_is_offered_and_works(talk, typed, understood, offered):
    answer = talk.ask(typed)
    assert answer.understood == understood
    assert offered in [talk.search.answer(offer, talk.asker, answer, 5).understood for offer in answer.offers]


@pytest.mark.parametrize(
    ("title", "typed", "understood"),
    [
        ("A Goofy Movie", "a good movie", "For you"),
        ("Something New", "something new", "For you"),
        ("Something New", "Something New", "Something New (2006)"),
        ("A War", "a war movie", "War"),
        ("Like Crazy", "like crazy", "Like Crazy (2006)"),
        ("Crazy Heart", "like crazy heart", "like Crazy Heart (2006)"),
    ],
)
def test_a_minor_title_does_not_take_over_everyday_words(search_of, films, talk_to, title, typed, understood):
    talk = talk_to(search_of([*films, Film(0, title, year=2006, votes=500)]))
    assert talk.ask(typed).understood == understood


def test_a_year_that_no_namesake_has_is_pointed_out(talk):
    answer = talk.ask("heat 1987")
    assert answer.understood == "Heat (1986)"
    assert "from that year" in answer.notes[0]


def test_the_named_film_is_followed_by_films_like_it(talk):
    first, *rest = talk.titles("collateral", limit=4)
    assert first == "Collateral"
    assert "Heat" in rest


def test_only_the_named_film_is_listed_though_seen(talk, talk_to):
    seen, hidden = talk.rows("Collateral", "Heat"), talk.rows("Thief")
    titles = talk_to(talk.search, History(1, seen, hidden=hidden)).titles("collateral")
    assert titles[0] == "Collateral"
    assert not {"Heat", "Thief"} & set(titles[1:5])


def test_a_named_film_obeys_the_filters_too(talk):
    answer = talk.ask("inception under 2 hours")
    assert (talk.catalogue.runtime[answer.films] < 120).all()
    assert answer.named == []
    assert answer.notes[0] == "Inception (2010) itself is outside those limits."


@pytest.mark.parametrize(
    ("typed", "labels", "exact"),
    [
        ("AMELIE", ["Amélie (2001)"], True),
        ("dark knight", ["The Dark Knight (2008)"], True),
        ("the godfather part 2", ["The Godfather Part II (1974)"], True),
        ("heat", ["Heat (1995)", "Heat (1986)"], True),
        ("heat 1986", ["Heat (1986)"], True),
        ("1917", ["1917 (2019)"], True),
        ("heat 1996", ["Heat (1995)", "Heat (1986)"], False),
        ("inceptoin", ["Inception (2010)"], False),
        ("star wars", ["Star Wars: A New Hope (1977)", "Star Wars: The Last Jedi (2017)"], False),
        ("qqqqqq", [], False),
        ("", [], False),
    ],
)
def test_find_says_whether_it_is_sure(search, talk, typed, labels, exact):
    found = search.find(typed)
    assert ([talk.catalogue.label(film) for film in found.films], found.exact) == (labels, exact)


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("ali", ["Alien (1979)", "Aliens (1986)"]),
        ("dark kn", ["The Dark Knight (2008)"]),
        ("something like du", ["something like Dune (2021)", "something like Dune (1984)"]),
        ("like Alien and colla", ["like Alien and Collateral (2004)"]),
        ("comedy with tom h", ["comedy with Tom Hanks"]),
        ("tarant", ["Quentin Tarantino"]),
        ("a", []),
        ("qqq", []),
    ],
)
def test_completions(search, typed, completed):
    assert search.complete(typed, 5) == completed


def test_films_added_since_the_build_are_found(search, talk_to):
    catalogue = search.titles.catalogue.extended([Film(9000, "Petite Maman", year=2021, genres="Drama", runtime=72)])
    talk = talk_to(search.extended(search.store.extended(catalogue, search.store.clusters.extended(catalogue))))
    for message in ("petite maman", "petit maman", "dramas after 2020"):
        assert talk.titles(message)[0] == "Petite Maman"
    assert talk.titles("like petite maman but funny")
    assert talk.search.complete("petite", 3) == ["Petite Maman (2021)"]


def test_titles_in_other_scripts_or_without_letters(search_of, films, talk_to):
    added = [Film(0, "Spirited Away", "千と千尋の神隠し", 2001), Film(0, "$", year=1971)]
    talk = talk_to(search_of(films + added))
    assert talk.titles("千と千尋の神隠し")[0] == "Spirited Away"
    assert talk.titles("$")[0] == talk.titles("$ (1971)")[0] == "$"


def test_a_saved_index_answers_alike(talk, talk_to, tmp_path):
    arrays.save(talk.search, tmp_path / "search")
    loaded = talk_to(arrays.load(Search, tmp_path / "search"))
    for message in ("inceptoin", "nolan", "tense sci-fi like alien"):
        assert loaded.titles(message) == talk.titles(message) != []
