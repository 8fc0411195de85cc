"""Files in no service's layout. The workbooks in sheets/ are made up."""

import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from filmkin_core.sources.formats.sheets import plausibility
from filmkin_core.sources.parsing import workbooks
from filmkin_core.sources.questions import ImportQuestion, NotAHistory, NotFilms
from filmkin_core.store.editions import edition
from tests.sources.library import INPUTS, MOVIES

WORKBOOKS = Path(__file__).parent / "sheets"
HEAT, JAWS, UP, MATRIX = "Heat (1995)", "Jaws (1975)", "Up (2009)", "The Matrix (1999)"
SPANISH = "Título;Año;Nota;Fecha\nHeat;1995;9;14/03/2024\nJaws;1975;8;15/03/2024\n"
SHOWS = "Title,Year,Rating\n" + "".join(f"{name},2008,4.5\n" for name in ("Bad", "Wire", "Office", "Lost", "Dark"))


def states(library):
    """Each film's stars or, without any, where it is."""
    return {
        label: record.rating or ("seen" if record.seen else "watchlist" if record.watchlist else None)
        for label, record in library.records.items()
    }


def test_a_table_of_films_is_a_history_and_changes_no_shared_fact(library):
    films, old = library.films, edition(library.db)
    text = "Title,Year,Director,Genre\nOur Wedding,2019,Me,Home video\nHeat,1995,,Comedy\nJaws,1975,Spielberg,Shark\n"
    library.sheet(text, "movies.csv", person=library.person)
    assert states(library) == dict.fromkeys(["Our Wedding (2019)", HEAT, JAWS], "seen")
    assert (films.items() < library.films.items(), edition(library.db)) == (True, old)


@pytest.mark.parametrize("text", [MOVIES, "user,movie_id,rating\na,tt0113277,4\n", "userId,movieId,rating,timestamp\n"])
def test_a_data_set_is_nobodys_history(library, text):
    with pytest.raises(NotAHistory, match="without --user"):
        library.sheet(text, person=library.person)


def test_several_peoples_rows_are_not_one_history(library):
    with pytest.raises(FilmkinError, match="several people"):
        library.sheet("user,title,rating\nbo,Heat,4.5\ncy,Jaws,3\n")


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.txt", "Heat (1995)\nJaws (1975)\n", {HEAT: "seen", JAWS: "seen"}),
        ("a.txt", "Films\nJaws\nMatrix, The\n1917\n", {JAWS: "seen", MATRIX: "seen", "1917 (2019)": "seen"}),
        ("a.csv", 'Jaws\n"Matrix, The"\nUp\nSplit\n', dict.fromkeys([JAWS, MATRIX, UP, "Split (2016)"], "seen")),
        ("a.txt", "tt0113277\nhttps://www.imdb.com/title/tt0073195/?ref_=x\n", {HEAT: "seen", JAWS: "seen"}),
        ("a.md", "# Seen\n\n- **Heat** (1995) - 4/5\n* Jaws ★★★½\n+ Up: 7/10\n", {HEAT: 4, JAWS: 3.5, UP: 3.5}),
        (
            "a.md",
            "- [x] Jaws\n- [ ] Up\n- [X] [Hot](https://imdb.com/title/tt0113277/)",
            {JAWS: "seen", UP: "watchlist", HEAT: "seen"},
        ),
        ("a.md", "## Watched\n1. Jaws\n## To watch\n1. Up\n## Books\n1. Dune\n", {JAWS: "seen", UP: "watchlist"}),
        ("a.txt", "Seen:\nJaws\n\nTo watch\nUp\n", {JAWS: "seen", UP: "watchlist"}),
        (
            "a.txt",
            "Jaws (1975)\nUp (2009) - not seen yet\nHeat (1995): want to watch",
            {JAWS: "seen", UP: "watchlist", HEAT: "watchlist"},
        ),
        ("a.txt", "Jaws ✓\nUp\n", {JAWS: "seen", UP: "watchlist"}),
        ("a.txt", "Heat 1995 4/5\nJaws 1975\n", {HEAT: 4, JAWS: "seen"}),
        ("a.txt", "Heat, 1995, 4,5\nJaws, 1975, 3\n", {HEAT: 4.5, JAWS: 3}),
        ("a.txt", "Heat,1995,4.5\nJaws,1975,3\n", {HEAT: 4.5, JAWS: 3}),
        ("a.txt", "Jaws - 9\nUp - 8\n", {JAWS: 4.5, UP: 4}),
        ("a.txt", "Jaws - scary\nUp - sad\n", {JAWS: "seen", UP: "seen"}),
        ("a.csv", "Titel;Jahr\nHeat;1.995\nJaws;1.975\n", {HEAT: "seen", JAWS: "seen"}),
        ("to-watch.txt", "Jaws\nUp\n", {JAWS: "watchlist", UP: "watchlist"}),
        (
            "a.md",
            "Intro.\n\n| Title | Year | Rating |\n|---|:-:|---|\n| *Heat* | 1995 | 4.5 |\n\nThe end.\n",
            {HEAT: 4.5},
        ),
        ("a.md", "Film|Year\n-|-\nJaws|1975\n# Watchlist\nFilm|Year\n-|-\nUp|2009\n", {JAWS: "seen", UP: "watchlist"}),
        ("a.csv", "Titel;Jahr\nHeat;1995\nJaws;1975\n", {HEAT: "seen", JAWS: "seen"}),
        ("a.csv", "Heat,1995\nJaws,1975\n", {HEAT: "seen", JAWS: "seen"}),
        ("a.csv", "Title,Year,Rating (1-5)\n1.917E+03,2019,4\n", {"1917 (2019)": 4}),
        ("a.csv", "Name,Status,Rating\nJaws,Watched,⭐️⭐️⭐️⭐️\nUp,Want to watch,0\n", {JAWS: 4, UP: "watchlist"}),
        ("a.csv", "Title,Date\nJaws,2024-01-01\nUp,not yet\n", {JAWS: "seen", UP: "watchlist"}),
        ("a.csv", "Title,Rating,My rating\nJaws,8.1,3.5\n", {JAWS: 3.5}),
        ("a.csv", "Rank,Title,IMDb Rating\n1,Jaws,8.1\n2,Up,8.3\n", {JAWS: "seen", UP: "seen"}),
        ("a.csv", "Title,Stars\nJaws,0\nUp,0\nThe Matrix,3\n", {JAWS: "seen", UP: "seen", MATRIX: 3}),
    ],
)
def test_a_clear_file_comes_in(library, name, text, expected):
    assert library.sheet(text, name).left_out == ()
    assert states(library) == expected
    again = library.sheet(text, name)
    assert not again.changed and not again.empty


@pytest.mark.parametrize(
    "title",
    [
        "50/50",
        "8½",
        "Fahrenheit 9/11",
        "Blade Runner 2049",
        "M*A*S*H",
        "2001: A Space Odyssey",
        "3:10 to Yuma",
        "#Alive",
        "Mission: Impossible - Fallout",
        "(500) Days of Summer",
        "10 Things I Hate About You",
        "[REC] 2",
        "I, Robot",
        "Saw",
        "Nope",
    ],
)
def test_a_title_in_a_list_stays_whole(empty, title):
    empty.sheet(f"{title}\nJaws\nUp\n", "a.txt")
    assert states(empty) == dict.fromkeys([title, "Jaws", "Up"], "seen")


def test_a_line_of_a_list_keeps_its_date_and_comment_and_other_lines_are_named(library):
    text = "What I saw\n- Heat (1995) - watched 2024-03-01 - Long, but good. 4/5\n- Jaws\n- https://example.org/x\n"
    report = library.sheet(text, "a.md")
    assert library.records[HEAT].entries == (Entry("2024-03-01", 4, "Long, but good."),)
    assert "'What I saw'" in report.notes[0] and [row.line for row in report.left_out] == [4]


@pytest.mark.parametrize("word", ["not yet", "Nope", "nein", "☐", "❌", "✗", "unwatched", "No", "want to", "", "meh"])
def test_only_a_yes_means_seen(library, word):
    report = library.sheet(f"Title,Watched,Rating (1-5)\nUp,{word},\nJaws,yes,4\n")
    assert states(library) == ({JAWS: 4} if word == "meh" else {JAWS: 4, UP: "watchlist"})
    assert report.rows_left_out == (word == "meh")


def test_the_comment_on_an_unseen_film_is_kept_privately(library):
    library.sheet("Title,Year,Seen,Comment,Tags\nHeat,1995,no,Sam recommended this,crime\n")
    assert library.records == {
        HEAT: Record(watchlist=True, entries=(Entry(text="Sam recommended this", tags=("crime",)),))
    }


def test_a_rating_of_a_film_marked_unseen_is_reported(library):
    assert "line 2" in library.sheet("Title,Status,Rating (1-5)\nUp,To watch,5\n").notes[0]
    assert states(library) == {UP: "watchlist"}


@pytest.mark.parametrize(
    ("text", "named", "options", "expected"),
    [
        (SPANISH, "--column rating=Nota", {"yes": True}, {HEAT: 4.5, JAWS: 4}),
        (SPANISH, "--yes", {"columns": ["rating=nota"]}, {HEAT: 4.5, JAWS: 4}),
        (SPANISH, "--yes", {"columns": ["ignore=3", "date="]}, {HEAT: "seen", JAWS: "seen"}),
        ("Heat,1995,4.5\nJaws,1975,3\n", "--column rating=3", {"columns": ["rating=3"]}, {HEAT: 4.5, JAWS: 3}),
        ("Titel;Typ;Note\nJaws;Film;4,5\nDark;Serie;5\nUp;Film;3\n", "rating=Note", {"yes": True}, {JAWS: 4.5, UP: 3}),
        ("title,rating,star\nJaws,9.0,2\nUp,3.9,5\n", "rating=star", {"columns": ["rating=star"]}, {JAWS: 2, UP: 5}),
        ("title,rating,me\nJaws,8.1,2.5\nUp,8.3,5\n", "rating=me", {"columns": ["rating=me"]}, {JAWS: 2.5, UP: 5}),
        ("Title,Rating\nJaws,PG\nUp,G\n", "--column rating=", {"columns": ["rating="]}, {JAWS: "seen", UP: "seen"}),
        ("Title,Rating\nJaws,top\nUp,ok\n", "--value", {"values": ["top=5/5", "OK=skip"]}, {JAWS: 5}),
        ("Title,Done?\nJaws,yes\nUp,no\n", "status=", {"yes": True}, {JAWS: "seen", UP: "watchlist"}),
        (
            "Título,Estado,Rating\nJaws,Vista,4.5\nUp,Pendiente,\n",
            "--value Vista=seen --value Pendiente=watchlist",
            {"values": ["Vista=seen", "Pendiente=watchlist"], "columns": ["status=Estado"]},
            {JAWS: 4.5, UP: "watchlist"},
        ),
    ],
)
def test_an_unclear_file_stops_and_names_the_option_that_settles_it(library, text, named, options, expected):
    before = library.dump()
    with pytest.raises(ImportQuestion, match=named):
        library.sheet(text)
    assert library.dump() == before
    library.sheet(text, **options)
    assert states(library) == expected


@pytest.mark.parametrize("text", [SPANISH + "Total;3970;17;\n", "Titel;Jahr;Note;Tag\nHeat;1995;9/10;45365\n"])
def test_inferred_dates_are_read_and_a_total_does_no_harm(library, text):
    library.sheet(text, yes=True)
    assert library.records[HEAT].entries == (Entry("2024-03-14", 4.5),)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": ["rating=Puntos"], "yes": True}, "rating=Puntos names no column.* Título, Año"),
        ({"columns": ["colour=Nota"]}, "FIELD is ignore or one of"),
        ({"values": ["x=seen"], "yes": True}, "x=seen names no value"),
        ({"values": ["x=maybe"]}, "MEANING is seen"),
    ],
)
def test_an_option_that_fits_nothing_is_an_error(library, options, cause):
    with pytest.raises(FilmkinError, match=cause):
        library.sheet(SPANISH, **options)


def test_a_scale_is_never_ignored(library):
    library.bring(INPUTS / "movielens-ratings.csv", scale=7)
    assert states(library) == {HEAT: 2.5}
    with pytest.raises(FilmkinError, match="always out of 5; leave out --scale"):
        library.bring(INPUTS / "letterboxd", scale=10)


OTHER_THINGS = {
    "bank.csv": "Date,Name,Amount\n2024-01-02,Corner Shop,-12.50\n2024-01-03,Rent,-900.00\n",
    "konto.csv": "Datum;Empfänger;Betrag\n02.01.2024;Bäckerei;-12,50\n13.01.2024;Miete;-900,00\n",
    "books.csv": "Title,Author,Year,Rating\nDune,Frank Herbert,1965,4.5\nJaws,Peter Benchley,1974,3\n",
    "shows.csv": "Title,Seasons,Rating\nThe Wire,5,4.5\nLost,6,3\n",
    "shows.txt": "The Wire (2002–2008)\nLost S01E02\nDark: Season 1\nJaws (1975)\n",
    "server.txt": "2024-01-02 10:00:01 INFO started\n2024-01-02 10:00:02 WARN slow\n",
    "feed.csv": "title\n<item>\n<name>Heat</name>\n</item>\n",
    "shopping.md": "- milk\n- eggs\n- bread\n",
    "about.txt": "".join(f"see part {letter}\n" for letter in "abcdefghijkl") + "tt0113277\nstep - 3\n",
    "film essay.txt": "The first of them was made in a hurry, and it shows.\n" * 3,
    "people.csv": "Name,Town\nAnn Lee,Leeds\nBo Chen,York\n",
}


@pytest.mark.parametrize("name", OTHER_THINGS)
def test_a_file_of_other_things_is_refused(library, name):
    with pytest.raises(NotFilms, match="--force"):
        library.sheet(OTHER_THINGS[name], name, yes=True)
    assert library.records == {}


def test_other_things_are_no_catalogue_either_and_in_a_folder_are_passed_over(library):
    with pytest.raises(NotFilms):
        library.sheet("Name,Amount\nRent,900\n", person=None)
    report = library.load({"bank.csv": OTHER_THINGS["bank.csv"], "a.csv": "film\nJaws\n", "b.txt": "Up\n"}, "mixed")
    assert states(library) == {JAWS: "seen"}
    assert "bank.csv" in str(report.notes) and "b.txt" in str(report.notes)


def test_only_a_large_library_refuses_titles_for_being_unknown(library, monkeypatch):
    assert library.sheet(SHOWS, dry_run=True).rated == 5
    monkeypatch.setattr(plausibility, "LARGE_LIBRARY", 10)
    with pytest.raises(NotFilms, match="few or none of its titles"):
        library.sheet(SHOWS)
    assert library.sheet(SHOWS.replace("2008", "2021"), dry_run=True).rated == 5
    assert library.sheet(SHOWS.replace("Title", "Film"), dry_run=True).rated == 5
    assert library.sheet(SHOWS, force=True).rated == 5


@pytest.mark.parametrize("path", sorted(INPUTS.iterdir()), ids=lambda path: path.name)
def test_a_dry_run_writes_nothing_and_counts_as_the_import_does(library, path):
    before = library.dump()
    dry = library.bring(path, dry_run=True)
    assert library.dump() == before and dry.first_films
    real = library.bring(path)
    assert (dry.history, dry.doubtful, dry.left_out) == (real.history, real.doubtful, real.left_out)


def test_a_dry_run_of_a_data_set_says_what_it_would_change(library):
    before = library.dump()
    files = {"movies.csv": "movie_id,title\ntt0113277,Heat\n2,New\n", "reviews.csv": "user,movie_id,rating\na,2,4\n"}
    assert "add 1 film, may change the facts of 1, and holds 1 review" in library.load(files, dry_run=True).notes[0]
    assert library.dump() == before


@pytest.mark.parametrize(
    ("name", "expected", "format"),
    [
        ("films.xlsx", {HEAT: 4.5, "1917 (2019)": 4}, "a spreadsheet"),
        ("several.xlsx", {HEAT: 4.5, "1917 (2019)": 4, JAWS: "watchlist"}, "a spreadsheet"),
        ("imdb.ods", {HEAT: 1.5}, "IMDb ratings"),
    ],
)
def test_workbooks(library, name, expected, format):
    assert library.bring(WORKBOOKS / name).formats == (format,)
    assert states(library) == expected and library.records[HEAT].rated_on == "2024-03-01"


@pytest.mark.parametrize("limit", [None, "MAX_CELLS", "MAX_WORKBOOK"])
def test_a_workbook_past_a_limit_is_refused(library, monkeypatch, limit):
    if limit:
        monkeypatch.setattr(workbooks, limit, 10)
    with pytest.raises(FilmkinError, match="past the limit"):
        library.bring(WORKBOOKS / ("films.xlsx" if limit else "far-cell.xlsx"))


PIECES = [
    "Heat",
    "Jaws",
    "Title",
    "Rating",
    "Status",
    "1995",
    "(1975)",
    "4/5",
    "9",
    "0",
    "no",
    "2024-01-02",
    "tt0073195",
]
PIECES += [*',;|\t\n\n\n"#★½²', " - ", "- [x] ", "|---|\n", " ", "~~", "**", "1.9E+3"]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join), st.sampled_from(["a.csv", "a.txt"]))
def test_any_text_is_read_or_refused_but_never_crashes(library, text, name):
    try:
        report = library.sheet(text, name, dry_run=True, person=library.person)
    except FilmkinError:
        return
    assert report.summary() and all(shlex.split(options) for options, _ in report.next_steps())


def test_a_year_that_ends_a_title_of_the_library_stays_in_it(empty):
    empty.load({"movies.csv": 'title,year\n"Argentina, 1985",2022\nHeat,1995\n'})
    empty.sheet("Argentina, 1985\nHeat, 1995\n", "a.txt")
    assert states(empty) == {"Argentina, 1985 (2022)": "seen", HEAT: "seen"}


def test_an_outline_has_headings_films_and_comments(library):
    outline = "- January\n  - Heat (1995)\n    - the diner scene\n    - 4/5\n  - Jaws\n- To watch\n\t- Up\n"
    library.sheet(outline + "- Split (2016)\n  and a second line\n", "notes.md")
    assert states(library) == {HEAT: 4, JAWS: "seen", "Up (2009)": "watchlist", "Split (2016)": "seen"}
    texts = [entry.text for record in library.records.values() for entry in record.entries]
    assert sorted(texts) == ["and a second line", "the diner scene"]


def test_aligned_numbers_are_no_outline(library):
    library.sheet(" 9. Jaws\n10. Up\n 1. Our Wedding\n", "top.txt")
    assert len(library.records) == 3


@pytest.mark.parametrize("name", ["TV.csv", "my_books.csv", "Shows 2024.csv"])
def test_a_sheet_that_is_named_for_other_things_is_refused(library, name):
    with pytest.raises(NotFilms, match="its name"):
        library.sheet("Title,Rating (1-5)\nDune,5\nHeat,4\n", name)


def test_a_small_library_takes_a_short_list_of_films_that_it_lacks(library):
    assert library.sheet("Paterson\nWendy and Lucy\n", "a.txt").seen == 2
    with pytest.raises(NotFilms):
        library.sheet("call the plumber\nbuy stamps\n", "b.txt")


def test_a_large_library_takes_new_and_obscure_films_but_not_mere_words(library, monkeypatch):
    monkeypatch.setattr(plausibility, "LARGE_LIBRARY", 10)
    new, old = ("".join(f"Harbour {letter},{year}\n" for letter in "ABCDEFGH") for year in (2022, 1990))
    for name, text in {
        "new.csv": f"Title,Year\n{new}Low Tide,1990\n",
        "obscure.csv": f"Title,Year\n{old}Heat,1995\nJaws,1975\n",
        "my films.csv": f"Title,Year\n{old}",
        "notes.md": "# Films this year\n- Low Tide\n- The Ferry\n",
    }.items():
        assert library.sheet(text, name, dry_run=True).seen
    with pytest.raises(NotFilms):
        library.sheet("heat\ndune\nsplit\nsand\nshade\nwater\n", "words.txt")


def test_a_workbooks_name_does_not_vouch_for_its_sheet_of_series(library):
    report = library.bring(INPUTS.with_name("sheets") / "films-and-tv.xlsx")
    assert states(library) == {HEAT: 4.5}
    assert "films-and-tv.xlsx/TV" in str(report.notes)


def test_a_remark_does_not_spoil_a_list_of_ids(library):
    library.sheet("tt0113277\ntt0073195\nask sam for more\n", "ids.txt")
    assert {HEAT, JAWS} <= library.records.keys()
