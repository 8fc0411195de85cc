"""imdb-reviews at its real size: the memory of its import and build, and the chat's speed against audience alone.

python -m tests.benchmarks.reviews_at_scale DATA, where DATA holds the plain tables catalogue/ and audience/.
It needs about 4 GB of disk.
"""

import re
import statistics
import string
import sys
import tempfile
import time
import zipfile
from collections import defaultdict
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from tests.benchmarks.timing import filmkin, measured

FILMS, REVIEWS = 1150, 1_000_000
NAMES, NAME_SKEW = 1_200_000, 0.7  # which gives about 450,000 reviewers, most of them with one review
FILM_SKEW = 0.9  # the best-known film has about ten times the mean
KEPT_OF_TEXT = 0.45, 1.0  # audience has the longer reviews
UNRATED = 0.12
FOLDER = "Movie-Recommendation-main/data/2_reviews_per_movie_raw"
RATED, ROUNDS = 200, 7
ACTIONS = {
    "For you": ["recommend me something"],
    "a mood": ["slow burn with a great score", "something that will make me cry"],
    "a likeness": ["like Alien but funny", "like Heat and Collateral"],
    "the best-known film's page": ["/film The Shawshank Redemption"],
    "its reviews": ["/reviews The Shawshank Redemption"],
    "a search of its reviews": ["/reviews The Shawshank Redemption search harmonica"],
    "a saved review": [f"/review {title} 4 Tense and beautifully shot." for title in ("Vertigo", "Sicario", "Jaws")],
}


def write_archive(data, path):
    """Each film's reviews are its own from audience, cut short at random and each with a new misspelt word."""
    random = np.random.default_rng(0)
    catalogue = pd.read_csv(data / "catalogue" / "movies.csv.gz", index_col="movie_id")
    audience = pd.read_csv(data / "audience" / "reviews.csv.gz").dropna()
    own = dict(list(audience.groupby("movie_id")))
    others = catalogue.index.difference(list(own), sort=False)[: FILMS - len(own)]
    films = catalogue.loc[[*own, *others]].sort_values("votes", ascending=False)
    sizes = np.sort(random.lognormal(0, FILM_SKEW, FILMS))[::-1].clip(max=15)
    activity = np.cumsum((np.arange(NAMES) + 50.0) ** -NAME_SKEW)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for film, size in zip(films.itertuples(), (sizes * REVIEWS / sizes.sum()).astype(int), strict=True):
            names = np.unique(np.searchsorted(activity, random.uniform(0, activity[-1], size)))
            drawn = own.get(film.Index, audience).sample(len(names), replace=True, random_state=random)
            title = re.sub(r'[\\/:*?"<>|]', "_", film.title)
            archive.writestr(f"{FOLDER}/{title} {film.year}.csv", table(drawn, names, random).to_csv(index=False))
        return sum(member.file_size for member in archive.infolist())


def table(drawn, names, random):
    parts = drawn.text.str.partition("\n")
    slips = map("".join, random.choice(list(string.ascii_lowercase), (len(drawn), 4)))
    kept = random.uniform(*KEPT_OF_TEXT, len(drawn))
    texts = [f"{text[: int(len(text) * part)]}{slip}" for text, part, slip in zip(parts[2], kept, slips, strict=True)]
    columns = {
        "username": [f"user{name}" for name in names],
        "rating": np.where(random.random(len(drawn)) < UNRATED, "Null", (2 * drawn.rating).astype(int).astype(str)),
        "helpful": 1,
        "total": 2,
        "date": pd.to_datetime(drawn.date).dt.strftime("%d %B %Y").to_numpy(),
        "title": (" " + parts[0] + "\n").to_numpy(),
        "review": [text.replace("\n", "<br/><br/>") for text in texts],
    }
    return pd.DataFrame(columns)


def signed_in(database, data):
    engine = Engine(database)
    chat = Conversation(engine, engine.accounts.register("benchmark", "benchmark"))
    for n, film in enumerate(pd.read_csv(data / "audience" / "movies.csv.gz")[50 : 50 + RATED].itertuples()):
        chat.send(f"/rate {film.title} ({film.year}) {1 + n % 5}")
    return chat


def reply_times(chats):
    """The median in milliseconds for each action and chat, with the side panel that follows a reply."""
    times = defaultdict(list)
    for action, messages in ACTIONS.items():
        for _, message in zip(range(ROUNDS), cycle(messages)):
            for name, chat in chats.items():
                start = time.process_time()
                reply = chat.send(message)
                chat.panel()
                times[action, name].append(1000 * (time.process_time() - start))
                assert not reply.error, reply.message
    return pd.Series({key: statistics.median(each) for key, each in times.items()}).unstack(sort=False).round()


def run(data, scratch):
    archive, small, large = scratch / "reviews.zip", scratch / "audience.db", scratch / "imdb-reviews.db"
    print(f"imdb-reviews: {write_archive(data, archive) / 10**9:.2f} GB unpacked", flush=True)
    measured(filmkin(small, "import", data / "catalogue", data / "audience"))
    measured(filmkin(small, "build"))
    measured(filmkin(large, "import", data / "catalogue"))
    for step, arguments in {"import": ["import", archive], "again": ["import", archive], "build": ["build"]}.items():
        print("{}: {:.0f} s, {:.2f} GB".format(step, *measured(filmkin(large, *arguments))), flush=True)
    print(reply_times({database.stem: signed_in(database, data) for database in (small, large)}))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        run(Path(sys.argv[1]), Path(folder))
