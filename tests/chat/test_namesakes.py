"""No write picks among films of one title by itself."""

from datetime import date

import pytest

from filmkin_core.engine import Engine
from filmkin_core.records import Record
from filmkin_core.sources.importing import import_paths

THIS_YEAR = date.today().year
FILMS = f"""movie_id,title,year,directors,votes
f1,Golem,1931,Ada Whale,80000
f2,Golem,1994,Ben Branch,60000
f3,Golem,{THIS_YEAR},Cleo Toro,50
f4,Golem,1910,Dan Dawley,40
h1,Swelter,1995,Eva Mann,700000
h2,Swelter,1972,Finn Morris,1900
h3,The Swelter,2013,Gus Feig,180000
"""


@pytest.fixture
def engine(tmp_path, monkeypatch):
    monkeypatch.setattr("filmkin_core.chat.namesakes._WELL_KNOWN", 4)
    (path := tmp_path / "movies.csv").write_text(FILMS)
    engine = Engine(tmp_path / "filmkin.db", False)
    import_paths(engine.db, [path], None)
    engine.build()
    return engine


def years(talk):
    """Of the films that have a record."""
    return sorted(talk.context.model.catalogue.year[talk.context.rows(list(talk.context.records))].tolist())


@pytest.mark.parametrize(
    "message",
    [
        *("/log golem", "/rate golem 4", "/review golem 4 Sad.", "/like golem", "/watchlist golem", "/hide golem"),
        *("/seen golem", "I watched Golem last night, 4 stars", "give golem 9/10", "add golem to my watchlist"),
    ],
)
def test_a_write_asks_and_the_answer_completes_it(ana, message):
    question = ana.refused(message)
    assert [year in question for year in ("1931", "1994", str(THIS_YEAR), "1910")] == [True, True, True, False]
    assert not ana.context.records
    assert "Golem (1994)" in ana("2").message
    assert years(ana) == [1994]


@pytest.mark.parametrize(
    ("answer", "year"),
    [("1994", 1994), ("the 1931 one", 1931), ("the new one", THIS_YEAR), ("original", 1931), ("Toro", THIS_YEAR)],
)
def test_one_word_answers(ana, answer, year):
    ana.refused("/rate golem 4.5")
    assert ana(answer).message == f"Rated Golem ({year}) ★ 4.5."


def test_a_wrong_number_asks_again_and_any_other_message_drops_the_question(ana):
    ana.refused("/rate golem 4")
    assert "Which film" in ana.refused("7")
    assert ana("cancel").message == "Nothing was saved."
    ana.refused("/rate golem 4")
    ana("swelter")
    ana("1")
    assert not ana.context.records


def test_a_choice_holds_for_one_message(ana):
    ana.refused("/like golem")
    ana("2")
    ana("/film swelter")
    assert "Which film" in ana.refused("/hide golem")


def test_obscure_old_namesakes_raise_no_question_unless_they_are_the_users_own(ana):
    assert "Swelter (1995)" in ana("/like swelter").message
    ana("/watchlist swelter 1972")
    ana("/clear")
    assert "1972" in ana.refused("/seen swelter")


def test_the_film_on_screen_is_no_guess(ana):
    ana("/film golem 1994")
    assert "Golem (1994)" in ana("/rate golem 4").message
    assert len([film for film in ana("films by Cleo Toro or Ada Whale").films if film.title == "Golem"]) > 1
    assert "Which film" in ana.refused("/like golem")


@pytest.mark.parametrize("message", ["/unrate golem", "/unlist golem", "/delete golem", "/edit golem 2", "/undo golem"])
def test_the_only_namesake_with_something_to_change_is_no_guess(ana, message):
    ana("/review golem 1994 4 Sad.")
    ana("/watchlist golem 1994")
    ana("/clear")
    assert "Golem (1994)" in ana(message).message


def test_reading_never_asks(ana):
    assert "Ada Whale" in ana("who directed Golem").message
    assert ana.record("golem") == Record()
