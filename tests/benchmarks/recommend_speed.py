"""From a saved review to the new top ten, and a whole build, against the peers.

python -m tests.benchmarks.recommend_speed DATA, where DATA holds the folder audience.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.evaluation.datasets import read_data_set
from tests.benchmarks.accuracy import factorisation_machine, surprise_svd
from tests.benchmarks.timing import filmkin, measured, timed

REVIEWS = 30


def saving(engine):
    """The median time from sending a review to the reply, which says how the top ten moved."""
    conversation = Conversation(engine, engine.accounts.register("timer", "a long enough password"))
    times = []
    for _ in range(REVIEWS):
        conversation.send("/foryou")
        message = "/review 1 4.5 Gorgeous to look at, and the score carries the slow middle."
        start = perf_counter()
        reply = conversation.send(message)
        times.append(perf_counter() - start)
        assert reply.message.startswith("Saved") and conversation.panel().picks
    return median(times)


def run(data: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch, "filmkin.db")
        Engine(database, starter=False)
        measured(filmkin(database, "import", data / "audience"))
        build, memory = measured(filmkin(database, "build"))
        save = saving(Engine(database))

    split = read_data_set(data / "audience").split

    def refit():
        svd = surprise_svd(split.library.opinions)
        return sorted(range(len(split.library.catalogue)), key=lambda film: -svd.predict(0, film).est)[:10]

    svd = median(timed(refit) for _ in range(3))
    print(f"review to top ten: {save * 1000:.1f} ms; Surprise SVD refitted {svd * 1000:.0f} ms ({svd / save:.0f}x)")
    texts = pd.read_csv(next((data / "audience").glob("reviews.csv*")), usecols=["text"]).text.fillna("")
    tfidf, machine = timed(lambda: TfidfVectorizer().fit_transform(texts)), timed(lambda: factorisation_machine(split))
    print(
        f"build: {build:.1f} s in {memory:.2f} GB;"
        f" TfidfVectorizer {tfidf:.1f} s + myFM {machine:.1f} s ({(tfidf + machine) / build:.1f}x)"
    )


if __name__ == "__main__":
    run(Path(sys.argv[1]))
