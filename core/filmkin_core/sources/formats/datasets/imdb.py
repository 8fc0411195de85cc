"""IMDb's TSV files. They are streamed, and only the rows of the chosen films are kept."""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.sources.imported import ImportedDataSet, SourceFilm
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.tables import Row, SourceTable
from filmkin_core.text.attribution import IMDB

MIN_VOTES = 1000
_FEATURES = ("movie", "tvMovie")
_FILM_TITLE = re.compile(rf"\w+\t(?:{'|'.join(_FEATURES)})\t([^\t]*)")  # in a line of title.basics
_PARTS = {
    "title.basics": (
        "tconst",
        "titletype",
        "primarytitle",
        "originaltitle",
        "isadult",
        "startyear",
        "runtimeminutes",
        "genres",
    ),
    "title.ratings": ("tconst", "averagerating", "numvotes"),
    "title.crew": ("tconst", "directors", "writers"),
    "title.principals": ("tconst", "nconst", "category"),
    "name.basics": ("nconst", "primaryname"),
}


def recognises(table: SourceTable) -> bool:
    return table.separator == "\t" and any(
        table.headings[:1] == [each[0]] and table.has(*each) for each in _PARTS.values()
    )


def read(*tables: SourceTable) -> ImportedDataSet:
    """Features with enough votes, and whatever fills in a film that the library has, with votes or without.

    Those that only some account's personal film has are set apart, and nothing about them is reported.
    """
    context = tables[0].context
    in_library, personal, unvoted = context.library_imdb_ids(), context.personal_imdb_ids(), context.unvoted_films()
    parts = {name: table for name, headings in _PARTS.items() for table in tables if table.has(*headings)}
    for name in ("title.basics", "title.ratings", *(["name.basics"] if len(parts) > 2 else [])):
        if name not in parts:
            raise FilmkinError(f"IMDb's {tables[0].file.name} needs {name}.tsv.gz with it; import them together.")

    def rows(name: str, wanted: Container[str] | None, public: Container[str] = ()) -> Iterator[tuple[int, Row]]:
        return _rows(parts[name], wanted, public) if name in parts else iter(())

    def has_enough_votes(row: Row) -> bool:
        return row["numvotes"].isdecimal() and int(row["numvotes"]) >= MIN_VOTES

    known = {row["tconst"] for _, row in rows("title.ratings", None) if has_enough_votes(row)} | set(in_library)
    titles = {title for title, _ in unvoted}
    basics, namesakes, obscure = [], [], []
    for line, row in _rows(parts["title.basics"], known | set(personal), known, titles):
        id, is_feature = row["tconst"], row["titletype"] in _FEATURES and row["isadult"] != "1"
        if id in in_library or (id in known and is_feature):
            basics.append((line, row))
            continue
        if is_feature and (row["primarytitle"].casefold(), row["startyear"]) in unvoted:
            namesakes.append(row)
        if id in personal:
            obscure.append(row)
    shared = {row["tconst"] for _, row in basics}
    chosen = shared | {row["tconst"] for row in namesakes + obscure}
    ratings = {row["tconst"]: row for _, row in rows("title.ratings", chosen) if row["numvotes"].isdecimal()}
    credits = {id: defaultdict[str, list[str]](list) for id in chosen}
    for _, row in rows("title.crew", credits, shared):
        credits[row["tconst"]].update({role: row[role].split(",") for role in ("directors", "writers")})
    for _, row in rows("title.principals", credits, shared):
        if row["category"] in ("actor", "actress", "self"):
            credits[row["tconst"]]["cast"].append(row["nconst"])

    def credited(ids: Iterable[str]) -> set[str]:
        return {person for id in ids for people in credits[id].values() for person in people}

    names = {row["nconst"]: row["primaryname"] for _, row in rows("name.basics", credited(credits), credited(shared))}

    def read_row(row: Row) -> SourceFilm:
        id, title, original = row["tconst"], values.title(row["primarytitle"]), values.line(row["originaltitle"])
        directors, writers, cast = (
            values.names("|".join(names.get(person, "") for person in credits[id][role]))
            for role in ("directors", "writers", "cast")
        )
        rating = ratings.get(id, {"numvotes": "", "averagerating": ""})
        film = Film(
            id=0,
            title=title,
            original_title=original if original != title else "",
            year=values.year(row["startyear"]),
            genres=values.genres(row["genres"], only_known=True),
            directors=directors,
            writers=writers,
            cast=cast,
            runtime=values.minutes(row["runtimeminutes"]),
            votes=values.count(rating["numvotes"], "a number of votes"),
            average=min(10, values.number(rating["averagerating"], "an average") or 0) / 2 or None,
        )
        return SourceFilm(film, (("imdb", values.key(id)),))

    def readable(found: list[Row]) -> list[SourceFilm]:
        return parts["title.basics"].unreported.parse_rows(enumerate(found), read_row)

    context.report.notes.append(f"Of IMDb's titles, features with {MIN_VOTES:,} votes or more were kept.")
    return ImportedDataSet(
        IMDB.name,
        IMDB.scheme,
        parts["title.basics"].parse_rows(basics, read_row),
        authoritative=True,
        obscure_films=readable(obscure),
        gap_fillers=readable(namesakes),
    )


def _rows(
    table: SourceTable, wanted: Container[str] | None, public: Container[str], titles: Collection[str] = ()
) -> Iterator[tuple[int, Row]]:
    """The rows whose first cell is wanted, and those of films with one of the titles. A line is a row.

    Only a `public` one is reported if it is bad.
    """
    width = len(table.header)
    with table.file.text(table.context.progress) as text:
        for number, line in enumerate(text, 1):
            is_wanted = wanted is None or line[: line.find("\t")] in wanted
            if not is_wanted and titles and (film := _FILM_TITLE.match(line)):
                is_wanted = film[1].casefold() in titles
            if is_wanted and number > table.header_line:
                cells = line.rstrip("\r\n").replace("\\N", "").split("\t")
                if len(cells) == width:
                    yield number, dict(zip(table.headings, cells, strict=True))
                elif line.strip() and (wanted is None or cells[0] in public):
                    table.leave_out(number, f"it has {len(cells)} cells and the header has {width}")
        if line.count("\t") + 1 < width and not text.ends_with_newline():
            raise FilmkinError(f"{table.file.name} is cut off in the middle of line {number}.")
