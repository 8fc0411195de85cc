"""How often a history without ids finds the right films.

python -m tests.benchmarks.matching DATA, where DATA holds catalogue/ and samples/ml-latest-small/.

MovieLens's titles are read as a spreadsheet, and matched against the catalogue with a tenth of its films taken out.
Their IMDb ids give the truth. The weights were tuned on the films with an even MovieLens id; the rest are held out.
"""

import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from filmkin_core.sources.context import ImportContext
from filmkin_core.sources.importing import import_paths
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.matcher import FilmMatcher
from filmkin_core.sources.parsing.titles import dated, same_wording, split_original
from filmkin_core.sources.recognising import read_all
from filmkin_core.store.database import Database
from filmkin_core.store.reference import reference_films

SEEDS = range(5)
TAKEN_OUT = 0.1
SMALL_LIBRARY = 1_000  # films


def movielens(folder):
    """Each film's title and year, its IMDb id, and the day of its first rating."""
    films = pd.read_csv(folder / "movies.csv").merge(pd.read_csv(folder / "links.csv")).set_index("movieId")
    titles, years = zip(*(dated(title.strip(), None) for title in films.title), strict=True)
    first_rated = pd.read_csv(folder / "ratings.csv").groupby("movieId").timestamp.min()
    return films.assign(
        title=titles,
        year=pd.array(years, "Int64"),
        truth=films.imdbId.map("tt{:07}".format),
        date=pd.to_datetime(first_rated, unit="s").dt.date,
    )


def sheets(films):
    english = films.assign(title=[split_original(title)[0] for title in films.title])
    return {
        "as MovieLens writes them": films[["title", "year"]],
        "English title and year": english[["title", "year"]],
        "English title and a viewing's date": english[["title", "date"]],
        "English title alone": english[["title"]],
    }


def history(sheet, scratch):
    """The sheet as an import reads it. Each row is tagged with its MovieLens id."""
    sheet.assign(tags=sheet.index).to_csv(scratch / "seen.csv", index=False)
    context = ImportContext(has_account=True)
    [read] = read_all([scratch / "seen.csv"], context).histories
    return read.items


def without_a_tenth(reference, seed):
    return only(reference, np.flatnonzero(np.random.default_rng(seed).random(len(reference.films)) >= TAKEN_OUT))


def only(reference, kept):
    films = [reference.films[n] for n in kept]
    remaining = {film.id for film in films}
    ids = [row for row in reference.ids if row[0] in remaining]
    return replace(reference, films=films, kinds=[reference.kinds[n] for n in kept], ids=ids)


def is_twin(film, known):
    """Whether they have one title and year, so that nothing in the row could tell them apart."""
    return film.year == known.year and same_wording(split_original(film.title)[0], known.title)


def outcomes(items, reference, truth):
    """A row for each MovieLens film, with positions in the reference."""
    index = FilmIndex(reference)
    matches = FilmMatcher(index, personal=True).match([film for film, _ in items], [record for _, record in items])
    rows = []
    for ((film, _), record), match in zip(items, matches, strict=True):
        for movie in (int(tag) for entry in record.entries for tag in entry.tags):
            right = next(iter(index.by_id.get(("imdb", truth[movie]), ())), None)
            found = match.position is not None
            rows.append(
                {
                    "movie": movie,
                    "in_library": right is not None,
                    "missed": right is not None and not found,
                    "offered": not found and right in match.candidates,
                    "wrong": found and match.position != right,
                    "twin": found and match.position != right and is_twin(film, index.films[match.position]),
                    "doubtful": found and bool(match.candidates),
                    "suggestion": not found and bool(match.candidates),
                }
            )
    return pd.DataFrame(rows)


def figures(rows):
    """Misses are a share of the films that the library has; wrong matches and doubts are a share of all."""
    return (
        f"missed {rows.missed.sum() / rows.in_library.sum():.2%} ({rows.offered[rows.missed].mean():.0%} offered),"
        f" wrong {rows.wrong.mean():.3%} ({rows.twin.mean():.3%} with the very title and year),"
        f" doubtful {rows.doubtful.mean():.1%} ({rows.wrong[rows.doubtful].mean():.1%} wrong),"
        f" new with an offer {rows.suggestion.mean():.1%}"
    )


def run(data: Path) -> None:
    films = movielens(data / "samples" / "ml-latest-small")
    truth = films.truth.to_dict()
    with tempfile.TemporaryDirectory() as folder:
        db = Database(Path(folder) / "library.db", starter=False)
        import_paths(db, [data / "catalogue"])
        catalogue = reference_films(db)
        for name, sheet in sheets(films).items():
            items = history(sheet, Path(folder))
            runs = [outcomes(items, without_a_tenth(catalogue, seed), truth) for seed in SEEDS]
            rows = pd.concat(runs, ignore_index=True)
            print(f"{name}, {len(runs[0]):,} films, {len(runs)} seeds")
            for part, chosen in {"tuned": rows[rows.movie % 2 == 0], "held out": rows[rows.movie % 2 == 1]}.items():
                print(f"  {part:8}  {figures(chosen)}")
            print(f"  all       {figures(rows)}")
            missed, wrong = (
                max(each.missed.sum() / each.in_library.sum() for each in runs),
                max(each.wrong.mean() for each in runs),
            )
            print(f"  at worst  missed {missed:.2%}, wrong {wrong:.3%}", flush=True)
        items = history(sheets(films)["English title and year"], Path(folder))
        best_known = sorted(range(len(catalogue.films)), key=lambda n: -(catalogue.films[n].votes or 0))[:SMALL_LIBRARY]
        print(f"English title and year, against only the {SMALL_LIBRARY:,} best-known films")
        print(f"  all       {figures(outcomes(items, only(catalogue, best_known), truth))}")


if __name__ == "__main__":
    run(Path(sys.argv[1]))
