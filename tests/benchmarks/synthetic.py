"""Large libraries made from a seed, in the proportions of the real sets that `fetch` offers.

The starter's films lead, so that real titles can be asked for. Words are runs of the starter's text mixed with a
long tail of made-up ones. Fame, activity and casting follow power laws; ratings are a film's merit, a person's
leaning, a low-rank taste and noise.
"""

from importlib.resources import files
from pathlib import Path

import numpy as np
import pandas as pd

SYLLABLES = np.array([c + v for c in "bcdfghklmnprstvz" for v in ("a", "e", "i", "o", "u", "an", "er", "is")], object)


def starter(table):
    paths = sorted(Path(str(files("filmkin_seed_data"))).glob(f"*/{table}.csv"))
    return pd.concat([pd.read_csv(path, keep_default_na=False) for path in paths], ignore_index=True)


def skewed(rng, choices, size, flat_head=30):
    """Draws in which the nth choice has weight 1 / (n + flat_head)."""
    return (flat_head * (1 + choices / flat_head) ** rng.random(size) - flat_head).astype(np.int32)


def made_up(rng, count):
    return rng.choice(SYLLABLES, (count, 3)).sum(axis=1)


def texts(rng, count, length, real):
    real, tail = np.array(" ".join(real).split(), object), made_up(rng, 150_000)
    made = []
    for start in range(0, count, 100_000):
        size = min(100_000, count - start)
        runs = rng.integers(0, len(real) - 3, (size, length // 3, 1)) + np.arange(3)
        words = real[runs.reshape(size, -1)]
        rare = rng.random(words.shape) < 0.07
        words[rare] = tail[skewed(rng, len(tail), rare.sum(), 1000)]
        made += map(" ".join, words.tolist())
    return made


def movies(rng, count):
    real = starter("movies")
    films = real.sample(count - len(real), replace=True, random_state=0, ignore_index=True)
    people = pd.Series(made_up(rng, 4 * count) + " " + made_up(rng, 4 * count)).str.title().to_numpy(object)
    scene = rng.integers(0, 200, (len(films), 1))  # people mostly work with the same few thousand others
    for column, size, first in (("directors", 1, 0), ("writers", 2, 0), ("cast", 10, 1)):
        names = people[(first * count // 200 + skewed(rng, 3 * count // 200, (len(films), size))) * 200 + scene]
        films[column] = list(map("|".join, names.tolist()))
    words = np.concatenate([np.array(" ".join(real.title).split(), object), made_up(rng, 10_000)])
    lengths = rng.integers(2, 5, len(films))
    films["title"] = [
        " ".join(row[:n]).title() for row, n in zip(rng.choice(words, (len(films), 4)), lengths, strict=True)
    ]
    films["original_title"], films["overview"] = "", texts(rng, len(films), 30, real.overview)
    films["year"] = 2025 - skewed(rng, 105, len(films), 8)
    films = pd.concat([real.sample(frac=1, random_state=0), films], ignore_index=True)
    return films.assign(
        movie_id=[f"tt{number + 1:07}" for number in range(count)],
        votes=(3e7 / (np.arange(count) + 10) ** 1.1).astype(int) + 5,
        average=rng.normal(3.2, 0.45, count).clip(1, 4.6).round(2),
    )


def ratings(rng, films, people, count):
    pairs = np.empty(0, np.int64)
    while len(pairs) < count:
        more = skewed(rng, people, count // 2, people // 30).astype(np.int64) << 32 | skewed(
            rng, len(films), count // 2, 100
        )
        pairs = np.unique(np.concatenate([pairs, more]))
    pairs = np.delete(pairs, rng.choice(len(pairs), len(pairs) - count, replace=False))
    person, film = (pairs >> 32).astype(np.int32), (pairs & 0xFFFFFFFF).astype(np.int32)
    stars = films.average.to_numpy()[film] + rng.normal(0.3, 0.4, people)[person] + rng.normal(0, 0.6, count)
    for _ in range(4):
        stars += rng.normal(0, 0.45, people)[person] * rng.normal(0, 0.45, len(films))[film]
    day = rng.integers(10_000, 19_000, people)[person] + rng.integers(0, 1000, count)
    return pd.DataFrame({"user": person + 1, "film": film, "rating": (stars * 2).round().clip(1, 10) / 2, "day": day})


def write_plain(folder, films=150_000, reviews=1_300_000):
    rng = np.random.default_rng(0)
    folder.mkdir()
    (table := movies(rng, films)).to_csv(folder / "movies.csv", index=False)
    rated = ratings(rng, table, 12_000, reviews)
    columns = {
        "user": "critic " + rated.user.astype(str),
        "movie_id": table.movie_id.to_numpy()[rated.film],
        "rating": rated.rating,
        "date": rated.day.to_numpy().astype("datetime64[D]").astype(str),
        "text": texts(rng, reviews, 27, starter("reviews").text),
    }
    pd.DataFrame(columns).to_csv(folder / "reviews.csv", index=False)


def write_movielens(folder, count=32_000_000):
    """87,000 films, with a user for each 160 ratings and a tag for each 16."""
    rng = np.random.default_rng(0)
    folder.mkdir()
    table = movies(rng, 87_000)
    ids = np.arange(len(table)) + 1
    titles = table.title + " (" + table.year.astype(str) + ")"
    pd.DataFrame({"movieId": ids, "title": titles, "genres": table.genres}).to_csv(folder / "movies.csv", index=False)
    links = {"movieId": ids, "imdbId": table.movie_id.str[2:], "tmdbId": ids}
    pd.DataFrame(links).to_csv(folder / "links.csv", index=False)
    rated = ratings(rng, table, count // 160, count)
    rated = pd.DataFrame(
        {"userId": rated.user, "movieId": rated.film + 1, "rating": rated.rating, "timestamp": rated.day * 86400}
    )
    rated.to_csv(folder / "ratings.csv", index=False)
    tagged = rated[rated.userId % 16 == 0].rename(columns={"rating": "tag"})
    tagged["tag"] = rng.choice(np.array("|".join(table.keywords[:1000]).split("|"), object), len(tagged))
    tagged.to_csv(folder / "tags.csv", index=False)
