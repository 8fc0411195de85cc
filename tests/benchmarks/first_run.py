"""From the yes after registering to a first answer among 63,000 films, in the real window. Linux only.

python -m tests.benchmarks.first_run DATA, where DATA holds the plain tables catalogue/, and samples/ with the public
data sets in their own layouts. A server on this machine serves those. The language model, if FILMKIN_LANGUAGE_MODEL
names one, is at work in the window but not in the import and build that it is compared with.
"""

import os
import statistics
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

from filmkin_tui.screens.first_run import PAUSE
from tests.benchmarks.terminal import Terminal
from tests.benchmarks.timing import filmkin, measured
from tests.fetching.server import Mirror

ROUNDS = 3
PATIENCE = 120  # seconds


def import_and_build(database, catalogue):
    """On a starter that is built already, as the window's is by the time of the yes."""
    with patch.dict(os.environ, FILMKIN_LANGUAGE_MODEL="0"):
        measured(filmkin(database, "build"))
        return sum(measured(filmkin(database, *command))[0] for command in (["import", catalogue], ["build"]))


def first_answer(database):
    with Terminal(filmkin(database), 80, 24) as terminal:
        terminal.until("new account")
        terminal.press("ana\tsecret\tsecret\r").until("recovery code")
        while not database.with_name(f"{database.name}.model").exists():
            terminal.rest()
        terminal.press("\r").until("1 Quick")
        terminal.rest(2 * PAUSE)
        start = time.perf_counter()
        terminal.press("1").until("imdb-pages is in", PATIENCE)
        terminal.press("korean thrillers\r").until("Cluster:")
        answered = time.perf_counter() - start
        terminal.press("/library\r").until("has 63,")
        with suppress(OSError):  # the terminal closes once the window and its fetch have ended
            terminal.press("\x11").rest(PATIENCE)
        return answered


def main(data):
    os.environ.setdefault("FILMKIN_LANGUAGE_MODEL", "0")
    ratios = []
    with Mirror() as mirror, tempfile.TemporaryDirectory() as folder:
        mirror.put_samples(data / "samples")
        os.environ.update(FILMKIN_MIRROR=mirror.address, no_proxy="127.0.0.1")
        for round in range(ROUNDS):
            plain = import_and_build(Path(folder, f"plain{round}.db"), data / "catalogue")
            fetched = first_answer(Path(folder, f"fetched{round}.db"))
            ratios.append(fetched / plain)
            print(f"yes to a first answer {fetched:.1f} s; import and build {plain:.1f} s; {ratios[-1]:.2f}x")
    print(f"median {statistics.median(ratios):.2f}x (at most 1.5x is the aim)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
