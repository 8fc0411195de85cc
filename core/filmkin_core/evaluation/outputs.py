"""The files of predictions and lists that an evaluation can write, under the data set's own names and ids."""

from pathlib import Path

import pandas as pd

from filmkin_core.errors import FilmkinError
from filmkin_core.evaluation.datasets import DataSet
from filmkin_core.sources.parsing.formulas import guarded

_INPUTS = ("movies", "reviews", "test")  # the files of a data set
_DECIMALS = 4


def check_outputs(folder: Path, outputs: list[Path]) -> None:
    """Refuses files that cannot be written, or that would replace each other or the data set in the folder."""
    if len({path.resolve() for path in outputs}) < len(outputs):
        raise FilmkinError("The ratings and the lists need a file each.")
    for path in outputs:
        if path.is_dir() or not path.parent.is_dir():
            raise FilmkinError(f"Cannot write {path}: {'it is a folder' if path.is_dir() else 'no such folder'}.")
        if path.resolve().parent == folder.resolve() and path.name.lower().split(".")[0] in _INPUTS:
            raise FilmkinError(f"{path} would replace part of the data set; choose another name.")


def write_predictions(path: Path, data: DataSet, predictions: pd.DataFrame) -> None:
    table = predictions.assign(user=_users(data, predictions), movie_id=data.test_ids).astype({"fallback": int})
    _write(path, table[["user", "movie_id", "predicted", "low", "high", "fallback"]].round(_DECIMALS))


def write_lists(path: Path, data: DataSet, lists: pd.DataFrame) -> None:
    _write(path, pd.DataFrame({"user": _users(data, lists), "movie_id": lists["film"].map(pd.Series(data.movie_ids))}))


def _users(data: DataSet, table: pd.DataFrame) -> pd.Series:
    return table["person"].map(pd.Series(data.users))


def _write(path: Path, table: pd.DataFrame) -> None:
    table = table.assign(user=table["user"].map(guarded), movie_id=table["movie_id"].map(guarded))
    try:
        with path.open("w", encoding="utf-8", newline="") as file:  # given a path, pandas compresses by its ending
            table.to_csv(file, index=False, lineterminator="\r\n")
    except OSError as error:
        raise FilmkinError(f"Cannot write {path}: {error.strerror}.") from error
