"""A small library to import into, and ways to look at it."""

from dataclasses import replace
from pathlib import Path

from filmkin_core.sources.importing import import_paths
from filmkin_core.sources.questions import NotAHistory
from filmkin_core.store.accounts import Accounts
from filmkin_core.store.database import Database
from filmkin_core.store.films import add_personal_films, films
from filmkin_core.store.imports import personal_source
from filmkin_core.store.lists.headings import headings, items
from filmkin_core.store.shelf import Shelf

INPUTS = Path(__file__).parent / "inputs"  # made-up exports in the real layouts
SERVICES = Path(__file__).parent / "services"  # more of them
MOVIES = """movie_id,title,original_title,year,genres,directors,cast,runtime,votes
tt0113277,Heat,,1995,Crime|Drama,Michael Mann,Al Pacino|Robert De Niro|Val Kilmer,170,700000
tt0093164,Heat,,1986,Action,Dick Richards,Burt Reynolds,101,5000
tt0073195,Jaws,,1975,Thriller,Steven Spielberg,Roy Scheider,124,650000
tt0211915,Amélie,Le fabuleux destin d'Amélie Poulain,2001,Comedy,Jean-Pierre Jeunet,Audrey Tautou,122,800000
tt1038988,REC,,2007,Horror,Jaume Balagueró,Manuela Velasco,78,200000
tt4972582,Split,,2016,Thriller,M. Night Shyamalan,James McAvoy,117,550000
tt0121766,Star Wars: Episode III - Revenge of the Sith,,2005,Sci-Fi,George Lucas,Ewan McGregor,140,850000
tt1049413,Up,,2009,Animation,Pete Docter,Edward Asner,96,1100000
tt8579674,1917,,2019,War,Sam Mendes,George MacKay,119,680000
tt0133093,The Matrix,,1999,Sci-Fi,Lana Wachowski|Lilly Wachowski,Keanu Reeves,136,2000000
tt0087182,Dune,,1984,Sci-Fi,David Lynch,Kyle MacLachlan,137,180000
tt1160419,Dune,,2021,Sci-Fi,Denis Villeneuve,Timothée Chalamet,155,900000
"""


def all_films(db):
    """Shared and personal ones, in order of id."""
    return list(films(db, [id for (id,) in db.rows("SELECT id FROM films")]).values())


def add_film(db, film, person):
    return add_personal_films(db, [film], personal_source(db, "added by hand"), person)[0].id


class Library:
    def __init__(self, folder, starter=False):
        self.folder = folder
        self.db = Database(folder / "library.db", starter)
        self.person = Accounts(self.db).register("ana", "secret").id
        self.shelf = Shelf(self.db, self.person)

    def write(self, files, folder="set"):
        for name, content in files.items():
            path = self.folder / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return self.folder / folder

    def bring(self, *paths, **options):
        """As the person's history or, unless a person is given, as the data set that they are."""
        try:
            return import_paths(self.db, paths, **{"person": self.person} | options)
        except NotAHistory:
            if "person" in options:
                raise
            return import_paths(self.db, paths, **options)

    def load(self, files, folder="set", **options):
        catalogue = {"person": None} if any(name.startswith("movies.csv") for name in files) else {}
        return self.bring(self.write(files, folder), **catalogue | options)

    def sheet(self, text, name="mine.csv", **options):
        return self.bring(self.write({name: text}) / name, **options)

    @property
    def films(self):
        return {film.label: film for film in all_films(self.db)}

    @property
    def records(self):
        labels = {film.id: film.label for film in all_films(self.db)}
        return {labels[film]: replace(record, added=False) for film, record in self.shelf.records().items()}

    @property
    def lists(self):
        """Each list's films in order, with their notes."""
        labels = {film.id: film.label for film in all_films(self.db)}
        return {
            heading.name: {labels[film]: item.note for film, item in items(self.db, self.person, key).items()}
            for key, heading in headings(self.db, self.person).items()
        }

    @property
    def descriptions(self):
        return {heading.name: heading.description for heading in headings(self.db, self.person).values()}

    @property
    def ratings(self):
        return {label: record.rating for label, record in self.records.items()}

    @property
    def reviews(self):
        return self.db.rows(
            "SELECT name, title, rating, date(day * 86400, 'unixepoch'), text FROM reviews"
            " JOIN people ON people.id = person JOIN films ON films.id = film ORDER BY 1, 2, 4"
        )

    @property
    def reviewers(self):
        return self.db.value("SELECT count(*) FROM people WHERE origin != ''")

    def dump(self):
        """Every row, seen or unseen."""
        tables = self.db.rows("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
        return {name: self.db.rows(f"SELECT * FROM {name}") for (name,) in tables}
