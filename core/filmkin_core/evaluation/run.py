"""One evaluation, from a folder to a report."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from filmkin_core.clustering.fit import fit_clusters, fit_paper_clusters
from filmkin_core.errors import FilmkinError
from filmkin_core.evaluation import experiment
from filmkin_core.evaluation.baselines import Contender, baselines
from filmkin_core.evaluation.datasets import read_data_set
from filmkin_core.evaluation.outputs import check_outputs, write_lists, write_predictions
from filmkin_core.evaluation.report import Report, ReportSection
from filmkin_core.evaluation.scoring import (
    ListQuality,
    RatingErrors,
    list_quality,
    predict_and_list,
    rating_errors,
    share_in_range,
)
from filmkin_core.evaluation.splits import Split
from filmkin_core.paper.step8_experiment import REVIEWS_PER_FILM, SAMPLE_FILMS
from filmkin_core.progress import Progress, silent
from filmkin_core.recommender import Method
from filmkin_core.recommender.fit import fit_recommender
from filmkin_core.text.phrases import count

_DEFAULT = Method()
_MEASURES = {"rmse": "RMSE", "mae": "MAE", "ndcg": "nDCG@10"}  # the headings that differ from the fields' names

# The share of the work that is done after each stage. The last two are the paper's method's alone.
_READ, _FITTED, _PREDICTED, _PREDICTED_BY_RATINGS = 0.25, 0.35, 0.7, 0.85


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
    if not folder.is_dir():
        raise FilmkinError(f"{folder} is not a folder.")
    check_outputs(folder, [path for path in (ratings_file, lists_file) if path])

    def stage(start: float, stop: float) -> Progress:
        return lambda step, done: progress(step, start + (stop - start) * done)

    data = read_data_set(folder, by_date, stage(0, _READ))
    split, library, as_paper = data.split, data.split.library, method.name == "paper"
    progress("Fitting", _READ)
    by_credits = method.name != "default" or clusters is not None or height is not None
    clustered = fit_paper_clusters(library.catalogue, clusters, height) if by_credits else fit_clusters(library)
    recommender = fit_recommender(library, clustered, split.today)
    predicting = stage(_FITTED, _PREDICTED if as_paper else 1)
    predictions, lists = predict_and_list(recommender, split, method, split.is_by_date or bool(lists_file), predicting)
    if ratings_file:
        write_predictions(ratings_file, data, predictions)
    if lists_file:
        write_lists(lists_file, data, lists)

    summary = (
        f"Fitted on {count(len(library.opinions), 'review')} of {count(len(library.catalogue), 'film')} in"
        f" {count(len(clustered), 'cluster')}. Tested on {count(len(split.test), 'rating')}: {split.how}."
    )
    report = Report(summary, [_accuracy(split, method, predictions, lists)], [])
    if not as_paper:
        return report
    rival, predicting = replace(method, name="ratings"), stage(_PREDICTED, _PREDICTED_BY_RATINGS)
    by_ratings, _ = predict_and_list(recommender, split, rival, with_lists=False, progress=predicting)
    samples = experiment.predict_samples(library, data.films, method, stage(_PREDICTED_BY_RATINGS, 1))
    return _with_experiment(report, samples, experiment.paired(predictions, by_ratings))


def _accuracy(split: Split, method: Method, predictions: pd.DataFrame, lists: pd.DataFrame) -> ReportSection:
    contenders = {f"Filmkin, {method.name}": Contender(predictions["predicted"], lists), **baselines(split)}
    rows = []
    for name, contender in contenders.items():
        errors = RatingErrors() if contender.predicted is None else rating_errors(split, contender.predicted)
        row = {"": name, **errors._asdict()}
        if split.is_by_date:
            row |= (ListQuality() if contender.lists is None else list_quality(split, contender.lists))._asdict()
        rows.append(row)
    note = f"The 80% ranges held {share_in_range(predictions):.1%} of the ratings."
    if method.name != "default":
        note += f" {predictions['fallback'].mean():.1%} of the predictions found no neighbour."
    if not split.is_by_date:
        note += " Lists are scored only with the future hidden, as by --by-date."
    return ReportSection("Accuracy", pd.DataFrame(rows).rename(columns=_MEASURES), note)


def _with_experiment(report: Report, samples: pd.DataFrame | None, full_size: pd.DataFrame) -> Report:
    summary, sections, charts = report.summary, list(report.sections), list(report.charts)
    sizes = {"at full size": full_size}
    if samples is None:
        summary += (
            f" Fewer than {SAMPLE_FILMS} films have {REVIEWS_PER_FILM} rated reviews with text,"
            " so the paper's own size cannot be sampled."
        )
    else:
        sizes = {f"at its own size ({SAMPLE_FILMS} films, {REVIEWS_PER_FILM} reviews each)": samples, **sizes}
    for size, predictions in sizes.items():
        section, its_charts = experiment.presented(size, predictions)
        sections.append(section)
        charts += its_charts
    return Report(summary, sections, charts)
