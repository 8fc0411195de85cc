"""Titles and reply speed, through the conversation that `filmkin ask` uses, without the starter.

python -m tests.benchmarks.queries DATA, where DATA holds the folders catalogue, audience, ratings-only and requests.
The language model is used if it is installed.
"""

import random
import string
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
from rapidfuzz import fuzz, process, utils

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.sources.importing import import_paths
from filmkin_core.text.words import fold

MESSAGES = (
    "inceptoin|amelie|the godfather 2|1917|heat 1986|heist|hitchcock|with tom hanks|written by kaufman|like Alien|"
    "more|older|like Heat and Collateral|less violent|like Alien but funny|more like 3|comedies from the 80s|shorter|"
    "thrillers under 2 hours|korean|films in french|hidden gems|slow burn with a great score|"
    "something that will make me cry|tense sci-fi like alien, from the 80s|a man stranded on an island|"
    "recommend me something|qwzxv|korean westerns before 1930"
)


def read(folder, name):
    return pd.read_csv(folder / f"{name}.csv.gz", dtype=str, keep_default_na=False)


def opened(path, *folders):
    engine = Engine(path, starter=False)
    for folder in folders:
        import_paths(engine.db, [folder])
    engine.build()
    return engine


def fresh_reply(chat, message):
    chat.send("/clear")
    return chat.send(message)


def with_a_slip(title, rng):
    """One letter dropped, added, changed, or swapped with the next."""
    place = rng.choice([place for place, letter in enumerate(title[:-1]) if letter.isalpha()])
    before, (letter, following), after = title[:place], title[place : place + 2], title[place + 2 :]
    other = rng.choice(string.ascii_lowercase.replace(letter.lower(), ""))
    return (
        before + rng.choice(["", other + letter, other]) + following + after
        if rng.random() < 0.75
        else before + following + letter + after
    )


def titles(engine, films):
    rng, chat = random.Random(0), Conversation(engine, None)
    namesakes = Counter(map(fold, films.title))
    drawn = list(films.head(10_000).sample(1000, random_state=0).itertuples())
    written = [f"{film.title} {film.year}" if namesakes[fold(film.title)] > 1 else film.title for film in drawn]
    for name, messages in {"as written": written, "in lower case": map(str.lower, written)}.items():
        firsts = [fresh_reply(chat, message).films[:1] for message in messages]
        right = [
            [line.movie_id for line in first] == [film.movie_id] for first, film in zip(firsts, drawn, strict=True)
        ]
        print(f"Titles {name}: {np.mean(right):.1%} of {len(right)} first")
    long = [film.title for film in drawn if sum(map(str.isalpha, film.title)) >= 8]
    choices = [utils.default_process(title) for title in films.title]
    ours = theirs = 0
    for title in long:
        typed = with_a_slip(title, rng)
        ours += [fold(line.title) for line in fresh_reply(chat, typed).films[:1]] == [fold(title)]
        theirs += fold(
            films.title[process.extractOne(utils.default_process(typed), choices, scorer=fuzz.ratio)[2]]
        ) == fold(title)
    print(
        f"Titles with a slip: {ours / len(long):.1%} of {len(long)} first; rapidfuzz's ratio {theirs / len(long):.1%}"
    )


def speed(engine, films, reviews, posts):
    """For someone who has rated and reviewed 100 films."""
    chat = Conversation(engine, engine.accounts.register("ana", "a long password"))
    labels = dict(zip(films.movie_id, films.title + " (" + films.year + ")", strict=True))
    for review in reviews[reviews.user == reviews.user.mode()[0]].head(100).itertuples():
        chat.send(f"/review {labels[review.movie_id]} {review.rating} {' '.join(review.text.split()[:80])}")
    for name, messages in {"Short messages": MESSAGES.split("|") * 5, "Posts": posts}.items():
        ours, scans = np.transpose([timed(chat, message, films.title.tolist()) for message in messages]) * 1000
        median, slow, scan = np.median(ours), np.percentile(ours, 95), np.median(scans)
        print(
            f"{name}, with {len(chat.context.records)} films rated: median {median:.1f} ms, 95th percentile"
            f" {slow:.1f} ms; the median is {scan / median:.2f}x as fast as that of a WRatio scan ({scan:.0f} ms)"
        )


def timed(chat, message, titles):
    """The seconds that a reply takes, and a scan of the titles."""
    start = time.perf_counter()
    reply = chat.send(message)
    replied = time.perf_counter()
    process.extract(message, titles, scorer=fuzz.WRatio)
    assert not reply.error, reply.message
    return replied - start, time.perf_counter() - replied


def run(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        engine = opened(Path(scratch) / "all.db", data / "catalogue", data / "audience", data / "ratings-only")
        engine.encode()
        films = read(data / "catalogue", "movies")
        titles(engine, films)
        speed(engine, films, read(data / "audience", "reviews"), pd.read_csv(data / "requests" / "posts.csv").request)


if __name__ == "__main__":
    run(Path(sys.argv[1]))
