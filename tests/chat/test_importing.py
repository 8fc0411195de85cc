import pytest

from filmkin_core.replies import Reply
from filmkin_core.store.editions import edition

SPANISH = "Título;Año;Mi nota;Fecha;Qué tal\nHeat;1995;9;14/03/2024;Larga pero muy buena\nAlien;1979;8;15/03/2024;\n"


@pytest.fixture
def finished(ana, engine):
    """Sends a message, and gives the reply of its job."""
    return lambda message: Reply.of_job(ana(message).job.run(engine))


def offered(reply, ending):
    return next(offer.message for offer in reply.offers if offer.message.endswith(ending))


def ratings(ana):
    return sorted(record.rating for record in ana.context.shelf.records().values())


@pytest.mark.parametrize("name", ["pelis.csv", "ana's  pelis --yes.csv", 'the "best" $1 pelis yes'])
def test_a_sheet_is_shown_corrected_and_confirmed_by_its_offers(ana, finished, tmp_path, name):
    (path := tmp_path / name).write_text(SPANISH, "utf-8")
    shown = finished(f"/import {path}")
    assert "with yes at the end" in shown.notes[0]
    columns, films = shown.blocks
    assert columns.rows[2] == ("3", "Mi nota", "→ rating?", "9, 8")
    assert films.rows[0] == ("Heat (1995)", "seen · ★ 4.5 · 2024-03-14")
    corrected = finished(offered(shown, '--column review="Qué tal"'))
    assert "Larga" in corrected.blocks[1].rows[0][1] and ratings(ana) == []
    done = finished(offered(corrected, " yes"))
    assert ratings(ana) == [4, 4.5]
    assert ana(offered(done, "/publish import")).message.startswith("Published 1 review")


def test_a_question_offers_its_answers_and_a_yes_does_not_answer_it(ana, finished, tmp_path):
    (path := tmp_path / "a.csv").write_text("title,year,rating,star\nHeat,1995,9.0,2\nAlien,1979,8.3,3\n")
    assert finished(f"/import {path} yes").error
    finished(offered(finished(offered(finished(f"/import {path}"), "rating=star")), " yes"))
    assert ratings(ana) == [2, 3]


def test_a_heading_needs_no_quotes(ana, finished, tmp_path):
    (path := tmp_path / "a.csv").write_text(SPANISH, "utf-8")
    finished(f"/import --scale 20 {path} --column rating=Mi nota yes")
    assert ratings(ana) == [2, 2.25]
    assert "no option --colum" in ana.send(f"/import {path} --colum x").message


def test_a_table_of_films_is_a_history_unless_a_data_set_is_confirmed(ana, engine, finished, tmp_path):
    (path := tmp_path / "movies.csv").write_text("movie_id,title,year,votes\n1,Harbour Lights at Noon,2024,9\n")
    old, shown = edition(engine.db), finished(f"/import {path}")
    assert offered(shown, " yes")
    warned = finished(offered(shown, "--data-set"))
    assert "for everyone" in warned.notes[0] and edition(engine.db) == old
    finished(offered(warned, "--data-set yes"))
    assert edition(engine.db) != old and ratings(ana) == []


def test_other_peoples_reviews_need_a_yes(engine, finished, tmp_path):
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "movies.csv").write_text("movie_id,title\n1,Harbour Lights at Noon\n")
    (tmp_path / "set" / "reviews.csv").write_text("user,movie_id,rating\nbo,1,4\n")
    old, warned = edition(engine.db), finished(f"/import {tmp_path / 'set'}")
    assert "1 review by other people" in warned.notes[0] and edition(engine.db) == old
    assert "Reviews and ratings: 1 added." in finished(offered(warned, " yes")).notes
