"""One evaluation, from a folder to a report."""

import csv
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from filmkin_core.clustering.fit import fit_clusters
from filmkin_core.errors import FilmkinError
from filmkin_core.evaluation import experiment
from filmkin_core.evaluation.baselines import baselines
from filmkin_core.evaluation.report import Report, Table, figure
from filmkin_core.evaluation.scoring import Lists, answers, errors, inside, list_quality, mean
from filmkin_core.evaluation.splits import DataSet, Split, read_data_set
from filmkin_core.progress import Progress, silent
from filmkin_core.recommender import Method, Predictions
from filmkin_core.recommender.fit import fit_recommender
from filmkin_core.sources.parsing.formulas import guarded
from filmkin_core.text.phrases import count

_DEFAULT = Method()
_INPUTS = ("movies", "reviews", "test")


def evaluate(
    folder: Path,
    method: Method = _DEFAULT,
    clusters: int | None = None,
    height: float | None = None,
    ratings_file: Path | None = None,
    lists_file: Path | None = None,
    by_date: bool = False,
    progress: Progress = silent,
) -> Report:
    """Writes each test rating's prediction to `ratings_file`, and each tested user's top ten to `lists_file`."""
    _check_paths(folder, [path for path in (ratings_file, lists_file) if path])

    def stage(start: float, stop: float) -> Progress:
        return lambda step, done: progress(step, start + (stop - start) * done)

    data = read_data_set(folder, by_date, stage(0, 0.25))
    split, library, as_paper = data.split, data.split.library, method.name == "paper"
    progress("Fitting", 0.25)
    clustered = fit_clusters(library.catalogue, clusters, height)
    recommender = fit_recommender(library, clustered)
    predictions, lists = answers(recommender, split, method, progress=stage(0.35, 0.7 if as_paper else 1))
    _write_files(data, predictions, lists, ratings_file, lists_file)

    summary = (
        f"Fitted on {count(len(library.opinions), 'review')} of {count(len(library.catalogue), 'film')} in"
        f" {count(len(clustered), 'cluster')}. Tested on {count(len(split.rating), 'rating')}: {split.how}."
    )
    report = Report(summary, [_accuracy(split, method, predictions, lists)], [])
    if as_paper:
        twin, _ = answers(recommender, split, replace(method, name="ratings"), False, stage(0.7, 0.85))
        small = experiment.small_outcomes(library, data.films, method, stage(0.85, 1))
        sizes = {
            f"at its own size ({experiment.FILMS} films, {experiment.REVIEWS} reviews each)": small,
            "at full size": [experiment.outcome(split, [predictions, twin])],
        }
        for table, charts in (experiment.presented(size, outcomes) for size, outcomes in sizes.items() if outcomes):
            report.tables.append(table)
            report.charts.extend(charts)
        if not small:
            lack = f"Fewer than {experiment.FILMS} films have {experiment.REVIEWS} rated reviews with text"
            report = report._replace(summary=f"{summary} {lack}, so the paper's own size cannot be sampled.")
    return report


def _accuracy(split: Split, method: Method, predictions: Predictions, lists: Lists) -> Table:
    rows = []
    for name, (stars, listed) in {f"Filmkin, {method.name}": (predictions.stars, lists), **baselines(split)}.items():
        missed = [np.nan] * 2 if stars is None else errors(split, stars)
        quality = [np.nan] * 3 if listed is None else list_quality(split, listed)
        rows.append((name, *map(figure, [*missed, *quality])))
    note = f"The 80% ranges held {inside(split, predictions):.1%} of the ratings."
    if method.name != "default":
        note += f" {mean(predictions.fallback):.1%} of the predictions found no neighbour."
    return Table("Accuracy", ("", "RMSE", "MAE", "nDCG@10", "liked", "coverage"), rows, note)


def _check_paths(folder: Path, outputs: list[Path]) -> None:
    """Before the slow work."""
    if not folder.is_dir():
        raise FilmkinError(f"{folder} is not a folder.")
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise FilmkinError("The ratings and the lists need a file each.")
    for path in outputs:
        if path.is_dir() or not path.parent.is_dir():
            raise FilmkinError(f"Cannot write {path}: {'it is a folder' if path.is_dir() else 'no such folder'}.")
        if path.resolve().parent == folder.resolve() and path.name.lower().split(".")[0] in _INPUTS:
            raise FilmkinError(f"{path} would replace part of the data set; choose another name.")


def _write_files(
    data: DataSet, predictions: Predictions, lists: Lists, ratings_file: Path | None, lists_file: Path | None
) -> None:
    if ratings_file:
        users = [data.users[person] for person in data.split.person]
        stars = (column.round(4).tolist() for column in predictions[:3])
        rows = zip(users, data.test_ids, *stars, predictions.fallback.astype(int).tolist(), strict=True)
        _write(ratings_file, ("user", "movie_id", "predicted", "low", "high", "fallback"), rows)
    if lists_file:
        picks = ((data.users[person], data.movie_ids[film]) for person, films in lists.items() for film in films)
        _write(lists_file, ("user", "movie_id"), picks)


def _write(path: Path, header: tuple[str, ...], rows: Iterable[tuple]) -> None:
    try:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(header)
            writer.writerows([guarded(user), guarded(movie_id), *rest] for user, movie_id, *rest in rows)
    except OSError as error:
        raise FilmkinError(f"Cannot write {path}: {error.strerror}.") from error
