"""Long work: imports, downloads and builds. The chat runs it in another process, so that typing never stalls."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from filmkin_core.engine import Engine
from filmkin_core.errors import Cancelled, FilmkinError, explain
from filmkin_core.progress import Progress
from filmkin_core.text.phrases import count, format_list

NOTHING_TO_FETCH = "There is nothing left to fetch."


@dataclass(frozen=True)
class JobResult:
    """Plain data, as it comes from another process."""

    lines: Sequence[str]
    tables: Sequence[tuple[str, Sequence[Sequence[str]]]] = ()  # each with its title
    offers: Sequence[tuple[str, str]] = ()  # messages to send next, each with a hint
    failed: bool = False


Announce = Callable[[JobResult], None]  # takes news from a job that goes on

_NICENESS = {"encode": 19}  # it takes minutes, and must hold up nothing else
_USUAL_NICENESS = 5
# Seconds that a cancelled job gets to reach its next step. A build has nothing to sweep up, and a fetch is resumed.
_GRACE = {"build": 0, "fetch": 2}


@dataclass(frozen=True)
class Job:
    kind: str  # import, fetch, build or encode
    arguments: dict[str, Any] = field(default_factory=dict)
    message: str = ""  # that asked for it, to which its offers add options

    def run(self, engine: Engine, announce: Announce | None = None) -> JobResult:
        """Does the work here. News that nobody takes on the way comes with the result."""
        if self.kind == "build":
            model = engine.build()
            built = f"Built {len(model.clusters):,} clusters from {len(model.catalogue):,} films."
            return JobResult([built] if engine.builds_in_background else [built, *_encode(engine)])
        if self.kind == "encode":
            return JobResult(_encode(engine) or ["Every plot had been read."])
        engine.install_starter()
        if self.kind == "fetch":
            news: list[JobResult] = []
            result = _fetch(engine, self.arguments["names"], announce or news.append)
            return replace(result, lines=[line for each in (*news, result) for line in each.lines])
        return self._import(engine)

    def _import(self, engine: Engine) -> JobResult:
        from filmkin_core.sources.importing import import_paths
        from filmkin_core.sources.questions import ImportQuestion, NotAHistory

        arguments: dict[str, Any] = self.arguments | {"paths": [Path(path) for path in self.arguments["paths"]]}
        try:
            report = import_paths(engine.db, progress=engine.progress, **arguments)
        except NotAHistory:  # it is previewed as the data set that it is
            return replace(self, arguments=self.arguments | {"person": None})._import(engine)
        except ImportQuestion as question:
            offers = [(f"{self.message} {options}", hint) for options, hint in question.answers]
            return JobResult([str(question)], offers=offers, failed=True)
        offers = [(f"{self.message} {options}", hint) for options, hint in report.next_steps()]
        if report.private_reviews and not report.dry_run:
            offers.append(("/publish import", "let the other accounts read them"))
        return JobResult(
            report.summary(in_chat=True), report.tables(), offers, failed=report.empty and not report.dry_run
        )


def _fetch(engine: Engine, names: list[str], announce: Announce) -> JobResult:
    """For the chat, each data set is built into the model as it comes. Otherwise there is one build, at the end."""
    from filmkin_core.sources.fetching.pipeline import fetch

    fetched: list[str] = []
    failed: list[str] = []
    with closing(fetch(engine.db, names, engine.progress)) as outcomes:
        for outcome in outcomes:
            (failed if outcome.failed else fetched).append(outcome.name)
            trouble = _build_apart(engine, outcome.name) if engine.builds_in_background and not outcome.failed else []
            announce(JobResult([*outcome.lines, *trouble], failed=outcome.failed))
    lines = [f"Fetched {format_list(fetched)}."] if fetched else []
    if fetched and not engine.builds_in_background:
        engine.model()
        lines += _encode(engine)
    if failed:
        again = f"/fetch {' '.join(failed)} yes"
        return JobResult(
            [*lines, f"Could not fetch {format_list(failed)}."], offers=[(again, "try again")], failed=True
        )
    return JobResult(lines or [NOTHING_TO_FETCH])


def _build_apart(engine: Engine, name: str) -> list[str]:
    """In a process of its own, so that it neither slows the downloads nor adds its memory to an import's.

    Returns what went wrong, which is no reason to stop the fetch.
    """
    try:
        if not Engine(engine.db.path).is_built():  # one that lets go of the model at once
            build = JobProcess(Job("build"), engine.db.path)
            build.wait(lambda _, done: engine.progress(f"Learning from {name}", done))
    except Cancelled:
        raise
    except FilmkinError as error:
        return [str(error)]
    return []


def _encode(engine: Engine) -> list[str]:
    encoded = engine.encode()
    return [f"Read the plots of {count(encoded, 'film')} for their meaning."] if encoded else []


class JobProcess:
    """A job at work in a child process, which reports in lines of JSON and stops when its input closes."""

    def __init__(self, job: Job, database: Path) -> None:
        self.job = job
        command = [sys.executable, "-P", "-m", "filmkin_core.jobs", str(database), json.dumps(asdict(job))]
        self._child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def wait(self, progress: Progress, announce: Announce | None = None) -> JobResult:
        with self._child:
            for line in self._child.stdout or ():
                match json.loads(line):
                    case ["progress", step, done]:
                        progress(step, done)
                    case ["news", news] if announce:
                        announce(JobResult(**news))
                    case ["done", result]:
                        return JobResult(**result)
                    case ["cancelled"]:
                        raise Cancelled
                    case ["failed", message]:
                        raise FilmkinError(message)
        raise FilmkinError(f"The {self.job.kind} was stopped from outside, perhaps for lack of memory.")

    def cancel(self) -> None:
        if self._child.stdin:
            self._child.stdin.close()


def _work(database: Path, job: Job) -> None:
    cancelled = threading.Event()
    lifeline = os.dup(0)  # on Windows, loading numpy hangs while a thread is reading standard input itself
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def send(*message: object) -> None:
        print(json.dumps(message) + "\n", end="", flush=True)  # in one piece, as two threads send

    def watch() -> None:
        os.read(lifeline, 1)
        cancelled.set()
        if job.kind in _GRACE:
            time.sleep(_GRACE[job.kind])
            try:
                send("cancelled")
            finally:
                os._exit(0)

    def progress(step: str, done: float) -> None:
        if cancelled.is_set():
            raise Cancelled
        send("progress", step, done)

    threading.Thread(target=watch, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(max(0, _NICENESS.get(job.kind, _USUAL_NICENESS) - os.nice(0)))  # a job may start another
    try:
        engine = Engine(database, progress=progress)
        engine.builds_in_background = True  # the chat starts a build or an encoding when it is due
        send("done", asdict(job.run(engine, lambda news: send("news", asdict(news)))))
    except Exception as error:
        send(*["cancelled"] if isinstance(error, Cancelled) else ["failed", explain(error, database)])


if __name__ == "__main__":
    _work(Path(sys.argv[1]), Job(**json.loads(sys.argv[2])))
