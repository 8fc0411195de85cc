import gzip

import pytest

from filmkin_core.sources.parsing.scores import critic_stars
from filmkin_core.sources.report import Counts
from filmkin_core.store.films import public_films

MOVIELENS = {
    "movies.csv": 'movieId,title,genres\n1,"Matrix, The (1999)",Action|IMAX\n'
    '2,"Postman, The (Postino, Il) (1994)",Children|Film-Noir\n',
    "links.csv": "movieId,imdbId,tmdbId\n1,0133093,603\n2,0110877,\n",
    "ratings.csv": "userId,movieId,rating,timestamp\n1,1,4.0,964982703\n2,2,0.5,1445714994\n",
    "tags.csv": "userId,movieId,tag,timestamp\n1,1,Slick,964982703\n1,1,kung fu,964982703\n2,1,slick,964982703\n",
}
ROTTEN_2020 = {
    "rotten_tomatoes_movies.csv": "rotten_tomatoes_link,movie_title,movie_info,genres,directors,actors,"
    "original_release_date\nm/heat_1995,Heat,A heist.,Mystery & Suspense,Michael Mann,Al Pacino,1996-02-02\n"
    'm/jaws_x,Jaws,,"Science Fiction & Fantasy, Classics",Somebody Else,"A. Actor, Jr., B. Actor",1975-01-01\n',
    "rotten_tomatoes_critic_reviews.csv": "rotten_tomatoes_link,critic_name,publisher_name,review_score,review_date,"
    "review_content\nm/heat_1995,critic1,Paper,3/4,1996-02-02,Cops &amp; robbers\nm/heat_1995,,Paper,4,,Unsigned\n"
    "m/heat_1995,,Paper,4,,Unsigned\n",
}
ROTTEN_2023 = {
    "rotten_tomatoes_movies.csv": "id,title,tomatoMeter,rating,releaseDateTheaters,director\n"
    "heat,Heat,88,R,,Michael Mann\n",
    "rotten_tomatoes_movie_reviews.csv": "id,reviewId,creationDate,criticName,originalScore,publicatioName,reviewText\n"
    "heat,1,1996-02-03,critic1,3/4,Paper,Cops & robbers\nheat,2,2022-01-01,critic2,B+,Site,Still good\n",
}
IMDB = {
    "title.basics": "tconst titleType primaryTitle originalTitle isAdult startYear runtimeMinutes genres\n"
    'tt0000001 movie "Quoted Original 0 2025 \\N Sci-Fi,Short\ntt0000002 tvEpisode Pilot Pilot 0 2025 50 Drama\n'
    "tt0000003 movie Adult Adult 1 2025 90 Adult\ntt0000004 movie Obscure Obscure 0 2025 90 Drama\n"
    "tt0000005 movie Mine Mine 0 2025 80 Drama\n",
    "title.ratings": "tconst averageRating numVotes\n"
    + "".join(f"tt000000{n} 7.4 {5000 if n < 4 else 12}\n" for n in range(1, 6)),
    "title.crew": "tconst directors writers\ntt0000001 nm1 \\N\n",
    "title.principals": "tconst ordering nconst category\ntt0000001 1 nm2 actress\ntt0000001 2 nm1 director\n",
    "name.basics": "nconst primaryName\nnm1 Director\nnm2 Actress\n",
}


def test_movielens(library):
    assert library.load(MOVIELENS).films == Counts(added=1, updated=1)
    matrix, postman = library.films["The Matrix (1999)"], library.films["The Postman (1994)"]
    assert (matrix.genres, matrix.keywords) == ("Sci-Fi", "slick")
    assert (postman.original_title, postman.genres) == ("Il Postino", "Family|Film Noir")
    assert library.reviews == [
        ("1", "The Matrix", 4.0, "2000-07-30", "Slick, kung fu"),
        ("2", "The Matrix", None, "2000-07-30", "slick"),
        ("2", "The Postman", 0.5, "2015-10-24", ""),
    ]
    assert not library.load(MOVIELENS, "again").changed


def test_the_two_rotten_tomatoes_sets_share_their_films_and_critics(library):
    folders = library.write(ROTTEN_2020, "2020"), library.write(ROTTEN_2023, "2023")
    assert library.bring(*folders).films == Counts(added=1, updated=1)
    heat, other_jaws = library.films["Heat (1995)"], library.films["Jaws (1975)"]
    assert (heat.overview, heat.genres) == ("A heist.", "Crime|Drama")
    assert (other_jaws.genres, other_jaws.cast) == ("Sci-Fi|Fantasy", "A. Actor Jr.|B. Actor")
    assert library.reviews == [
        ("Paper", "Heat", None, None, "Unsigned"),
        ("critic1", "Heat", 3.75, "1996-02-02", "Cops & robbers"),
        ("critic2", "Heat", 4.0, "2022-01-01", "Still good"),
    ]
    assert not library.bring(*folders).changed


def test_imdb_gives_well_known_features_and_the_users_own_films(empty):
    empty.sheet("Const,Your Rating,Title\ntt0000005,8,Il mio\n")
    files = {f"{name}.tsv.gz": gzip.compress(text.replace(" ", "\t").encode()) for name, text in IMDB.items()}
    empty.load(files, "imdb")
    assert list(empty.films) == ['"Quoted (2025)', "Mine (2025)"]
    assert [film.title for film in public_films(empty.db)] == ['"Quoted']
    film = empty.films['"Quoted (2025)']
    assert film[2:8] == ("Original", 2025, "Sci-Fi", "Director", "", "Actress")
    assert (film.runtime, film.votes, film.average) == (None, 5000, 3.7)


@pytest.mark.parametrize(
    ("cell", "stars"),
    {
        **{"3/5": 3, "2.5/4": 3.12, ".5/4": 0.62, "0/5": 0.5, "79/100": 3.95, "5 / 5": 5, "1.5 of 4": 1.88, "A+": 5},
        **dict.fromkeys(["4", "5.5/5", "3/0", "1-5", "R", "3 1/2", "Recommended", ""]),
    }.items(),
)
def test_a_critics_score_becomes_stars_only_where_its_scale_is_known(cell, stars):
    assert critic_stars(cell) == stars
