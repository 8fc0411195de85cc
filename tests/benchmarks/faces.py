"""Every chat action and command, as real processes, on three sizes of library. Linux only.

python -m tests.benchmarks.faces DATA [--movielens], where DATA holds the plain tables catalogue/ and audience/.
It runs without the language model, which language.py adds. With --movielens, a generated library of 32 million
ratings comes fourth.
"""

import compileall
import gzip
import os
import statistics
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd

from filmkin_core.engine import Engine
from tests.benchmarks import synthetic
from tests.benchmarks.terminal import Terminal
from tests.benchmarks.timing import filmkin, measured

ROUNDS = 5
ENTER, ESCAPE = "\r", "\x1b"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static
class Empty(App):
    def compose(self): yield Static("Filmkin")
Empty().run()
"""
# Each action: what is typed first, the key that is timed, and the text that shows it is done.
ACTIONS = {
    "a title": ("inceptoin", ENTER, "Cluster"),
    "a follow-up": ("no comedy", ENTER, "no Comedy"),
    "likeness and limits": ("tense sci-fi like alien, from the 80s", ENTER, "Cluster"),
    "a mood": ("slow burn with a great score", ENTER, "Cluster"),
    "a person": ("with tom hanks", ENTER, "Cluster"),
    "a genre": ("westerns", ENTER, "Cluster"),
    "/why": ("/why 1", ENTER, "The prediction"),
    "/rate": ("/rate 1 4", ENTER, "Rated "),
    "/undo": ("/undo", ENTER, "Undone"),
    "/foryou": ("/foryou", ENTER, "★"),
    "/kin": ("/kin", ENTER, "% alike"),
    "/watchlist": ("/watchlist", ENTER, "★"),
    "/diary": ("/diary", ENTER, "Your diary"),
    "/me": ("/me", ENTER, "Your ratings"),
    "/with": ("/with guest", ENTER, "For you and guest"),
    "complete a title": ("like incep", "t", "Inception"),
    "/film": ("/film alien", ENTER, "Director"),
    "/reviews": ("/reviews alien", ENTER, "page 1"),
    "/cluster": ("/cluster alien", ENTER, "The whole cluster"),
    "/clusters": ("/clusters", ENTER, "Best known here"),
    "/quiz": ("/quiz", ENTER, "rated."),
    "/help": ("/help", ENTER, "Follow up"),
    "open the editor": ("/review alien", ENTER, "Your review of"),
    "save a review": ("Creeping dread.", "\x13", "Saved your"),
}
NEEDS_A_LIST = {"a follow-up", "/why", "/rate"}
OPENS_A_PAGE = {"/film", "/reviews", "/cluster", "/clusters", "/quiz", "/help"}


def median(measure):
    return statistics.median(measure() for _ in range(ROUNDS))


def prepare(database, folders):
    """Imports and builds, and gives an account 200 ratings, 20 reviews and a watchlist."""
    figures = {}
    measured(filmkin(database, "user", "add", "guest"))
    Engine(database).install_starter()
    if folders:
        figures["import, s"], figures["import, GB"] = measured(filmkin(database, "import", *folders))
    figures["build, s"], figures["build, GB"] = measured(filmkin(database, "build"))
    films = (
        synthetic.starter("reviews")
        .merge(synthetic.starter("movies"))
        .drop_duplicates("movie_id")
        .sample(220, random_state=0)
    )
    films = films.rename(columns={"text": "review"})[["title", "year", "rating", "review"]].assign(watchlist="")
    films.iloc[20:, 3] = ""
    films.iloc[200:, 2:] = [np.nan, "", "yes"]
    films.to_csv(history := database.with_suffix(".csv"), index=False)
    accounts = Engine(database).accounts
    accounts.remember(ana := accounts.register("ana", os.environ["FILMKIN_PASSWORD"]))
    accounts.new_recovery_code(ana)
    measured(filmkin(database, "ask", "/allow ana", "--user", "guest"))
    figures["import a history, s"] = measured(filmkin(database, "import", history, "--user", "ana"))[0]
    return figures


def commands(database):
    out = database.with_suffix(".out")
    each = {
        "import pandas, scipy.sparse": [sys.executable, "-c", "import pandas, scipy.sparse"],
        "ask": filmkin(database, "ask", "tense sci-fi like alien", "--user", "ana"),
        "ask, with a password": filmkin(database, "ask", "tense sci-fi like alien", "--user", "guest"),
        "clusters": filmkin(database, "clusters", "--json"),
        "export": filmkin(database, "export", out, "--user", "ana", "--force"),
    }
    rounds = pd.DataFrame(
        [{f"{name}, s": measured(command)[0] for name, command in each.items()} for _ in range(ROUNDS)]
    )
    figures = rounds.median().to_dict()
    figures["ask / import pandas"] = figures["ask, with a password, s"] / figures["import pandas, scipy.sparse, s"]
    figures["backup, s"] = measured(filmkin(database, "backup", out, "--force"))[0]
    out.unlink()
    return figures


def starting(database):
    rounds = []
    for _ in range(ROUNDS):
        with Terminal([sys.executable, "-c", EMPTY_APP]) as empty:
            bare = empty.until("Filmkin")
        with Terminal(filmkin(database)) as app:
            rounds.append([bare, app.until("Filmkin"), app.until("for commands"), app.until("Your kin")])
    bare, first, prompt, picks = np.median(rounds, axis=0)
    return {"first frame, s": first, "first frame / empty app": first / bare, "prompt, s": prompt, "For you, s": picks}


def one_round(app):
    """Each action starts on a cleared transcript, so that older text cannot end the wait."""
    times = {}
    for name, (text, key, done) in ACTIONS.items():
        if name != "save a review":  # which goes on in the editor
            for message in ("/clear", "thrillers")[: 2 if name in NEEDS_A_LIST else 1]:
                app.erase().paste(message, 0.05).press(ENTER).rest()
        times[f"{name}, ms"] = 1000 * app.paste(text).press(key).until(done)
        app.rest()
        if name in OPENS_A_PAGE:
            app.press(ESCAPE).rest(0.3)
    return times


def typing_during(app, message, done):
    """The slowest that a key takes to show, in ms, from sending the message until its work is done."""
    app.paste(message).press(ENTER).until("/cancel")
    waits = []
    while not done():
        waits.append(app.press("ж").until("ж"))
        app.press("\x7f").rest(0.05)
    return 1000 * max(waits)


def chatting(database, extra):
    with Terminal(filmkin(database)) as app:
        app.until("Your kin")
        figures = pd.DataFrame([one_round(app) for _ in range(ROUNDS)]).median().to_dict()
        figures["a key at rest, ms"] = 1000 * median(lambda: app.erase().press("ж").until("ж"))
        app.erase()
        model, built = database.with_name(f"{database.name}.model"), time.time()
        figures["slowest key during import and build, ms"] = typing_during(
            app, f"/import {extra} --data-set yes", lambda: built < model.stat().st_mtime < time.time() - 2
        )
        figures["the app, GB"] = app.peak_gb()
    return figures


def thousand_messages(database):
    with Terminal(filmkin(database)) as app:
        app.until("Your kin")
        times = []
        for number in range(1005):
            times.append(
                app.paste(f"dramas under {200 + number} minutes", 0.04).press(ENTER).until(f"{200 + number} min")
            )
            app.rest(0.04)
    return statistics.median(times[994:]) / statistics.median(times[4:15])


def size(folders):
    """Megabytes of CSV, unpacked."""
    paths = [path for folder in folders for path in folder.iterdir() if not path.name.startswith("test")]
    return sum(len(gzip.decompress(p.read_bytes())) if p.suffix == ".gz" else p.stat().st_size for p in paths) / 1e6


def set_up():
    os.environ |= {"FILMKIN_PASSWORD": "benchmark", "FILMKIN_LANGUAGE_MODEL": "0"}
    for code in (Path(__file__).parents[2], sysconfig.get_path("purelib")):  # as pip leaves it, and uv does not
        compileall.compile_dir(code, quiet=2)


def run(data: Path, movielens: bool = False) -> None:
    set_up()
    with tempfile.TemporaryDirectory() as scratch:
        folder, columns = Path(scratch), {}
        libraries = {"starter": [], "middle": [data / "catalogue", data / "audience"], "large": [folder / "large"]}
        synthetic.write_plain(folder / "large")
        synthetic.write_plain(folder / "extra", 5000, 50_000)
        if movielens:
            synthetic.write_movielens(folder / "movielens")
            libraries["32M"] = [folder / "movielens"]
        for name, folders in libraries.items():
            database = folder / f"{name}.db"
            figures = {"data, MB": size(folders)} | prepare(database, folders) | commands(database) | starting(database)
            if name == "middle":
                figures["1,000th message / 10th"] = thousand_messages(database)
            columns[name] = figures | chatting(database, folder / "extra")
            print(name, columns[name], file=sys.stderr)
    table = pd.DataFrame(columns).reindex(list(columns["middle"]))
    print(
        table.assign(**{"large / middle": table.large / table.middle}).to_string(
            float_format="{:.2f}".format, na_rep=""
        )
    )


if __name__ == "__main__":
    run(Path(sys.argv[1]), "--movielens" in sys.argv)
