"""IMDb's TSV files. They are streamed, and only the rows of the chosen films are kept."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.sources.imported import ImportedDataSet, SourceFilm
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.tables import Row, SourceTable
from filmkin_core.text.attribution import IMDB

MIN_VOTES = 1000
_FEATURES = ("movie", "tvMovie")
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
    """Features with enough votes, and any film that the library already has by its IMDb id.

    Those that only some account's personal film has are set apart, and nothing about them is reported.
    """
    in_library, personal = tables[0].context.library_imdb_ids(), tables[0].context.personal_imdb_ids()
    parts = {name: table for name, headings in _PARTS.items() for table in tables if table.has(*headings)}
    for name in ("title.basics", "title.ratings", *(["name.basics"] if len(parts) > 2 else [])):
        if name not in parts:
            raise FilmkinError(f"IMDb's {tables[0].file.name} needs {name}.tsv.gz with it; import them together.")

    def rows(name: str, wanted: Container[str] | None, public: Container[str] = ()) -> Iterator[tuple[int, Row]]:
        return _rows(parts[name], wanted, public) if name in parts else iter(())

    ratings = {
        row["tconst"]: (int(row["numvotes"]), row["averagerating"])
        for _, row in rows("title.ratings", None)
        if row["numvotes"].isdecimal()
        and (int(row["numvotes"]) >= MIN_VOTES or row["tconst"] in in_library or row["tconst"] in personal)
    }
    known = {id for id, (votes, _) in ratings.items() if votes >= MIN_VOTES or id in in_library}
    basics, obscure = [], []
    for line, row in rows("title.basics", ratings, known):
        id, is_feature = row["tconst"], row["titletype"] in _FEATURES and row["isadult"] != "1"
        if id in known and (is_feature or id in in_library):
            basics.append((line, row))
        elif id in personal:
            obscure.append((line, row))
    shared = {row["tconst"] for _, row in basics}
    credits = {row["tconst"]: defaultdict[str, list[str]](list) for _, row in basics + obscure}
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
            votes=values.count(str(ratings[id][0]), "a number of votes"),
            average=min(10, values.number(ratings[id][1], "an average") or 0) / 2 or None,
        )
        return SourceFilm(film, (("imdb", values.key(id)),))

    parts["title.basics"].context.report.notes.append(
        f"Of IMDb's titles, features with {MIN_VOTES:,} votes or more were kept."
    )
    obscure_films = []
    for _, row in obscure:
        with suppress(ValueError):
            obscure_films.append(read_row(row))
    films = parts["title.basics"].parse_rows(basics, read_row)
    return ImportedDataSet(IMDB.name, IMDB.scheme, films, authoritative=True, obscure_films=obscure_films)


def _rows(table: SourceTable, wanted: Container[str] | None, public: Container[str]) -> Iterator[tuple[int, Row]]:
    """The rows whose first cell is wanted, of which only a `public` one is reported if bad. A line is a row."""
    width = len(table.header)
    with table.file.text(table.context.progress) as text:
        for number, line in enumerate(text, 1):
            if (wanted is None or line[: line.find("\t")] in wanted) and number > table.header_line:
                cells = line.rstrip("\r\n").replace("\\N", "").split("\t")
                if len(cells) == width:
                    yield number, dict(zip(table.headings, cells, strict=True))
                elif line.strip() and (wanted is None or cells[0] in public):
                    table.leave_out(number, f"it has {len(cells)} cells and the header has {width}")
        if line.count("\t") + 1 < width and not text.ends_with_newline():
            raise FilmkinError(f"{table.file.name} is cut off in the middle of line {number}.")
