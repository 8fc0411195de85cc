"""Which film a history's title and year mean. The catalogue is model-written, with rounded votes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.catalogue import Film
from filmkin_core.records import Record
from filmkin_core.sources.imported import SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.matcher import FilmMatcher
from filmkin_core.sources.parsing.titles import aliases
from filmkin_core.store.reference import ReferenceFilms

CATALOGUE = """\
Star Wars: Episode IV - A New Hope;1977;1500000
Star Wars: Episode VII - The Force Awakens;2015;1000000
Star Wars: Episode VIII - The Last Jedi;2017;700000
Glass Onion;2022;470000
Knives Out;2019;800000
El Camino;2019;310000
Borat;2006;460000
Blue Is the Warmest Colour;2013;170000;French
X-Men: Dark Phoenix;2019;220000
Monty Python's Life of Brian;1979;430000
National Lampoon's Animal House;1978;130000
New Nightmare;1994;67000;English;Wes Craven
Gone in 60 Seconds;2000;300000
Gone in 60 Seconds;1974;10000
The Raid: Redemption;2011;220000;Indonesian
The Raid;1954;1000
Hundreds of Beavers;2022;12000
The Brothers Grimsby;2016;115000
Pather Panchali;1955;40000;Bengali
Se7en;1995;1900000
Ice Age: The Meltdown;2006;300000
Kill Bill: Vol. 1;2003;1200000
Red Cliff;2008;49000;Mandarin
Watchmen;2009;600000
The Game;1997;450000
Whiplash;2014;1100000
Culpa Mía;2023;35000;Spanish
My Fault: London;2025;9000
Odyssey;2025;16
Mrs;2023;5000;Hindi
Bubble;2005;8500
The Bubble;2006;5800;Hebrew
The Bubble;2022;29000
Venom: The Last Dance;2024;110000
Last Dance;1996;4800
Last Dance;1992;1500
Premam;2016;1900;Telugu
The Retirement Plan;2023;9400
Perfect Strangers;2017;16000;Spanish
Perfect Strangers;1984;700
American Psycho;2000;770000
Play Dirty;2025;29
Play Dirty;1969;4000
Sinners;2025;0
Zodiac;2007;630000
The Zodiac;2005;7000
Good Will Hunting;1997;1100000
No Country for Old Men;2007;1100000
Speak No Evil;2022;57000
Speak No Evil;2024;93000
The Invitation;2015;120000
The Invitation;2022;35000
S.H.I.E.L.D. Story;1998;50000
Dune;1984;180000
Dune: Part One;2021;880000
28 Years Later;2025;150000
Funny Games;1997;90000;German
(500) Days of Summer;2009;560000"""
# Other titles, which make these words as common as they are in a real catalogue.
COMMON_WORDS = ["the"] * 600 + ["of", "a"] * 200 + ["last", "my", "in", "part"] * 30 + ["dance", "game", "star"] * 10
LETTERBOXD = "Date,Name,Year,Letterboxd URI\n"


def film(number, title, year, votes, languages="English", directors=""):
    return Film(number, title, year=int(year), votes=int(votes), languages=languages, directors=directors)


FILMS = [film(n, *line.split(";")) for n, line in enumerate(CATALOGUE.splitlines(), 1)]
FILLERS = [Film(1000 + n, f"{word} q{n}z", year=1930 + n % 96, votes=10) for n, word in enumerate(COMMON_WORDS * 20)]
INDEX = FilmIndex(ReferenceFilms(FILMS + FILLERS, ["data"] * len(FILMS + FILLERS), [], {}))


def matched(*films, records=()):
    """For each film, the label of its match, and those of its candidates."""
    matches = FilmMatcher(INDEX, personal=True).match(list(map(SourceFilm, films)), records)
    return [
        (None if position is None else INDEX.films[position].label, [INDEX.films[each].label for each in candidates])
        for position, candidates in matches
    ]


def written(title, year=None, **facts):
    return Film(0, title, year=year, **facts)


FOUND = [
    ("Star Wars", 1977, "Star Wars: Episode IV - A New Hope (1977)"),
    ("Star Wars: The Force Awakens", 2015, "Star Wars: Episode VII - The Force Awakens (2015)"),
    ("Star Wars: The Last Jedi", 2017, "Star Wars: Episode VIII - The Last Jedi (2017)"),
    ("Glass Onion: A Knives Out Mystery", 2022, "Glass Onion (2022)"),
    ("Glass Onion: A Knives Out Mystery", None, "Glass Onion (2022)"),
    ("El Camino: A Breaking Bad Movie", 2019, "El Camino (2019)"),
    ("Borat: Cultural Learnings of America for Make Benefit Glorious Nation of Kazakhstan", 2006, "Borat (2006)"),
    ("Blue Is the Warmest Color", 2013, "Blue Is the Warmest Colour (2013)"),
    ("Dark Phoenix", 2019, "X-Men: Dark Phoenix (2019)"),
    ("Life of Brian", 1979, "Monty Python's Life of Brian (1979)"),
    ("Animal House", 1978, "National Lampoon's Animal House (1978)"),
    ("Wes Craven's New Nightmare", 1994, "New Nightmare (1994)"),
    ("Gone in Sixty Seconds", 2000, "Gone in 60 Seconds (2000)"),
    ("The Raid", 2012, "The Raid: Redemption (2011)"),
    ("Hundreds of Beavers", 2024, "Hundreds of Beavers (2022)"),
    ("Grimsby", 2016, "The Brothers Grimsby (2016)"),
    ("Song of the Little Road (Pather Panchali)", 1955, "Pather Panchali (1955)"),
    ("Seven", 1995, "Se7en (1995)"),
    ("Ice Age 2: The Meltdown", 2006, "Ice Age: The Meltdown (2006)"),
    ("Good Will Huntng", 1997, "Good Will Hunting (1997)"),
    ("500 Days of Summer", 2009, "(500) Days of Summer (2009)"),
    ("Bubble", 2006, "Bubble (2005)"),
]
NEW = [
    ("The Odyssey", 2026),
    ("And Mrs.", 2024),
    ("The Last Dance", 2024),
    ("Premam", 2015),
    ("Retirement Plan", 2024),
    ("Perfect Strangers", 2016),
    ("My Fault", 2023),
    ("Kill Bill: Vol. 2", 2004),
    ("Red Cliff Part II", 2009),
    ("Geri's Game", 1997),
    ("Funny Games", 2007),
    ("28 Years Later: The Bone Temple", 2026),
    ("L.E.T.H.A.L. Ladies", 1998),
    ("Wake Up Dead Man: A Knives Out Mystery", 2025),
    ("Knives Out: Season 1: The Will", None),
]


@pytest.mark.parametrize(("title", "year", "label"), FOUND)
def test_a_film_is_found_under_another_form_of_its_title(title, year, label):
    assert matched(written(title, year))[0][0] == label


@pytest.mark.parametrize(("title", "year"), NEW)
def test_a_film_that_the_library_lacks_is_not_taken_for_a_look_alike(title, year):
    assert matched(written(title, year))[0][0] is None


def test_a_film_kept_as_new_is_offered_only_what_it_may_be():
    assert matched(written("Premam", 2015), written("Funny Games", 2007)) == [(None, ["Premam (2016)"]), (None, [])]


def test_an_obscure_namesake_is_doubtful_and_a_film_too_new_for_votes_is_found():
    assert matched(written("Play Dirty", 2025)) == [("Play Dirty (2025)", ["Play Dirty (2025)"])]
    assert matched(written("Sinners", 2025))[0][0] == matched(written("Sinners"))[0][0] == "Sinners (2025)"


@pytest.mark.parametrize(
    ("title", "seen", "label", "candidates"),
    [
        ("Zodiac", "2025-03-20", "Zodiac (2007)", []),
        ("Good Will Hunting", "2025-03-21", "Good Will Hunting (1997)", []),
        ("No Country for Old Men", "2025-03-22", "No Country for Old Men (2007)", []),
        ("Speak No Evil", "2023-03-23", "Speak No Evil (2022)", []),
        ("The Invitation", "2025-01-01", None, ["The Invitation (2015)", "The Invitation (2022)"]),
        ("Dune", "2024-01-01", None, ["Dune: Part One (2021)", "Dune (1984)"]),
        ("Whiplash", "2010-01-01", None, []),
    ],
)
def test_without_a_year_only_a_rival_that_was_out_makes_a_doubt(title, seen, label, candidates):
    assert matched(written(title), records=[Record(4, seen, seen=True)]) == [(label, candidates)]


def test_a_film_on_the_watchlist_need_not_be_out():
    assert matched(written("Whiplash"), records=[Record(watchlist=True, listed_on="2010-01-01")])[0][0]


def test_a_short_or_a_spin_off_does_not_join_the_feature_beside_it():
    films = [
        ("Whiplash", 2013),
        ("Whiplash", 2014),
        ("Watchmen: Tales of the Black Freighter", 2009),
        ("Watchmen", 2009),
    ]
    labels = [label for label, _ in matched(*(written(*each) for each in films))]
    assert labels == [None, "Whiplash (2014)", None, "Watchmen (2009)"]


def test_a_director_settles_what_title_and_year_leave_open():
    assert matched(written("New Nightmare", 1994, directors="Ann Lee")) == [(None, [])]
    assert matched(written("New Nightmare", 1990))[0][0] is None
    assert matched(written("New Nightmare", 1990, directors="Wes Craven"))[0][0] == "New Nightmare (1994)"


ROWS = [written(*row[:2]) for row in FOUND + NEW] + [written(each.title, each.year) for each in FILMS[:12]]


@settings(max_examples=15)
@given(st.permutations(ROWS))
def test_the_order_of_rows_makes_no_difference(rows):
    assert dict(zip(rows, matched(*rows), strict=True)) == dict(zip(ROWS, matched(*ROWS), strict=True))


@settings(max_examples=50)
@given(st.lists(st.sampled_from([*"()[]:-/' 2é", "The", " aka ", "Zodiac", "'s "]), min_size=1).map("".join))
def test_any_title_gets_an_answer_and_a_doubt_lists_its_match_first(title):
    for label, candidates in matched(written(title), written(title, 2007)):
        assert label is None or candidates[:1] in ([], [label])


@pytest.mark.parametrize(
    ("title", "names"),
    [
        ("Seven (a.k.a. Se7en)", ["Seven", "Se7en"]),
        ("Postman, The (Postino, Il)", ["The Postman", "Il Postino"]),
        ("Hidden (aka Cache) [Caché]", ["Hidden", "Cache", "Caché"]),
        ("Le Samouraï / The Godson", ["Le Samouraï", "The Godson"]),
        ("(500) Days of Summer", []),
        ("Face/Off", []),
    ],
)
def test_aliases(title, names):
    assert aliases(title) == names


def test_a_letterboxd_film_without_a_year_is_not_its_famous_namesake(library):
    text = f"{LETTERBOXD}2026-08-02,Jaws,,https://boxd.it/c8\n"
    assert not library.sheet(text, "watched.csv").doubtful
    assert list(library.records) == ["Jaws"]
    assert not library.sheet(text, "watched.csv").changed
