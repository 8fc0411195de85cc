"""Downloading public data sets."""

import hashlib
import shutil
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.progress import Progress, silent
from filmkin_core.sources.importing import import_paths
from filmkin_core.sources.report import ImportReport
from filmkin_core.store.database import Database

LANGUAGE_MODEL = "language-model"  # offered with the data sets, but fetched by sources/hub.py
MAX_DOWNLOAD = 4 * 2**30  # bytes in one file
_TIMEOUT = 30  # seconds of silence
_KAGGLE = "https://www.kaggle.com/api/v1/datasets/download"
_GROUPLENS = "https://files.grouplens.org/datasets/movielens"
_IMDB_FILES = ("title.basics", "title.ratings", "title.crew", "title.principals", "name.basics")
_SCRAPED = (
    "scraped from Rotten Tomatoes and shared on Kaggle, where the uploader says CC0; the critics wrote the reviews"
)


@dataclass(frozen=True)
class PublicDataSet:
    name: str
    gives: str
    size: str  # of the download, roughly
    terms: str
    urls: tuple[str, ...]
    sha256: str | None = None  # of a set that is one file and never changes


DATA_SETS = {
    each.name: each
    for each in (
        PublicDataSet(
            "imdb",
            "current facts, credits and votes for about 50,000 films",
            "about 1.4 GB",
            "IMDb's data sets, for one person's own, non-commercial use",
            tuple(f"https://datasets.imdbws.com/{name}.tsv.gz" for name in _IMDB_FILES),
        ),
        PublicDataSet(
            "rotten-tomatoes",
            "about 17,700 films with credits and 1.1 million critics' reviews, to 2020",
            "about 80 MB",
            _SCRAPED,
            (f"{_KAGGLE}/stefanoleone992/rotten-tomatoes-movies-and-critic-reviews-dataset",),
        ),
        PublicDataSet(
            "rotten-tomatoes-2023",
            "about 143,000 films without cast and 1.4 million critics' reviews, to 2023",
            "about 160 MB",
            _SCRAPED,
            (f"{_KAGGLE}/andrezaza/clapper-massive-rotten-tomatoes-movies-and-reviews",),
        ),
        PublicDataSet(
            "movielens",
            "9,742 films with 100,836 ratings, and tags",
            "about 1 MB",
            "GroupLens's data, for non-commercial use",
            (f"{_GROUPLENS}/ml-latest-small.zip",),
        ),
        PublicDataSet(
            "movielens-32m",
            "87,585 films with 32 million ratings, and tags",
            "about 240 MB",
            "GroupLens's data, for non-commercial use",
            (f"{_GROUPLENS}/ml-32m.zip",),
            "e4a68655d7386b8f95f2f2424b2ff975dfdd15ffd59e0d864a14dca43e99d6ee",
        ),
        PublicDataSet(
            LANGUAGE_MODEL,
            "finds films by the meaning of what you type, on this machine",
            "about 24 MB",
            "all-MiniLM-L6-v2 by Sentence Transformers, from the Hugging Face hub, under the Apache 2.0 licence",
            (),
        ),
    )
}


def data_sets(names: Sequence[str]) -> list[PublicDataSet]:
    for name in names:
        if name.lower() not in DATA_SETS:
            raise FilmkinError(f"There is no data set called {name!r}; choose from {', '.join(DATA_SETS)}.")
    return [DATA_SETS[name] for name in dict.fromkeys(map(str.lower, names))]


def fetch(db: Database, names: Sequence[str], progress: Progress = silent) -> ImportReport:
    """Downloads them beside the database and imports them together. No download stays, whatever happens."""
    chosen, downloads = data_sets(names), db.beside("downloads")
    with db.exclusive("fetch"):
        shutil.rmtree(downloads, ignore_errors=True)  # what a crash left
        try:
            files = [_download(each, url, downloads / each.name, progress) for each in chosen for url in each.urls]
            try:
                return import_paths(db, files, progress=progress)
            except Cancelled:
                raise
            except FilmkinError as error:
                raise _failure(chosen, str(error).partition("; ")[0].rstrip(".")) from error
        finally:
            shutil.rmtree(downloads, ignore_errors=True)


def _download(data_set: PublicDataSet, url: str, folder: Path, progress: Progress) -> Path:
    target, digest, done = folder / url.rpartition("/")[2], hashlib.sha256(), 0
    step = f"Downloading {target.name if len(data_set.urls) > 1 else data_set.name}"
    progress(step, 0)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (
            urlopen(Request(url, headers={"User-Agent": "Filmkin"}), timeout=_TIMEOUT) as reply,
            target.open("wb") as file,
        ):
            if url.startswith("https:") and not reply.url.startswith("https:"):
                raise _failure([data_set], "the server sent it on to an address that is not secure")
            size = reply.length or 0
            while block := reply.read1(2**18):
                if not done and not block.startswith((b"P", b"\x1f")):  # a ZIP or a gzip
                    raise _failure(
                        [data_set], "the server sent a page instead of the data, perhaps to ask for a sign-in"
                    )
                done += len(block)
                if max(size, done) > MAX_DOWNLOAD:
                    raise _failure([data_set], f"it is past the limit of {MAX_DOWNLOAD >> 30} GB")
                file.write(block)
                digest.update(block)
                progress(step, done / size if size else 0)
    except (OSError, HTTPException) as error:
        raise _failure([data_set], _cause(error)) from error
    if not done or done < size:
        raise _failure([data_set], "the download was cut off")
    if data_set.sha256 not in (None, digest.hexdigest()):
        raise _failure([data_set], "the download does not match its published checksum")
    return target


def _cause(error: BaseException | str) -> str:
    if isinstance(error, HTTPError):
        return f"the server answered with error {error.code}"
    if isinstance(error, URLError):
        return _cause(error.reason)
    if isinstance(error, ssl.SSLCertVerificationError):
        return "the server's certificate could not be verified"
    if isinstance(error, HTTPException):
        return "the download was cut off"
    return (getattr(error, "strerror", None) or str(error)).lower()


def _failure(chosen: Sequence[PublicDataSet], cause: str) -> FilmkinError:
    names, urls = ", ".join(each.name for each in chosen), " ".join(url for each in chosen for url in each.urls)
    return FilmkinError(
        f"Cannot fetch {names}: {cause}; download {urls} in a browser and run `filmkin import` on what you get."
    )
