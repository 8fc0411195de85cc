"""Whom to credit for each public data set."""

from typing import NamedTuple


class Attribution(NamedTuple):
    name: str  # of the data set, in reports and in the store's list of sources
    scheme: str  # of the ids that it gives its films
    credit: str


IMDB_PAGES = Attribution("IMDb's film pages", "imdb", "Film facts from IMDb's pages, collected by Raed Addala.")
IMDB_REVIEWS = Attribution(
    "IMDb users' reviews",
    "imdb-reviews",
    "Reviews by IMDb's users, collected by Pal, Barigidad and Mustafi (IEEE DataPort, 2020).",
)
IMDB = Attribution(  # IMDb requires these words
    "IMDb's data sets", "imdb", "Information courtesy of IMDb (https://www.imdb.com). Used with permission."
)
ROTTEN_TOMATOES = Attribution(
    "Rotten Tomatoes",
    "rotten-tomatoes",
    "Critics' reviews and film facts from Rotten Tomatoes, shared on Kaggle by stefanoleone992 and andrezaza.",
)
MOVIELENS = Attribution(
    "MovieLens", "movielens", "Ratings and tags from MovieLens, by GroupLens at the University of Minnesota."
)
_ATTRIBUTIONS = (IMDB_PAGES, IMDB, IMDB_REVIEWS, ROTTEN_TOMATOES, MOVIELENS)
REVIEW_SITES = {IMDB_REVIEWS.scheme: "IMDb", ROTTEN_TOMATOES.scheme: "Rotten Tomatoes"}  # by their reviewers' origin


def attributions(labels: str) -> list[Attribution]:
    """Those of the data sets that are named in a text."""
    return [each for each in _ATTRIBUTIONS if each.name in labels]
