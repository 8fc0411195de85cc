"""Small made-up data sets in the layouts of the real ones. Heat and Alien are in the starter library too."""

import gzip
import hashlib
from dataclasses import replace

from filmkin_core.sources.fetching.data_sets import DATA_SETS

PAGES = {
    "merged_movies_data_1979.csv": "1. Alien,1979,1h 57m,R,8.5,1M,A crew meets a creature.,"
    "https://www.imdb.com/title/tt0078748/,['Ridley Scott'],['United Kingdom'],['Horror']",
    "merged_movies_data_1995.csv": "1. Heat,1995,2h 50m,R,8.3,750K,A detective hunts a thief.,"
    "https://www.imdb.com/title/tt0113277/,['Michael Mann'],['United States'],['Crime']\n"
    "2. The Ninth Ferry,1995,1h 40m,R,7.5,12K,A pilot finds a stowaway.,"
    "https://www.imdb.com/title/tt9000001/,['Han Made-up'],['South Korea'],['Thriller']",
}
PAGES_HEADER = "Title,Year,Duration,MPA,Rating,Votes,description,Movie Link,directors,countries_origin,genres\n"
MOVIELENS = {
    "movies.csv": b"movieId,title,genres\n6,Heat (1995),Crime\n7,Quiet Orchard (2011),Drama\n",
    "links.csv": b"movieId,imdbId,tmdbId\n6,0113277,949\n7,9000002,\n",
    "ratings.csv": b"userId,movieId,rating,timestamp\n1,6,4.0,964982224\n1,7,3.0,1400000000\n2,6,5.0,964982224\n",
    "tags.csv": b"userId,movieId,tag,timestamp\n2,6,heist,1445714994\n",
}
ROTTEN_TOMATOES = {
    "rotten_tomatoes_movies.csv": "rotten_tomatoes_link,movie_title,movie_info,genres,directors,authors,actors,"
    "original_release_date,runtime\nm/alien,Alien,A crew.,Horror,Ridley Scott,,,1979-06-22,117\n",
    "rotten_tomatoes_critic_reviews.csv": "rotten_tomatoes_link,critic_name,top_critic,publisher_name,review_type,"
    "review_score,review_date,review_content\nm/alien,Critic 1,False,Paper,Fresh,4/5,2020-10-29,Cold and patient.\n",
}
IMDB_REVIEWS = {
    "copy/data/1_movies_per_genre/Crime.csv": "title,year,genres\nNot to be read,1999,Crime\n",
    "copy/data/2_reviews_per_movie_raw/Heat 1995.csv": "username,rating,helpful,total,date,title,review\n"
    "user1,9,3,4,5 March 2019,Long,A long and patient duel.\n",
}
IMDB = {
    "title.basics": "tconst titleType primaryTitle originalTitle isAdult startYear endYear runtimeMinutes genres\n"
    "tt9000003 movie Latecomer Latecomer 0 2026 \\N 99 Drama\n",
    "title.ratings": "tconst averageRating numVotes\ntt9000003 7.1 5000\n",
    "title.crew": "tconst directors writers\ntt9000003 nm1 nm1\n",
    "title.principals": "tconst ordering nconst category\ntt9000003 1 nm1 actor\n",
    "name.basics": "nconst primaryName\nnm1 Somebody\n",
}


def stock(mirror):
    """All but imdb-pages, whose checksums no made-up file has."""
    mirror.put_zip("movielens", MOVIELENS)
    mirror.put_files("movielens", MOVIELENS)
    mirror.put_zip("rotten-tomatoes", ROTTEN_TOMATOES)
    mirror.put_zip("imdb-reviews", IMDB_REVIEWS)
    tables = {f"{name}.tsv.gz": gzip.compress(text.replace(" ", "\t").encode()) for name, text in IMDB.items()}
    mirror.put_files("imdb", tables)


def stock_pages(mirror, monkeypatch):
    """Two years of imdb-pages, with their checksums in place of the real ones."""
    pages = {name: f"{PAGES_HEADER}{rows}\n".encode() for name, rows in PAGES.items()}
    real = DATA_SETS["imdb-pages"]
    files = [each for each in real.copies[0] if each.name in pages]
    copy = tuple(replace(each, sha256=hashlib.sha256(pages[each.name]).hexdigest()) for each in files)
    monkeypatch.setitem(DATA_SETS, "imdb-pages", replace(real, copies=(copy,)))
    mirror.put_files("imdb-pages", pages)
