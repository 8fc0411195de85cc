"""Real processes, forked from a server that has Filmkin loaded already so that each starts at once."""

import ctypes
import io
import math
import multiprocessing
import os
import random
import resource
import shutil
import signal
import time
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_tui import cli

PATIENCE = 120  # seconds after which a silent process fails its test
ROUNDS = math.ceil(int(os.environ.get("FILMKIN_KILLS", 14)) / 7)  # for each of the seven tests that kill

context = multiprocessing.get_context("forkserver")
context.set_forkserver_preload(
    [
        "filmkin_core.model.build",
        "filmkin_core.chat",
        "filmkin_core.sources.importing",
        "filmkin_core.store.migrations",
        "filmkin_tui.cli",
        "pytest",
    ]
)


class Child:
    """Runs `work(tell, *arguments)`. Whatever it tells reaches the test, even if it is killed straight after."""

    def __init__(self, work, *arguments):
        self._inbox, outbox = context.Pipe(duplex=False)
        self._process = context.Process(target=work, args=(outbox.send, *arguments), daemon=True)
        self._process.start()
        outbox.close()

    def hear(self):
        assert self._inbox.poll(PATIENCE), "the process hangs"
        return self._inbox.recv()

    def finish(self):
        """Waits for its end, and returns what it told that has not been heard yet."""
        told = []
        with self._inbox:
            try:
                while True:
                    told.append(self.hear())
            except EOFError:
                self._process.join(PATIENCE)
        assert self._process.exitcode in (0, -signal.SIGKILL)
        return told

    def kill(self):
        self._process.kill()

    @property
    def was_killed(self):
        return self._process.exitcode == -signal.SIGKILL


def run_whole(path, work):
    """The seconds between the work's two words, "begun" and "ended"."""
    child = Child(work, path)
    assert child.hear() == "begun"
    start = time.monotonic()
    while child.hear() != "ended":
        pass
    seconds = time.monotonic() - start
    child.finish()
    return seconds


def kills(fresh_copy, work, seconds):
    """Gives a library, and what its process had told, for each kill that landed before the work was over."""
    chance, landed = random.Random(0), 0
    while landed < ROUNDS:
        child = Child(work, path := fresh_copy())
        assert child.hear() == "begun"
        time.sleep(chance.uniform(0, seconds))
        child.kill()
        told = child.finish()
        if child.was_killed and "ended" not in told:
            landed += 1
            yield path, told
        else:
            seconds *= 0.95  # it may have been timed on a busier machine
        shutil.rmtree(path.parent)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


def filmkin(path, *arguments, under=None):
    """Runs a command line in a process of its own, which first calls `under`."""
    return Child(_command, ["--db", *map(str, (path, *arguments))], under).finish()[0]


def _command(tell, arguments, under):
    os.environ["FILMKIN_PASSWORD"] = "password"
    if under:
        under()
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        code = cli.run(arguments)
    tell(Outcome(code, out.getvalue(), err.getvalue()))


def chat(path, name="ana"):
    """A conversation as the window holds it, where an outdated model serves while another process builds."""
    engine = Engine(path)
    engine.builds_in_background = True
    return Conversation(engine, engine.accounts.named(name))


def limit_files(size=resource.RLIM_INFINITY):
    """No file can be written past this size, as if the disk were full."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


def obey_file_modes():
    """Root gives up its capabilities. Unlike a change of user, that leaves Python's own files readable."""
    if os.geteuid() == 0:
        version_3, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(version_3, none) == 0
