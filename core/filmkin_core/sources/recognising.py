"""Telling by their content what files hold, and reading each with its reader."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.datasets import Batch
from filmkin_core.sources.formats import documents, imdb, letterboxd, movielens, plain, rotten_tomatoes, sheets
from filmkin_core.sources.histories import History
from filmkin_core.sources.parsing.files import File, files_in
from filmkin_core.sources.parsing.tables import TITLES, Job, Table
from filmkin_core.text.words import printable

_PLAIN, _MOVIELENS, _ROTTEN, _IMDB = "plain tables", "MovieLens", "Rotten Tomatoes", "IMDb's data sets"
_LETTERBOXD, _SHEET = "Letterboxd", "sheet"
_CATALOGUE_COLUMNS = ("movieid", "cast", "keywords", "overview", "votes", "average", "writers")


@dataclass
class Contents:
    batches: list[Batch] = field(default_factory=list)
    histories: list[History] = field(default_factory=list)


def read_all(paths: Sequence[Path], job: Job, has_person: bool, imdb_ids: Callable[[], Container[str]]) -> Contents:
    contents = Contents()
    groups = defaultdict[tuple[str, Path], list[Table]](list)  # the tables of one kind in one folder go together

    def check_person(file: File) -> None:
        if not has_person:
            raise FilmkinError(f"{file.name} is one person's history; say whose with --user NAME.")

    with ExitStack() as stack:
        for files in _listed(paths, stack):
            unknown = []
            for file in files:
                if documents.is_json(file):
                    if history := documents.read(file, job):
                        check_person(file)
                        contents.histories.append(history)
                        continue
                elif (table := Table.of(file, job)) and (kind := _kind(table, has_person)):
                    if kind in (_LETTERBOXD, _SHEET):
                        check_person(file)
                    in_likes = kind == _LETTERBOXD and file.path.parent.name.lower() == "likes"
                    groups[kind, file.path.parents[in_likes]].append(table)
                    continue
                unknown.append(file)
            _pass_over(unknown, files, job)
        for (kind, folder), tables in groups.items():
            if kind == _MOVIELENS and (_PLAIN, folder) in groups:  # its ratings, beside fuller facts
                groups[_PLAIN, folder] += [table for table in tables if table.has("rating") or table.has("title")]
                tables.clear()
        readers: dict[str, Callable[[list[Table]], Batch]] = {
            _PLAIN: plain.read,
            _MOVIELENS: movielens.read,
            _ROTTEN: rotten_tomatoes.read,
            _IMDB: lambda tables: imdb.read(tables, imdb_ids()),
        }
        for (kind, _), tables in groups.items():
            if kind == _LETTERBOXD:
                contents.histories.append(letterboxd.read(tables))
            elif kind == _SHEET:
                contents.histories += map(sheets.read, tables)
            elif tables:
                contents.batches.append(readers[kind](tables))
                job.tally.formats.append(kind)
    contents.batches.sort(key=lambda batch: not batch.leads)
    job.tally.formats += [history.format for history in contents.histories]
    return contents


def _listed(paths: Sequence[Path], stack: ExitStack) -> list[list[File]]:
    """Each path's files, without those that are never imported or that an earlier path had."""
    listed, met = [], set[Path]()
    for path in paths:
        files = files_in(path, stack)
        beside = {file.path for file in files}
        kept = [
            file
            for file in files
            if not letterboxd.is_set_aside(file, beside) and (file.chosen or not re.match("test$|readme", file.stem))
        ]
        if not kept:
            raise FilmkinError(f"{printable(str(path))} holds nothing to import: no films, reviews or current history.")
        listed.append([file for file in kept if file.path not in met])
        met |= beside
    return listed


def _kind(table: Table, has_person: bool) -> str | None:
    stem = table.file.stem
    if table.file.head.startswith("Letterboxd list export"):
        return None
    for kind, reader in ((_IMDB, imdb), (_ROTTEN, rotten_tomatoes), (_MOVIELENS, movielens), (_LETTERBOXD, letterboxd)):
        if reader.recognises(table):
            return kind
    if plain.holds_reviews(table):
        return _PLAIN
    if table.place(plain.REVIEWS["user"]) is not None or not sheets.names_films(table):
        return None
    titled = table.place(TITLES) is not None
    if sheets.holds_opinions(table):
        # A catalogue may have a column called rating.
        facts = stem == "movies" or any(map(table.has, _CATALOGUE_COLUMNS[1:]))
        is_catalogue = titled and facts and table.has("movieid") and not table.has("averagerating")
        return _PLAIN if is_catalogue else _SHEET
    if not titled or re.search("watch|seen", stem):
        return _SHEET
    is_catalogue = stem == "movies" or not has_person or any(map(table.has, _CATALOGUE_COLUMNS))
    return _PLAIN if is_catalogue else _SHEET


def _pass_over(unknown: list[File], files: list[File], job: Job) -> None:
    """A folder may hold other things, but a file that was surely meant must not be dropped."""
    for file in unknown:
        if len(unknown) == len(files) or file.stem in ("movies", "reviews", "ratings", "diary"):
            if not file.head.strip():
                raise FilmkinError(f"{file.name} is empty.")
            raise FilmkinError(
                f"{file.name} is in no layout that Filmkin knows: films need a title column, and other people's"
                " reviews need user and movie_id columns."
            )
    if unknown:
        names = ", ".join(file.name for file in unknown[:5]) + (", …" if len(unknown) > 5 else "")
        job.tally.notes.append(f"Passed over, as in no layout that Filmkin knows: {names}.")
