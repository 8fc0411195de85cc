"""Fits the weights of the relevance ranker, and scores its answers to real requests.

python -m tests.benchmarks.relevance DATA [--db LIBRARY] [--write]

DATA holds the folders catalogue, audience, ratings-only and requests, and the language model must be installed. Each
fifth of every set is answered, through the conversation that `filmkin ask` uses, with weights fitted to the rest.
--write fits all of it and saves the weights that Filmkin ships. --db keeps the library, whose encoding takes minutes.
"""

import argparse
import re
import shutil
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import pandas as pd

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.library import History
from filmkin_core.ranking.linear import Example, fit_ranker
from filmkin_core.relevance import selection
from filmkin_core.relevance.retrievers import candidates
from filmkin_core.relevance.signals import WEIGHTS_FILE, context, signals
from filmkin_core.request import Asker, Request
from filmkin_core.store.films import movie_ids
from filmkin_core.text.words import fold
from tests.benchmarks.queries import fresh_reply, opened, read

# How much each set counts in the fit. The first sentences of posts stand in for short messages.
SHARES = {"posts": 1, "chats": 1, "forgotten": 2, "similar": 0.7, "moods": 1}
FIRST_SENTENCE_SHARES = {"posts": 0.5, "forgotten": 0.7}
WITHOUT_MODEL_SHARE = 0.3
MOST_OF_A_VARIANT = 600  # requests that are also fitted as first sentences, or without the language model
FOLDS = 5
LISTED, SCORED = 50, 10
LEAST_TAGGED = 10  # films that make a keyword a mood to ask for
ANY_YEAR = 9999


class Case(NamedTuple):
    text: str
    answers: set[str]  # movie ids
    mentioned: frozenset[str] = frozenset()  # passed over in scoring, as are films made after the request
    year: int = ANY_YEAR


def ids(cell):
    return frozenset(filter(None, cell.split("|")))


def requests(data, name):
    rows = pd.read_csv(data / "requests" / f"{name}.csv", dtype=str, keep_default_na=False)
    return [Case(row.request, ids(row.answers), ids(row.mentioned), int(row.year)) for row in rows.itertuples()]


def judged_pairs(data):
    """Two films of the catalogue, and whether people judged them alike."""

    def key(title, year):
        return fold(title.replace("&", "and")).removeprefix("the").replace(" ", ""), year

    films = {key(film.title, film.year): film for film in list(read(data / "catalogue", "movies").itertuples())[::-1]}
    for pair in pd.read_csv(data / "requests" / "similar.tsv", sep="\t", dtype=str, quoting=3).itertuples():
        film, other = films.get(key(pair.title_1, pair.year_1)), films.get(key(pair.title_2, pair.year_2))
        if film and other and film is not other:
            yield film, other, pair.rating == "OK"


def similar(data):
    """A request for films like each one that people judged another to be like; and the same the other way round."""
    alike = defaultdict(list)
    for film, other, is_alike in judged_pairs(data):
        if is_alike:
            alike[film].append(other)

    def case(film, others):
        return Case(f"like {film.title} ({film.year})", {each.movie_id for each in others}, year=2020)

    return [case(*pair) for pair in alike.items()], [case(others[0], [film]) for film, others in alike.items()]


def moods(data, folder):
    """A library without its keywords, and each common keyword as a request for the films that had it."""
    films, tagged = read(data / "audience", "movies"), defaultdict(set)
    for film in films.itertuples():
        for keyword in ids(film.keywords):
            tagged[keyword].add(film.movie_id)
    folder.mkdir()
    films.drop(columns="keywords").to_csv(folder / "movies.csv", index=False)
    shutil.copy(data / "audience" / "reviews.csv.gz", folder)
    cases = [Case(f"{word} movies", tagged[word]) for word in sorted(tagged) if len(tagged[word]) >= LEAST_TAGGED]
    return opened(folder.with_suffix(".db"), folder), cases


def examples(engine, cases, share, language_model=True):
    """For each case, its candidates with their signals; or None if no answer is among them."""
    model = engine.model()
    search, catalogue, asker = model.search, model.catalogue, Asker(None, History(), model.recommender.consensus)
    selector = search.selector(asker, engine.meaning(model) if language_model else None)
    known_as = movie_ids(engine.db, catalogue.ids.tolist())
    row_of = {known_as[film]: row for row, film in enumerate(catalogue.ids.tolist())}

    def rows(films):
        return [row_of[film] for film in films if film in row_of]

    def example(case):
        request = search.interpret(case.text, asker, None).request or Request()
        allowed = selector.allowed(request) & (catalogue.year <= case.year)
        allowed[[*request.named, *request.like, *request.unlike, *rows(case.mentioned)]] = False
        evidence = selector.evidence(replace(request, count=None))
        films = candidates(evidence, allowed, LISTED)
        right = np.isin(films, rows(case.answers))
        return Example(context(evidence), signals(evidence, films), right) if right.any() else None

    found = [example(case) for case in cases]
    return [each and each._replace(weight=share / sum(map(bool, found))) for each in found]


def training_sets(sets, reversed_pairs):
    """A variant of a request keeps its place, and so its fold."""
    yield examples(sets["similar"][0], reversed_pairs, SHARES["similar"])
    for name, share in SHARES.items():
        engine, cases = sets[name]
        yield examples(engine, cases, share)
        yield examples(engine, cases[:MOST_OF_A_VARIANT], share * WITHOUT_MODEL_SHARE, language_model=False)
        if name in FIRST_SENTENCE_SHARES:
            short = [case._replace(text=re.split(r"(?<=[.?!])\s", case.text)[0]) for case in cases[:MOST_OF_A_VARIANT]]
            yield examples(engine, short, FIRST_SENTENCE_SHARES[name])


def outcomes(engine, cases):
    """For each case: how many of the first ten films are answers, and whether it got no films."""
    chat = Conversation(engine, None, LISTED)
    for case in cases:
        films = fresh_reply(chat, case.text).films
        fair = [film for film in films if film.movie_id not in case.mentioned and (film.year or 0) <= case.year]
        yield sum(film.movie_id in case.answers for film in fair[:SCORED]), not films


def report(sets, folds):
    """`folds` has, for each part of the sets, the weights that were fitted without it."""
    found = {name: [] for name in sets}
    for part, fitted in enumerate(folds):
        with patch.object(selection, "shipped_model", return_value=fitted):
            for name, (engine, cases) in sets.items():
                found[name] += outcomes(engine, cases[part::FOLDS])
    for name, (answers, empty) in {name: np.transpose(each) for name, each in found.items()}.items():
        figure = (
            f"precision@10 {answers.mean() / SCORED:.3f}" if name == "moods" else f"hit@10 {np.mean(answers > 0):.3f}"
        )
        print(f"{name:10} {len(answers):5} requests: {figure}, no films {empty.mean():.3f}", flush=True)


def fitted_without(part, training):
    kept = [each for found in training for place, each in enumerate(found) if each and place % FOLDS != part]
    return fit_ranker(kept)


def run(data, db, write, scratch):
    folders = [data / name for name in ("catalogue", "audience", "ratings-only")]
    engine = Engine(db, starter=False) if db and db.exists() else opened(db or scratch / "all.db", *folders)
    sets = {name: (engine, requests(data, name)) for name in ("posts", "chats", "forgotten", "openers")}
    pairs, reversed_pairs = similar(data)
    sets |= {"similar": (engine, pairs), "moods": moods(data, scratch / "moods")}
    for each in (engine, sets["moods"][0]):
        each.encode()
        assert each.meaning(each.model()), "run `filmkin fetch language-model` first"
    training = list(training_sets(sets, reversed_pairs))
    if write:
        fitted_without(None, training).save(WEIGHTS_FILE)
    folds = [fitted_without(part, training) for part in range(FOLDS)]
    report(sets, folds)
    print("Without the language model:")
    with patch.object(Engine, "meaning", return_value=None):
        report(sets, folds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--db", type=Path)
    parser.add_argument("--write", action="store_true")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        run(arguments.data, arguments.db, arguments.write, Path(folder))
