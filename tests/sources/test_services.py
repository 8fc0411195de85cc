import json
import shutil
import time
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from filmkin_core.errors import FilmkinError
from filmkin_core.records import Entry, Record
from tests.sources.library import SERVICES

HEAT, ALIEN, JAWS, ZODIAC = "Heat (1995)", "Alien (1979)", "Jaws (1975)", "Zodiac (2007)"
ACTIVITY = "Profile Name,Start Time,Duration,Attributes,Title,Supplemental Video Type,Bookmark\n"
SIMKL = "SIMKL_ID,Title,Type,Year,Watchlist,LastEpWatched,WatchedDate,Rating,Memo,TVDB,TMDB,IMDB\n"


@pytest.fixture
def library(wider_library):
    return wider_library


def seen_on(day, rating=None):
    return Record(rating, rating and day, seen=True, entries=(Entry(day, rating),))


def viewings(library):
    return {label: [entry.date for entry in record.entries] for label, record in library.records.items()}


@pytest.mark.parametrize(
    ("name", "records", "not_films"),
    [
        ("movielens-wishlist.csv", {"Toy Story (1995)": Record(watchlist=True)}, 0),
        ("criticker-export.xml", {HEAT: Record(4.5, seen=True), ALIEN: Record(4, seen=True)}, 0),
        ("NetflixViewingHistory.csv", {ZODIAC: seen_on("2025-03-20")}, 3),
        ("yamtrack.csv", {ZODIAC: seen_on("2025-02-14", 4.5), JAWS: Record(watchlist=True)}, 3),
        (
            "simkl.csv",
            {HEAT: seen_on("2024-03-14", 4.5), JAWS: seen_on("2024-03-20", 4), ALIEN: Record(watchlist=True)},
            0,
        ),
        (
            "movary",
            {
                HEAT: replace(seen_on("2024-03-14"), rating=4.5),
                ALIEN: replace(seen_on("2024-03-15"), rating=4),
                JAWS: Record(watchlist=True, listed_on="2024-04-01"),
            },
            0,
        ),
        ("imdb-2017-date-added.csv", {HEAT: Record(4.5, "2017-03-04", seen=True)}, 0),
    ],
)
def test_an_export_gives_its_history_once_and_changes_no_film(library, name, records, not_films):
    films = library.films
    report = library.bring(SERVICES / name)
    assert (library.records, library.films) == (records, films)
    assert (report.tv_left_out, report.rows_left_out) == (not_films, 0)
    assert not library.bring(SERVICES / name).changed


def test_a_movielens_wishlist_may_have_gained_a_column(library):
    library.sheet(
        "movie_id,imdb_id,tmdb_id,average_rating,title,with\n6,0113277,949,3.9,Heat (1995),Mira\n", "wishlist.csv"
    )
    assert library.records == {HEAT: Record(watchlist=True)}


SAMPLES = sorted(path for path in SERVICES.rglob("*.*") if path.stat().st_size > 30)
JUNK = st.sampled_from(["", '"', ",", "\n", "<", "null", "[]", "{}", "9" * 30, "-1", ":"])


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(SAMPLES), st.integers(0, 1000), st.integers(0, 8), JUNK)
def test_a_damaged_export_is_read_or_refused_with_a_reason(library, sample, start, length, junk):
    text = sample.read_text()
    start %= len(text)
    try:
        assert library.sheet(text[:start] + junk + text[start + length :], sample.name, profile="Mira").summary()
    except FilmkinError as error:
        assert sample.name in str(error) or "nothing" in str(error).lower()


@pytest.mark.parametrize(
    ("scores", "scale", "stars"),
    [
        ((10, 9, 2), None, [5, 4.5, 1]),
        ((10, 9, 2), 100, [0.5, 0.5, 0.5]),
        ((90, 40, 5), None, [4.5, 2, 0.5]),
        ((4, 3, 2), None, None),
        ((4, 3, 2), 5, [4, 3, 2]),
        ((7, 8, 70), None, None),
    ],
)
@pytest.mark.parametrize("as_xml", [False, True])
def test_critickers_scale_is_given_evident_or_asked_for(library, scores, scale, stars, as_xml):
    rows = list(zip((HEAT, ALIEN, JAWS), scores, strict=True))
    text = "Score, Film Name, Mini Review\n" + "".join(f"{score},{title},\n" for title, score in rows)
    if as_xml:
        films = "".join(f"<film><filmname>{title}</filmname><score>{score}</score></film>" for title, score in rows)
        text = f"<recentrankings>{films}</recentrankings>"
    if stars is None:
        with pytest.raises(FilmkinError, match="--scale"):
            library.sheet(text)
    else:
        library.sheet(text, scale=scale)
        assert [library.ratings[title] for title, _ in rows] == stars


def test_critickers_xml_gives_reviews_and_dates_and_leaves_out_series(library):
    text = """<?xml version="1.0" encoding="UTF-8"?><recentratings>
    <film><filmname>Heat (1995)</filmname><rating>90</rating><quote><![CDATA[Cold & blue <3]]></quote>
      <reviewdate>Jun 21 2014, 22:06</reviewdate></film>
    <film><filmname>Fargo (2014)</filmname><filmlink>https://www.criticker.com/tv/Fargo/</filmlink>
      <rating>80</rating></film></recentratings>"""
    assert library.load({"ratings.xml": text}).tv_left_out == 1
    assert library.records == {
        HEAT: Record(4.5, "2014-06-21", True, entries=(Entry("2014-06-21", 4.5, "Cold & blue <3"),))
    }


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("<a><film><filmname>Heat</filmname></film><fi", "cut off"),
        ('<!DOCTYPE a [<!ENTITY b "Heat">]><a><film><filmname>&b;</filmname></film></a>', "DOCTYPE"),
        ("<rss>\n<item>\n<title>Heat</title>\n</item>\n</rss>", "no layout"),
        ("<a><film><filmname>Heat</filmname></film>" + "<b/>" * 3_000_000 + "</a>", "limit"),
    ],
    ids=["cut", "entities", "other", "large"],
)
def test_xml_that_is_no_sound_export_is_refused(library, text, reason):
    with pytest.raises(FilmkinError, match=reason):
        library.sheet(text, "films.xml")


def test_netflixs_episodes_are_left_out_and_films_with_colons_stay(library):
    episodes = [
        *("Quiet Street: Season 1: Pilot", "Quiet Street: Part 2: Home", "Calle: Temporada 1: Uno", ": Episode 3"),
        *(
            "Rue : Le film: Saison 3: Épisode 5",
            "Gasse: Miniserie: Eins",
            "Lane:\xa0Episode\xa01",
            "Lane 4: Lane 4: One",
        ),
        *("Harbour: The Ferry", "Harbour: Low Tide", "Harbour: Chapter One: Fog"),
    ]
    films = [
        *("Star Wars: Episode III: Revenge of the Sith", "Star Wars: Episode VIII: The Last Jedi", "Star Wars: Other"),
        *("Kill Bill: Vol. 1", "Kill Bill: Vol. 2", "The Twilight Saga: Breaking Dawn: Part 1", "John Wick: Chapter 2"),
        *("2001: A Space Odyssey", "Season of the Witch", "Luther : Soleil déchu"),
    ]
    text = "Title,Date\n" + "".join(f'"{title}","25/03/2024"\n' for title in episodes)
    report = library.sheet(text + "".join(f'"{title}","01/02/2024"\n' for title in films), "renamed.csv")
    assert report.tv_left_out == len(episodes)
    assert list(viewings(library).values()) == [["2024-02-01"]] * len(films)
    assert "Taken for series, as several titles begin alike: Harbour." in report.notes


def test_netflixs_activity_needs_a_profile_where_it_has_several(library):
    for profile in (None, "Nobody"):
        with pytest.raises(FilmkinError, match=r"--profile NAME.*'Mira' and 'Kids'"):
            library.bring(SERVICES / "ViewingActivity.csv", profile=profile)
    report = library.bring(SERVICES / "ViewingActivity.csv", profile="mira")
    assert library.records == {ZODIAC: seen_on("2025-03-20")}
    assert (report.tv_left_out, [row.reason for row in report.left_out]) == (1, ["'Inception' played for only 0:00:20"])


def test_sittings_of_a_film_make_one_viewing(library):
    sittings = [
        ("2024-09-01", "00:05:00", HEAT, "00:05:00"),  # only started again
        ("2024-06-01", "02:45:00", HEAT, "02:45:00"),
        ("2024-01-03", "00:00:10", HEAT, "00:00:10"),
        ("2024-01-02", "02:15:00", HEAT, "02:45:00"),
        ("2024-01-01", "00:30:00", HEAT, "00:30:00"),
        ("2024-03-01", "01:00:00", JAWS, "02:00:00"),  # resumed a month later
        ("2024-02-01", "01:00:00", JAWS, "01:00:00"),
    ]
    rows = "".join(f"Mira,{day} 20:00:00,{time},,{title},,{mark}\n" for day, time, title, mark in sittings)
    assert library.sheet(ACTIVITY + rows).rows_left_out == 1
    assert viewings(library) == {HEAT: ["2024-01-02", "2024-06-01"], JAWS: ["2024-03-01"]}


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set")
def test_of_a_whole_netflix_export_only_the_activity_is_read_in_local_time(library, time_zone):
    time_zone("PST8")
    files = {
        "CONTENT_INTERACTION/ViewingActivity.csv": ACTIVITY + "Mira,2024-03-02 04:00:00,02:00:00,,Jaws,,02:00:00\n",
        "CONTENT_INTERACTION/Ratings.csv": "Profile Name,Title Name,Thumbs Value\nMira,Up,2\n",
        "PROFILES/Profiles.csv": "Name,Date\nMira,2020-01-01\n",
    }
    library.load(files)
    assert library.records == {JAWS: seen_on("2024-03-01")}


@pytest.mark.parametrize(
    ("status", "record"),
    [
        ("plan to watch", Record(watchlist=True)),
        ("watching", Record(watchlist=True)),
        ("dropped", Record(hidden=True)),
        ("someday", None),
        ("", None),
    ],
)
def test_only_a_finished_film_is_seen(library, status, record):
    rows = f"1,Jaws,movie,1975,{status},,03-20-2024 21:00:00,,,,,\n2,Up,movie,2009,completed,,,0,,,,\n"
    assert library.sheet(SIMKL + rows).rows_left_out == (record is None)
    assert (library.records.get(JAWS), library.records["Up (2009)"]) == (record, Record(seen=True))


def test_simkls_json_backup(library):
    heat = {"status": "completed", "user_rating": 9, "last_watched_at": "1970-01-01T00:00:01Z"}
    content = {
        "shows": [{"status": "completed", "show": {"title": "Fargo"}}],
        "anime": [{"status": "plantowatch", "anime_type": "movie", "show": {"title": "Up", "year": 2009}}],
        "movies": [heat | {"movie": {"title": "Heat", "year": 1995, "ids": {"imdb": "tt0113277", "tmdb": "949"}}}],
    }
    assert library.sheet(json.dumps(content), "SimklBackup.json").tv_left_out == 1
    assert library.records == {HEAT: Record(4.5, seen=True), "Up (2009)": Record(watchlist=True)}


@pytest.mark.parametrize("packed", [False, True])
def test_a_whole_trakt_export(library, packed):
    path = SERVICES / "trakt-comments"
    if packed:
        path = type(path)(shutil.make_archive(str(library.folder / "trakt"), "zip", path))
    report = library.bring(path)
    comment = Entry("2024-03-01", text="Cannot wait to see this one. The shark dies **they say**", spoiler=True)
    assert library.records[JAWS] == Record(watchlist=True, listed_on="2024-01-01", entries=(comment,))
    assert viewings(library) == {HEAT: ["2020-03-01", "2024-03-01"], JAWS: ["2024-03-01"]}
    partial, collection = report.notes
    assert "is partial" in partial and "users/x/ratings/movies" in partial and "collection" in collection
