import numpy as np
import pandas as pd
import pytest
from pytest import approx

from filmkin_core.errors import FilmkinError
from filmkin_core.evaluation import evaluate, experiment
from filmkin_core.evaluation.baselines import baselines
from filmkin_core.evaluation.datasets import read_data_set
from filmkin_core.evaluation.scoring import list_quality, rating_errors
from filmkin_core.evaluation.splits import Split, ratings_table
from filmkin_core.recommender import Method
from filmkin_tui.cli import run
from tests.recommender.worlds import camp_reviews, camps, shelf


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "set"
    folder.mkdir()
    films = pd.DataFrame(shelf(30))[["title", "year", "genres", "directors"]]
    films.assign(movie_id=[f"m{row}" for row in range(30)]).to_csv(folder / "movies.csv", index=False)
    random = np.random.default_rng(0)
    rows = [
        (f"u{person}", f"m{film}", stars, f"2020-01-{random.integers(1, 31):02}", text)
        for person, film, stars, text in camp_reviews(films=30, people=32, each=20)
    ]
    pd.DataFrame(rows, columns=["user", "movie_id", "rating", "date", "text"]).to_csv(
        folder / "reviews.csv", index=False
    )
    return folder


def test_the_default_beats_the_baselines_on_a_seeded_split(folder):
    table = evaluate(folder).sections[0].table
    figures = table.set_index("")
    assert figures["RMSE"]["Filmkin, default"] < 0.7 * figures["RMSE"]["user and film averages"]
    assert "nDCG@10" not in figures  # others' later ratings would tell what to list
    assert table.equals(evaluate(folder).sections[0].table)


def test_by_date_the_lists_are_scored_beside_trending_and_ease(folder):
    ndcg = evaluate(folder, by_date=True).sections[0].table.set_index("")["nDCG@10"].dropna()
    assert [name.split(",")[0] for name in ndcg.index] == ["Filmkin", "trending", "EASE", "most liked"]
    assert ndcg.idxmax() == "Filmkin, default"


def test_the_baselines_list_ten_films_that_the_person_has_not_seen(folder):
    split = read_data_set(folder, by_date=True).split
    for lists in (each.lists for each in baselines(split).values() if each.lists is not None):
        assert lists.groupby("person").size().to_dict() == dict.fromkeys(split.test.person, 10)
        assert lists.merge(split.training).empty


def test_every_row_of_a_test_file_is_predicted_and_none_is_learnt_from(folder, tmp_path):
    reviews = pd.read_csv(folder / "reviews.csv")
    unknown = pd.DataFrame({"user": ["newcomer", "u1"], "movie_id": ["m1", "lost"], "rating": [4, 2]})
    test = pd.concat([reviews[::5].drop(columns="text"), unknown])
    reviews.drop(reviews.index[::5]).to_csv(folder / "reviews.csv", index=False)
    outputs = []
    for ratings in test.rating, 0.5:
        test.assign(rating=ratings).to_csv(folder / "test.csv", index=False)
        evaluate(folder, ratings_file=tmp_path / "ratings.csv", lists_file=tmp_path / "lists.csv")
        outputs.append([pd.read_csv(tmp_path / name) for name in ("ratings.csv", "lists.csv")])
    (predicted, lists), again = outputs
    assert predicted.equals(again[0]) and lists.equals(again[1])
    assert predicted[["user", "movie_id"]].values.tolist() == test[["user", "movie_id"]].values.tolist()
    assert predicted.predicted.between(predicted.low, predicted.high).all()
    assert set(lists.user) == set(test.user) and lists.merge(pd.read_csv(folder / "reviews.csv")).empty


def test_a_split_by_date_is_one_cut_and_nothing_after_it_moves_a_list(folder, tmp_path):
    reviews, films = pd.read_csv(folder / "reviews.csv"), pd.read_csv(folder / "movies.csv")
    cut = reviews.date.sort_values().iloc[len(reviews) * 4 // 5]
    later = reviews.date >= cut
    report = evaluate(folder, by_date=True, lists_file=tmp_path / "first.csv")
    assert f"Tested on {later.sum()} ratings: those from {cut} on" in report.summary

    reviews.loc[later, ["rating", "text"]] = 0.5, "Awful."
    reviews.to_csv(folder / "reviews.csv", index=False)
    films.assign(votes=1000 * films.index, average=films.index / 10 + 1).to_csv(folder / "movies.csv", index=False)
    evaluate(folder, by_date=True, lists_file=tmp_path / "second.csv")
    assert (tmp_path / "first.csv").read_text() == (tmp_path / "second.csv").read_text()


@pytest.mark.parametrize(("first_test_day", "is_by_date"), [("2020-01-30", True), ("2020-01-29", False)])
def test_a_test_file_scores_lists_only_if_it_comes_after_the_reviews(folder, first_test_day, is_by_date):
    test = {"user": ["u1", "u2"], "movie_id": "m1", "rating": 4, "date": [first_test_day, "2021-01-01"]}
    pd.DataFrame(test).to_csv(folder / "test.csv", index=False)
    assert ("nDCG@10" in evaluate(folder).sections[0].table) == is_by_date


def test_the_papers_method_comes_with_its_experiment_at_both_sizes(folder, monkeypatch):
    monkeypatch.setattr(experiment, "SAMPLES", 3)
    report = evaluate(folder, Method("paper"), clusters=2)
    assert "in 2 clusters" in report.summary
    assert len(report.sections) == 3
    for section in report.sections[1:]:
        assert section.table[["threshold", "top"]].values.tolist() == [[t, n] for t in (2, 3) for n in (3, 5, 8, 10)]
        assert section.table.reviews.between(0, 2, inclusive="neither").all()
    assert [list(chart.bars) for chart in report.charts] == [["reviews", "ratings"]] * 4


def test_a_figure_with_nothing_to_measure_is_printed_as_a_dash(folder, tmp_path, capsys):
    pd.read_csv(folder / "reviews.csv").assign(rating=1).head(100).to_csv(folder / "reviews.csv", index=False)
    lists = tmp_path / "lists.csv"
    run(["--db", str(tmp_path / "filmkin.db"), "evaluate", str(folder), "--method", "paper", "--lists", str(lists)])
    printed = capsys.readouterr().out
    rows = [line.split() for line in printed.splitlines()]
    assert ["Filmkin,", "paper", "0.000", "0.000"] in rows
    assert ["3", "10", "–", "–", "–"] in rows
    assert "cannot be sampled" in printed
    assert lists.read_bytes() == b"user,movie_id\r\n"


def test_the_measures_on_a_case_worked_out():
    test = ratings_table(np.array([0, 0, 0, 1]), np.array([1, 2, 3, 1]), np.array([5, 4, 2, 3]))
    split = Split(camps().library, test)
    assert rating_errors(split, np.array([4, 2.5, 4.5, 2])) == approx([(10.5 / 4) ** 0.5, 6 / 4])
    quality = list_quality(split, pd.DataFrame({"person": [0, 0, 0, 1], "film": [3, 9, 1, 1]}))
    assert quality == approx([0.5 / (1 + 1 / np.log2(3)), 1 / 3, 3 / 60, 2 / 4])


def test_bad_input_is_named_and_the_data_is_never_overwritten(folder, tmp_path):
    with pytest.raises(FilmkinError, match="not a folder"):
        evaluate(tmp_path / "missing")
    with pytest.raises(FilmkinError, match="no such folder"):
        evaluate(folder, lists_file=tmp_path / "missing" / "lists.csv")
    with pytest.raises(FilmkinError, match="part of the data set"):
        evaluate(folder, ratings_file=folder / "reviews.csv")
    pd.read_csv(folder / "reviews.csv").drop(columns="date").to_csv(folder / "reviews.csv", index=False)
    with pytest.raises(FilmkinError, match="no dates"):
        evaluate(folder, by_date=True)
    (folder / "reviews.csv").unlink()
    with pytest.raises(FilmkinError, match="no ratings"):
        evaluate(folder)
