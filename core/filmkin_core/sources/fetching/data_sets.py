"""What can be fetched: each data set's addresses, size and terms, and the bundles that make a library of them."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import resources

from filmkin_core.text import attribution

IMDB_PAGES, IMDB = "imdb-pages", "imdb"
LANGUAGE_MODEL = "language-model"  # offered with the data sets, but fetched by hub.py

_GITHUB, _GITHUB_FILES = "https://github.com", "https://raw.githubusercontent.com"
_KAGGLE = "https://www.kaggle.com/api/v1/datasets/download"
_GROUPLENS = "https://files.grouplens.org/datasets/movielens"
_PAGES_REPOSITORY, _PAGES_COMMIT = "RaedAddala/Scraping-IMDB", "0ee79fd58fa04fc1ac835af93cfe5eb921488fdb"
_REVIEWS_ARCHIVE = f"{_GITHUB}/felipecrespi/Movie-Recommendation/archive/67eff69e9ee0392a2b74ace13e2019d6fdff5d08.zip"
_MOVIELENS_COPY = f"{_GITHUB_FILES}/smanihwr/ml-latest-small/ba3cd91761e54faa64483456b619d1a1f4d70971"
_MOVIELENS_HEADINGS = {"movies": b"movieId,", "links": b"movieId,", "ratings": b"userId,", "tags": b"userId,"}
_IMDB_FILES = ("title.basics", "title.ratings", "title.crew", "title.principals", "name.basics")
_GZIP = b"\x1f\x8b"
_ON_KAGGLE = "scraped and shared on Kaggle, where the uploader says CC0"
_GROUPLENS_TERMS = "GroupLens's data, for non-commercial use"


@dataclass(frozen=True)
class RemoteFile:
    """An address, and how to tell that what comes from it is the right file."""

    url: str
    sha256: str | None = None
    start: bytes = b""  # its first bytes
    member: str | None = None  # for a ZIP, a pattern that the path of a file in it matches

    @property
    def name(self) -> str:
        return self.url.rpartition("/")[2]


@dataclass(frozen=True)
class PublicDataSet:
    name: str
    gives: str
    megabytes: int  # of the download, roughly
    terms: str
    copies: tuple[tuple[RemoteFile, ...], ...] = ()  # each is all of the files, and is tried if those before it fail
    by_hand: str = ""  # what to download instead, where the first copy has too many addresses to list
    label: str = ""  # what an import calls it, if it is part of a bundle,
    rows: int = 0  # and roughly how many films, reviews and ratings it then brings


@dataclass(frozen=True)
class Bundle:
    gives: str
    names: tuple[str, ...]


def _imdb_pages() -> tuple[RemoteFile, ...]:
    sha256_by_year = json.loads(resources.files(__package__).joinpath("imdb_pages_sha256.json").read_bytes())
    folder = f"{_GITHUB_FILES}/{_PAGES_REPOSITORY}/{_PAGES_COMMIT}/Data"
    return tuple(
        RemoteFile(f"{folder}/{year}/merged_movies_data_{year}.csv", sha256) for year, sha256 in sha256_by_year.items()
    )


def _one_zip(url: str, member: str, sha256: str | None = None) -> tuple[RemoteFile, ...]:
    return (RemoteFile(url, sha256, member=member),)


DATA_SETS = {
    each.name: each
    for each in (
        PublicDataSet(
            IMDB_PAGES,
            "about 63,000 films to 2025, with plots, keywords, origins and awards",
            48,
            "scraped from IMDb by Raed Addala, who says MIT",
            (_imdb_pages(),),
            f"each Data/YEAR/merged_movies_data_YEAR.csv of {_GITHUB}/{_PAGES_REPOSITORY}/tree/{_PAGES_COMMIT}",
            label=attribution.IMDB_PAGES.name,
            rows=63_000,
        ),
        PublicDataSet(
            "movielens",
            "9,742 films with 100,836 ratings and tags, to 2018",
            1,
            _GROUPLENS_TERMS,
            (
                _one_zip(f"{_GROUPLENS}/ml-latest-small.zip", "*links.csv"),
                tuple(
                    RemoteFile(f"{_MOVIELENS_COPY}/{name}.csv", start=heading)
                    for name, heading in _MOVIELENS_HEADINGS.items()
                ),
            ),
            label=attribution.MOVIELENS.name,
            rows=100_000,
        ),
        PublicDataSet(
            "rotten-tomatoes",
            "about 17,700 films with 1.1 million critics' reviews, to 2020",
            80,
            _ON_KAGGLE,
            (
                _one_zip(
                    f"{_KAGGLE}/stefanoleone992/rotten-tomatoes-movies-and-critic-reviews-dataset",
                    "*critic_reviews.csv",
                ),
            ),
            label=attribution.ROTTEN_TOMATOES.name,
            rows=1_100_000,
        ),
        PublicDataSet(
            LANGUAGE_MODEL,
            "finds films by the meaning of what you type, on this machine",
            24,
            "all-MiniLM-L6-v2 by Sentence Transformers; Apache 2.0",
        ),
        PublicDataSet(
            "imdb-reviews",
            "users' long reviews of 1,150 well-known films, to 2020",
            400,
            "scraped from IMDb by Pal, Barigidad and Mustafi; someone's copy, with no licence",
            (_one_zip(_REVIEWS_ARCHIVE, "*2_reviews_per_movie_raw/*.csv"),),
            label=attribution.IMDB_REVIEWS.name,
            rows=930_000,
        ),
        PublicDataSet(
            IMDB,
            "the newest films, with current credits and votes for about 50,000",
            1400,
            "IMDb's data, for one person's own, non-commercial use",
            (tuple(RemoteFile(f"https://datasets.imdbws.com/{name}.tsv.gz", start=_GZIP) for name in _IMDB_FILES),),
            label=attribution.IMDB.name,
            rows=50_000,
        ),
        PublicDataSet(
            "rotten-tomatoes-2023",
            "about 143,000 films without cast and 1.4 million critics' reviews, to 2023",
            160,
            _ON_KAGGLE,
            (
                _one_zip(
                    f"{_KAGGLE}/andrezaza/clapper-massive-rotten-tomatoes-movies-and-reviews", "*movie_reviews.csv"
                ),
            ),
        ),
        PublicDataSet(
            "movielens-32m",
            "87,585 films with 32 million ratings, and tags",
            240,
            _GROUPLENS_TERMS,
            (
                _one_zip(
                    f"{_GROUPLENS}/ml-32m.zip",
                    "*links.csv",
                    "e4a68655d7386b8f95f2f2424b2ff975dfdd15ffd59e0d864a14dca43e99d6ee",
                ),
            ),
        ),
    )
}
_QUICK = (IMDB_PAGES, "movielens", "rotten-tomatoes", LANGUAGE_MODEL)
BUNDLES = {
    "quick": Bundle("63,000 films, ratings and critics' reviews", _QUICK),
    "full": Bundle("also users' long reviews, and the newest films", (*_QUICK, "imdb-reviews", IMDB)),
}


def download_size(data_sets: Iterable[PublicDataSet]) -> str:
    """To two figures."""
    megabytes = float(f"{sum(each.megabytes for each in data_sets):.2g}")
    return f"about {megabytes / 1000:g} GB" if megabytes >= 1000 else f"about {megabytes:g} MB"
