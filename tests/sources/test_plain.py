import gzip
import shutil
import subprocess
import sys
import threading
import time

import pytest

from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.records import Record
from filmkin_core.sources.formats.datasets.plain import read_test_ratings
from filmkin_core.sources.report import Counts
from filmkin_core.sources.starter import install_starter
from filmkin_core.store.editions import edition
from filmkin_core.store.reviews import review_count
from tests.sources.library import MOVIES, Library

HEADER = "user,movie_id,rating,date,text\n"
REVIEWS = HEADER + 'r1,tt0113277,4.5,2024-03-01,"Cold, blue."\nr1,tt0073195,3,2024-03-25,\nr2,tt0211915,,,Très bien\n'
STORED = [
    ("r1", "Heat", 4.5, "2024-03-01", "Cold, blue."),
    ("r1", "Jaws", 3.0, "2024-03-25", ""),
    ("r2", "Amélie", None, None, "Très bien"),
]


def many_reviews(count):
    return HEADER + "".join(f"u{n},tt0113277,4,2020-01-01,review {n}\n" for n in range(count))


def test_a_folder_is_imported_without_its_test_file(empty):
    files = {"movies.csv.gz": gzip.compress(MOVIES.encode()), "reviews.csv": REVIEWS, "test.csv": many_reviews(2)}
    report = empty.load(files)
    assert (report.films, report.reviews) == (Counts(added=12), Counts(added=3))
    assert empty.reviews == STORED
    assert review_count(empty.db)[0] == 3
    test = read_test_ratings(empty.folder / "set")
    assert test.astype(str).values.tolist() == [[f"u{n}", "tt0113277", "4.0", "2020-01-01"] for n in range(2)]


def test_the_same_set_leaves_no_trace_from_another_folder_or_a_zip(empty):
    folder = empty.write({"movies.csv": MOVIES, "reviews.csv": REVIEWS})
    empty.bring(folder)
    before = empty.dump()
    archive = shutil.make_archive(str(empty.folder / "packed"), "zip", folder)
    for path in (folder.rename(empty.folder / "renamed"), empty.folder / archive):
        assert empty.bring(path).reviews == Counts(unchanged=3)
        assert empty.dump() == before


def test_more_rows_and_edited_rows_double_nobody(library):
    library.load({"reviews.csv": REVIEWS})
    old = edition(library.db)
    report = library.load({"reviews.csv": many_reviews(50) + REVIEWS.replace("4.5", "2")}, "later")
    assert report.reviews == Counts(added=50, updated=1, unchanged=2)
    assert (library.reviewers, review_count(library.db)[0]) == (52, 53)
    assert library.reviews[0] == ("r1", "Heat", 2.0, "2024-03-01", "Cold, blue.")
    assert edition(library.db) != old


def test_a_poorer_copy_of_a_review_blanks_nothing(library):
    library.load({"reviews.csv": REVIEWS})
    assert not library.load({"reviews.csv": REVIEWS.replace('"Cold, blue."', "")}).changed
    assert library.reviews == STORED


def test_one_name_in_two_sets_is_two_people(library):
    library.load({"reviews.csv": REVIEWS})
    library.load({"reviews.csv": HEADER + "r1,tt0113277,1,2019-01-01,Too long\n"}, "other")
    assert library.reviewers == 3


@pytest.mark.parametrize(
    ("files", "reviewers"),
    [
        ({"reviews.csv": HEADER + "r1,tt1049413,4,,\nr3,tt1049413,2,,\n"}, 3),
        ({"reviews.csv": HEADER + "r1,tt1049413,4,,\nr3,tt1049413,2,,\nr4,tt1049413,2,,\n"}, 5),
        ({"reviews.csv": HEADER + "r1,tt1049413,4,,\nr2,tt1049413,2,,\nr1,tt0113277,1,,\n"}, 4),
        ({"reviews.csv": HEADER + "r1,1,4,,\n", "movies.csv": "movie_id,title\n1,Other\n"}, 3),
    ],
    ids=["continued", "mostly other names", "another opinion of one film", "other films"],
)
def test_new_rows_from_the_same_folder_continue_a_set_unless_they_look_like_another(library, files, reviewers):
    library.load({"reviews.csv": REVIEWS})
    library.load(files)
    assert library.reviewers == reviewers
    assert set(STORED) < set(library.reviews)
    assert not library.load(files).changed


def test_plain_ids_belong_to_their_set(empty):
    for folder, title in (("a", "Heat"), ("b", "Jaws")):
        files = {"movies.csv": f"movie_id,title\n1,{title}\n", "reviews.csv": f"{HEADER}{folder},1,4,,\n"}
        empty.load(files, folder)
    assert [row[:2] for row in empty.reviews] == [("a", "Heat"), ("b", "Jaws")]
    with pytest.raises(FilmkinError, match="names several films"):
        empty.load({"reviews.csv": HEADER + "c,1,3,,\n"}, "c")


def test_a_poorer_source_degrades_no_facts_and_a_correction_is_taken(library):
    library.load(
        {"movies.csv": "movie_id,title,cast,runtime,votes,overview\ntt0113277,HEAT,Al Pacino,171,12,A heist.\n"}
    )
    heat = library.films["Heat (1995)"]
    assert (heat.cast.count("|"), heat.runtime, heat.votes, heat.overview) == (2, 171, 700000, "A heist.")


@pytest.mark.parametrize(
    "text",
    [
        REVIEWS.replace("\n", "\r\n"),
        "\ufeff" + REVIEWS,
        REVIEWS.encode("cp1252"),
        REVIEWS.encode("utf-16"),
        "My reviews\n\n" + REVIEWS.replace("\nr2", "\n,,,,\n\nr2"),
        REVIEWS.replace(HEADER, "User, Movie ID, RATING, Date, Text\n"),
        REVIEWS.replace(",", ";").replace("4.5", "4,5").replace("Cold;", "Cold,"),
        REVIEWS.replace(",", "\t").replace("Cold\t", "Cold,"),
        REVIEWS.replace("2024-03-01", "01/03/2024").replace("2024-03-25", "25/03/2024"),
        REVIEWS.replace("2024-03-01", "3/1/24").replace("2024-03-25", "3/25/24"),
        REVIEWS.replace("2024-03-01", "1 March 2024").replace("2024-03-25", "45376"),
        REVIEWS.replace("4.5", "9/10").replace("Cold", "\x1bCold"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_result(library, text):
    assert library.load({"reviews.csv": text}).left_out == ()
    assert library.reviews == STORED


def test_bad_rows_are_named_by_line_and_stop_nothing(library):
    bad = 'x,tt0113277,11,,"two\nlines"\nx,tt9999999,3,,\nx,tt0113277,3,soon,\nx,tt0113277,,,\nx,tt0113277,3,,a,b\n'
    report = library.load({"reviews.csv": REVIEWS + bad})
    assert library.reviews == STORED
    assert [row.line for row in report.left_out] == [5, 7, 8, 9, 10]
    assert "  set/reviews.csv line 8: 'soon' is not a date" in report.summary()


def test_an_ambiguous_date_or_scale_names_its_option(library):
    text = HEADER + "a,tt0113277,8,01/02/2024,\nb,tt0113277,4,,\nc,tt0113277,9,,\n"
    with pytest.raises(FilmkinError, match=r"line 2 .* --dates dmy"):
        library.load({"reviews.csv": text})
    with pytest.raises(FilmkinError, match="--scale 10"):
        library.load({"reviews.csv": text}, dates="mdy")
    library.load({"reviews.csv": text}, dates="mdy", scale=10)
    assert [row[2:4] for row in library.reviews] == [(4.0, "2024-01-02"), (2.0, None), (4.5, None)]


@pytest.mark.parametrize("step", ["Reading", "Saving films", "Updating films", "Updating reviews", "Saving reviews"])
def test_a_cancelled_import_is_swept_away(library, step):
    library.load({"reviews.csv": REVIEWS})
    before = library.dump()

    def cancel(name, done):
        if name.startswith(step):
            raise Cancelled

    files = {
        "movies.csv": MOVIES.replace("170", "171") + "tt0000009,New,,2020,,,,,\n",
        "reviews.csv": REVIEWS.replace("4.5", "1") + "r9,tt0000009,4,,\n",
    }
    with pytest.raises(Cancelled):
        library.load(files, progress=cancel)
    assert library.dump() == before


def test_a_killed_import_shows_nothing_and_the_next_one_sweeps_up(library):
    before, folder = library.dump(), library.write({"reviews.csv": many_reviews(500)})
    script = (
        "import os, sys, pathlib; from filmkin_core.sources.importing import *\n"
        "import_paths(Database(pathlib.Path(sys.argv[1])), sys.argv[2:],"
        " progress=lambda step, done: step == 'Saving reviews' and os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script, library.db.path, folder]).returncode == 9
    assert library.dump() != before
    assert library.reviews == []
    library.load({"movies.csv": MOVIES}, "catalogue")
    assert library.dump() == before


def test_a_rating_is_saved_in_the_middle_of_an_import(library):
    heat, seen_then = library.films["Heat (1995)"].id, []

    def rate(step, done):
        if step == "Saving reviews" and not seen_then:
            other = threading.Thread(
                target=library.shelf.change, args=("rate", [heat], lambda *_: Record(4, seen=True))
            )
            other.start()
            other.join(5)
            seen_then.append((library.ratings, library.reviews))

    library.load({"reviews.csv": many_reviews(100)}, progress=rate)
    assert seen_then == [({"Heat (1995)": 4}, [])]


def test_the_starter_is_installed_once_and_gives_way_to_real_facts(tmp_path):
    library, reports = Library(tmp_path, starter=True), []

    def install():
        reports.append(install_starter(library.db, lambda *_: time.sleep(0.001)))

    racers = [threading.Thread(target=install) for _ in range(2)]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join()
    [report] = filter(None, reports)
    assert (report.films.added >= 1000, report.reviews.added >= 2500, report.left_out) == (True, True, ())
    real = "movie_id,title,year,genres,directors\n"
    real += "tt0076759,Star Wars: Episode IV - A New Hope,1977,Fantasy|Western,George Lucas\n"
    assert library.load({"movies.csv": real}).films == Counts(updated=1)
    film = library.films["Star Wars: Episode IV - A New Hope (1977)"]
    assert (film.genres, film.original_title, "Mark Hamill" in film.cast) == ("Fantasy|Western", "Star Wars", True)
