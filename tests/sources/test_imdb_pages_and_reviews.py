"""The two scraped sets, in made-up files of the real layouts, and all the public sets meeting."""

import gzip
import random
import shutil

import pytest

from filmkin_core.catalogue import Film
from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.errors import FilmkinError
from filmkin_core.sources.importing import import_paths
from filmkin_core.sources.report import Counts
from filmkin_core.store.editions import film_credits, library_credits
from filmkin_core.text.attribution import IMDB, IMDB_PAGES, IMDB_REVIEWS, MOVIELENS, ROTTEN_TOMATOES
from tests.sources.library import Library

HEADER = (
    "Title,Year,Duration,MPA,Rating,Votes,méta_score,description,Movie Link,writers,directors,stars,"
    "countries_origin,production_company,awards_content,genres,Languages\n"
)
LINK = "https://www.imdb.com/title/{}/?ref_=sr_i_1".format
HEAT = (
    f"1. Heat,1995,2h 50m,R,8.3,1.1M,76.0,A heist.,{LINK('tt0113277')},[],['Michael Mann'],"
    """"['Al Pacino', ""Con O'Neill""]",['United States'],"['Warner Bros.', 'Forward Pass (II)']","""
    """"Won 1 Oscar, 2 wins & 15 nominations total","['Caper', 'Anime', 'Crime']",['English']\n"""
)
OBSCURE = f'212. 2. Akt: Ende,1996,Passed,,,,,,{LINK("tt0000002")},[],[],,,,"Awards, 1 win total",[],[]\n'
PAGES = {
    "Data/1995/merged_movies_data_1995.csv": HEADER + HEAT,
    "Data/1995/imdb_movies_1995.csv": "Title,Year,Rating\n1. Heat,1995,8.3\n",
    "Data/1996/merged_movies_data_1996.csv": HEADER + OBSCURE + HEAT,
}
RAW = "repository/data/2_reviews_per_movie_raw"
REVIEWS = {
    f"{RAW}/Heat 1995.csv": "username,rating,helpful,total,date,title,review\n"
    'reviewer1,9,"1,204","1,300",23 June 2000," Cool\n","Great acting.<br/><br/>I <3 it"\n'
    "reviewer2,Null,0,0,1 May 2001,Long,Too long\n",
    f"{RAW}/2. Akt_ Ende 1996.csv": "username,rating,helpful,total,date,title,review\n"
    "reviewer1,1,0,0,2 May 2001,No,Bad\n",
    "repository/data/other.csv": "title,year,genres\nNot Wanted,2000,Drama\n",
    "repository/requirements.txt": "pandas\n",
}
ROTTEN = {
    "rotten_tomatoes_movies.csv": "rotten_tomatoes_link,movie_title,content_rating,directors,original_release_date,"
    "production_company\n"
    'm/heat_1995,Heat,NR,Michael Mann,1995-12-15,"WARNER BROTHERS PICTURES/Regency, Acme Home Video"\n',
    "rotten_tomatoes_critic_reviews.csv": "rotten_tomatoes_link,critic_name,review_type,review_score,review_content\n"
    "m/heat_1995,critic1,Fresh,,Taut\nm/heat_1995,critic2,Rotten,4,Slack\nm/heat_1995,critic3,Rotten,2/4,Fair\n",
}
LENS = {
    "movies.csv": "movieId,title,genres\n6,Heat (1995),Action\n",
    "links.csv": "movieId,imdbId,tmdbId\n6,0113277,949\n",
    "ratings.csv": "userId,movieId,rating,timestamp\n1,6,4.0,964982703\n",
}
BASICS = "tconst titleType primaryTitle originalTitle isAdult startYear runtimeMinutes genres\n"


def tsv(basics, ratings):
    parts = {"title.basics": BASICS + basics, "title.ratings": f"tconst averageRating numVotes\n{ratings}"}
    return {f"{name}.tsv.gz": gzip.compress(text.replace(" ", "\t").encode()) for name, text in parts.items()}


CURRENT = tsv("tt0113277 movie Heat Heat 0 1995 170 Crime\n", "tt0113277 8.4 1200000\n")
SETS = {"pages": PAGES, "reviews": REVIEWS, "rotten": ROTTEN, "lens": LENS, "imdb": CURRENT}


def test_imdb_pages(empty):
    report = empty.load(PAGES)
    assert (report.films, report.rows_left_out, report.summary()[-1]) == (Counts(added=2), 0, IMDB_PAGES.credit)
    assert empty.films["Heat (1995)"]._replace(id=0) == Film(
        id=0,
        title="Heat",
        year=1995,
        genres="Crime",
        directors="Michael Mann",
        cast="Al Pacino|Con O'Neill",
        keywords="Caper|Anime",
        countries="United States",
        languages="English",
        runtime=170,
        votes=1_100_000,
        average=4.15,
        overview="A heist.",
        age_rating="R",
        studios="Warner Bros.|Forward Pass",
        awards="Won 1 Oscar|2 wins|15 nominations",
    )
    obscure = empty.films["2. Akt: Ende (1996)"]
    assert (obscure.runtime, obscure.age_rating, obscure.awards) == (None, "Passed", "1 win")
    assert not empty.load(PAGES, "again").changed


def test_imdb_reviews_from_the_repositorys_archive(empty, tmp_path):
    archive = shutil.make_archive(tmp_path / "archive", "zip", empty.write(REVIEWS))
    assert import_paths(empty.db, [tmp_path / archive]).films == Counts(added=2)
    assert empty.reviews == [
        ("reviewer1", "2. Akt: Ende", 0.5, "2001-05-02", "No\nBad"),
        ("reviewer1", "Heat", 4.5, "2000-06-23", "Cool\nGreat acting.\n\nI <3 it"),
        ("reviewer2", "Heat", None, "2001-05-01", "Long\nToo long"),
    ]
    assert not empty.bring(tmp_path / "set" / RAW / "Heat 1995.csv").changed
    assert empty.reviewers == 2


def test_reviews_in_a_file_that_names_no_film_are_refused(empty):
    with pytest.raises(FilmkinError, match="needs a name such as"):
        empty.load({"heat.csv": REVIEWS[f"{RAW}/Heat 1995.csv"]})


def test_plain_tables_may_have_the_same_facts(empty):
    table = 'title,age_rating,studios,awards\nUp,pg13,Pixar|Disney,"Won 2 Oscars. Another 7 wins & 8 nominations."\n'
    empty.load({"movies.csv": table})
    assert empty.films["Up"][-3:] == ("PG-13", "Pixar|Disney", "Won 2 Oscars|7 wins|8 nominations")


@pytest.mark.parametrize("seed", range(6))
def test_the_sets_join_into_one_film_in_any_order(tmp_path, seed):
    library = Library(tmp_path)
    for name in random.Random(seed).sample(list(SETS), len(SETS)):
        library.load(SETS[name], name)
    assert set(library.films) == {"Heat (1995)", "2. Akt: Ende (1996)"}
    heat = library.films["Heat (1995)"]
    assert (heat.votes, heat.age_rating, heat.studios) == (1_200_000, "R", "Warner Bros.|Forward Pass|Regency")
    credited = [IMDB_PAGES, IMDB, IMDB_REVIEWS, ROTTEN_TOMATOES, MOVIELENS]
    assert film_credits(library.db, heat.id) == library_credits(library.db) == [each.credit for each in credited]
    assert film_credits(library.db, library.films["2. Akt: Ende (1996)"].id) == [IMDB_PAGES.credit, IMDB_REVIEWS.credit]


def test_imdb_fills_in_the_librarys_films_that_have_no_votes(empty):
    empty.load({"movies.csv": "movie_id,title,year\ntt0000001,Unrated,2025\n,Little,2024\n,Remade,1950\n"})
    basics = (
        "tt0000001 movie Unrated Unrated 0 2025 91 Drama\ntt0000002 movie Little Little 0 2024 92 Drama\n"
        "tt0000003 movie Remade Remade 0 2020 93 Drama\ntt0000004 tvEpisode Remade Remade 0 1950 94 Drama\n"
    )
    report = empty.load(tsv(basics, "tt0000002 7.0 12\ntt0000003 7.0 12\n"), "imdb")
    facts = {film.title: (film.runtime, film.votes) for film in empty.films.values()}
    assert facts == {"Unrated": (91, None), "Little": (92, 12), "Remade": (None, None)}
    assert "Information courtesy of IMDb (https://www.imdb.com). Used with permission." in report.summary()


def test_a_score_replaces_a_verdict_and_never_the_other_way(empty):
    empty.load(ROTTEN)
    assert [rating for _, _, rating, _, _ in empty.reviews] == [3.845, 2.105, 2.5]
    later = "id,criticName,originalScore,reviewState,reviewText\nheat_1995,critic1,5/5,fresh,Taut\n"
    empty.load({"reviews.csv": f"{later}heat_1995,critic3,,rotten,Fair\n"}, "2023")
    assert [rating for _, _, rating, _, _ in empty.reviews] == [5, 2.105, 2.5]


def test_the_film_page_shows_the_facts_and_credits_and_no_invented_score(empty):
    empty.bring(empty.write(PAGES, "pages"), empty.write(ROTTEN, "rotten"))
    chat = Conversation(Engine(empty.db.path), None)
    facts, histogram, *_, sources = chat.send("/film Heat").blocks
    assert {("Rated", "R"), ("Awards", "Won 1 Oscar, 2 wins, 15 nominations")} < set(facts.rows)
    assert (histogram.title, sources.rows) == ("1 rating", ((IMDB_PAGES.credit,), (ROTTEN_TOMATOES.credit,)))
    assert sorted(review.byline for review in chat.send("/reviews Heat").blocks[0].reviews) == [
        "critic1 · Fresh · Rotten Tomatoes",
        "critic2 · Rotten · Rotten Tomatoes",
        "critic3 · ★ 2.5 · Rotten Tomatoes",
    ]
    assert chat.send("/library").blocks[-1] == sources


def test_a_real_review_is_never_summed_up_as_a_sample(starter_path):
    engine = Engine(starter_path)
    chat = Conversation(engine, engine.accounts.register("ana", "secret"))
    for film in ("Alien", "Heat", "Jaws"):
        chat.send(f"/review {film} 5 The acting is superb, and the soundtrack is wonderful.")
        [said] = [block for block in chat.send(f"/film {film}").blocks if block.title.startswith("What reviewers")]
        assert ("superb" in str(said.rows), "sample" in said.title) == (True, False)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("named", "listed"), [("Heat", "Heat: A Saga"), ("Heat_ A Saga", "Heat")])
def test_a_famous_film_may_lack_its_subtitle_on_either_side(empty, named, listed, order):
    pages = {"pages.csv": HEADER + HEAT.replace("1. Heat", f"1. {listed}")}
    reviews = {f"{named} 1995.csv": REVIEWS[f"{RAW}/Heat 1995.csv"]}
    for files, folder in [(pages, "pages"), (reviews, "reviews")][::order]:
        empty.load(files, folder)
    assert list(empty.films) == [f"{listed} (1995)"]


def test_a_film_that_gets_its_credits_joins_its_double(empty):
    empty.load({"movies.csv": "movie_id,title,year,directors\nheat,Heat,1995,Michael Mann\n"}, "plain")
    empty.sheet("Title,Year,Rating\nHeat,1995,4.5\n", yes=True)
    empty.load(LENS | {"movies.csv": LENS["movies.csv"].replace("1995", "1998")}, "lens")
    assert len(empty.films) == 2
    empty.load({"pages.csv": HEADER + HEAT}, "pages")
    assert (list(empty.films), empty.ratings) == (["Heat (1995)"], {"Heat (1995)": 4.5})
