"""IMDb's TSV files. They are streamed, and only the rows of the chosen films are kept."""

from collections import defaultdict
from collections.abc import Container, Iterator

from filmkin_core.catalogue import Film
from filmkin_core.errors import FilmkinError
from filmkin_core.sources.imported import ImportedDataSet, SourceFilm
from filmkin_core.sources.parsing import values
from filmkin_core.sources.parsing.tables import Row, SourceTable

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
    """Features with enough votes, and any film that the library already has by its IMDb id."""
    in_library = tables[0].context.library_imdb_ids()
    parts = {name: table for name, headings in _PARTS.items() for table in tables if table.has(*headings)}
    for name in ("title.basics", "title.ratings", *(["name.basics"] if len(parts) > 2 else [])):
        if name not in parts:
            raise FilmkinError(f"IMDb's {tables[0].file.name} needs {name}.tsv.gz with it; import them together.")

    def rows(name: str, wanted: Container[str] | None) -> Iterator[tuple[int, Row]]:
        return _rows(parts[name], wanted) if name in parts else iter(())

    ratings = {
        row["tconst"]: (int(row["numvotes"]), row["averagerating"])
        for _, row in rows("title.ratings", None)
        if row["numvotes"].isdecimal() and (int(row["numvotes"]) >= MIN_VOTES or row["tconst"] in in_library)
    }
    basics = [
        (line, row)
        for line, row in rows("title.basics", ratings)
        if (row["titletype"] in _FEATURES and row["isadult"] != "1") or row["tconst"] in in_library
    ]
    credits = {row["tconst"]: defaultdict[str, list[str]](list) for _, row in basics}
    for _, row in rows("title.crew", credits):
        credits[row["tconst"]].update({role: row[role].split(",") for role in ("directors", "writers")})
    for _, row in rows("title.principals", credits):
        if row["category"] in ("actor", "actress", "self"):
            credits[row["tconst"]]["cast"].append(row["nconst"])
    credited = {person for roles in credits.values() for people in roles.values() for person in people}
    names = {row["nconst"]: row["primaryname"] for _, row in rows("name.basics", credited)}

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
    return ImportedDataSet(
        "IMDb's data sets", "imdb", parts["title.basics"].parse_rows(basics, read_row), authoritative=True
    )


def _rows(table: SourceTable, wanted: Container[str] | None) -> Iterator[tuple[int, Row]]:
    """The rows whose first cell is wanted. Nothing is quoted, so a line is a row."""
    width = len(table.header)
    with table.file.text(table.context.progress) as text:
        for number, line in enumerate(text, 1):
            if (wanted is None or line[: line.find("\t")] in wanted) and number > table.header_line:
                cells = line.rstrip("\r\n").replace("\\N", "").split("\t")
                if len(cells) == width:
                    yield number, dict(zip(table.headings, cells, strict=True))
                elif line.strip():
                    table.leave_out(number, f"it has {len(cells)} cells and the header has {width}")
        if line.count("\t") + 1 < width and not text.ends_with_newline():
            raise FilmkinError(f"{table.file.name} is cut off in the middle of line {number}.")
