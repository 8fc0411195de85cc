"""Encoding, `filmkin ask` and the chat's memory with the language model, on three sizes of library. Linux only.

python -m tests.benchmarks.language DATA, where DATA holds the plain tables catalogue/ and audience/. It fetches the
model. Random vectors stand in for the embeddings of the generated library, which changes no time and no size.
"""

import os
import statistics
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from filmkin_core import language_model
from filmkin_core.engine import Engine
from filmkin_core.model.embeddings import Embeddings
from filmkin_core.progress import silent
from filmkin_core.retrieval.encoder import DIMENSIONS
from filmkin_core.retrieval.meaning import PlotEmbeddings
from filmkin_core.sources.fetching.hub import fetch_language_model
from tests.benchmarks import faces, synthetic
from tests.benchmarks.terminal import Terminal
from tests.benchmarks.timing import filmkin, measured, timed

ROUNDS = 9
QUESTION = "something tense like alien, where a lonely robot has to choose between its orders and the crew"
OTHERS = ("inceptoin", "with tom hanks", "cosy westerns from the 60s", "/foryou", "/kin", "/why alien")


def encode(database, stand_in):
    engine = Engine(database)
    films = len(engine.model().catalogue)
    if not stand_in:
        seconds = timed(engine.encode)
        return {"encoding, s": seconds, "films a second": films / seconds}
    vectors = np.random.default_rng(0).integers(-35, 36, (films, DIMENSIONS), np.int8)
    Embeddings(engine.db, engine.model(), language_model.installed()).save(PlotEmbeddings.of(vectors))
    return {}


def asking(database):
    commands = {
        "import pandas, scipy.sparse": [sys.executable, "-c", "import pandas, scipy.sparse"],
        "ask": filmkin(database, "ask", QUESTION),
        "ask, with 200 ratings": filmkin(database, "ask", QUESTION, "--user", "ana"),
        "ask, with a password": filmkin(database, "ask", QUESTION, "--user", "guest"),
    }
    rounds = [{name: measured(command)[0] for name, command in commands.items()} for _ in range(ROUNDS)]
    seconds = pd.DataFrame(rounds).median()
    ratios = seconds.iloc[1:] / seconds.iloc[0]
    return {**seconds.add_suffix(", s"), **ratios.add_suffix(" / import pandas")}


def reply_time(app):
    app.erase().paste("/clear", 0.02).press(faces.ENTER).rest(0.1)
    return app.paste(QUESTION, 0.02).press(faces.ENTER).until("Cluster")


def converse(app):
    for message in OTHERS:
        app.erase().paste(message, 0.05).press(faces.ENTER).rest(0.3)
    return statistics.median(reply_time(app) for _ in range(ROUNDS))


def chatting(database, extra):
    """Imports 5,000 more films in the chat, which then swaps its model and encodes them."""
    with Terminal(filmkin(database)) as app:
        app.until("Your kin")
        figures = {"a reply at rest, ms": 1000 * converse(app)}
        app.paste(f"/import {extra} --data-set yes").press(faces.ENTER).until("Reading plots", patience=600)
        figures["a reply during encoding, ms"] = 1000 * statistics.median(reply_time(app) for _ in range(ROUNDS))
        waits, engine = [], Engine(database)
        while not waits or engine.wants_encoding():
            waits.append(app.press("ж").until("ж"))
            app.press("\x7f").rest(0.05)
        converse(app)
        return figures | {"slowest key during encoding, ms": 1000 * max(waits), "the app, GB": app.peak_gb()}


def run(data: Path) -> None:
    faces.set_up()
    with tempfile.TemporaryDirectory() as scratch:
        folder, columns = Path(scratch), {}
        libraries = {"starter": [], "middle": [data / "catalogue", data / "audience"], "large": [folder / "large"]}
        synthetic.write_plain(folder / "large")
        synthetic.write_plain(folder / "extra", 5000, 50_000)
        for name, folders in libraries.items():
            faces.prepare(folder / f"{name}.db", folders)
        os.environ[language_model.SETTING] = str(folder / "language-model")
        fetch_language_model(silent)
        for name in libraries:
            database = folder / f"{name}.db"
            columns[name] = encode(database, name == "large") | asking(database) | chatting(database, folder / "extra")
            print(name, columns[name], file=sys.stderr)
    print(pd.DataFrame(columns).to_string(float_format="{:.2f}".format, na_rep=""))


if __name__ == "__main__":
    run(Path(sys.argv[1]))
