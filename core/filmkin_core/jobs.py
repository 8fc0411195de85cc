"""Long work: imports, downloads and builds. The chat runs it in another process, so that typing never stalls."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from filmkin_core.engine import Engine
from filmkin_core.errors import Cancelled, FilmkinError, explain
from filmkin_core.progress import Progress
from filmkin_core.text.phrases import count


@dataclass(frozen=True)
class JobResult:
    """Plain data, as it comes from another process."""

    lines: Sequence[str]
    tables: Sequence[tuple[str, Sequence[Sequence[str]]]] = ()  # each with its title
    offers: Sequence[tuple[str, str]] = ()  # messages to send next, each with a hint
    failed: bool = False


@dataclass(frozen=True)
class Job:
    kind: str  # import, fetch, build or encode
    arguments: dict[str, Any] = field(default_factory=dict)
    message: str = ""  # that asked for it, to which its offers add options

    def run(self, engine: Engine) -> JobResult:
        """Does the work here."""
        if self.kind == "build":
            model = engine.build()
            built = f"Built {len(model.clusters):,} clusters from {len(model.catalogue):,} films."
            return JobResult([built] if engine.builds_in_background else [built, *_encode(engine)])
        if self.kind == "encode":
            return JobResult(_encode(engine) or ["Every plot had been read."])
        engine.install_starter()
        if self.kind == "fetch":
            return JobResult(_fetch(engine, **self.arguments))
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


def _fetch(engine: Engine, names: list[str]) -> list[str]:
    from filmkin_core.sources.download import LANGUAGE_MODEL, data_sets, fetch
    from filmkin_core.sources.hub import fetch_language_model

    chosen = [each.name for each in data_sets(names)]
    if LANGUAGE_MODEL not in chosen:
        return fetch(engine.db, chosen, engine.progress).summary()
    chosen.remove(LANGUAGE_MODEL)
    fetched = fetch_language_model(engine.progress)
    lines = [*_fetch(engine, chosen), fetched] if chosen else [fetched]
    return lines if engine.builds_in_background else [*lines, *_encode(engine)]


def _encode(engine: Engine) -> list[str]:
    encoded = engine.encode()
    return [f"Read the plots of {count(encoded, 'film')} for their meaning."] if encoded else []


class JobProcess:
    """A job at work in a child process, which reports in lines of JSON and stops when its input closes."""

    def __init__(self, job: Job, database: Path) -> None:
        self.job = job
        command = [sys.executable, "-P", "-m", __name__, str(database), json.dumps(asdict(job))]
        self._child = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )

    def wait(self, progress: Progress) -> JobResult:
        with self._child:
            for line in self._child.stdout or ():
                match json.loads(line):
                    case ["progress", step, done]:
                        progress(step, done)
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
        if job.kind == "build":  # it has nothing to sweep up, so it need not reach its next step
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
        os.nice(5)
    try:
        engine = Engine(database, progress=progress)
        engine.builds_in_background = True  # the chat starts a build or an encoding when it is due
        send("done", asdict(job.run(engine)))
    except Exception as error:
        send(*["cancelled"] if isinstance(error, Cancelled) else ["failed", explain(error, database)])


if __name__ == "__main__":
    _work(Path(sys.argv[1]), Job(**json.loads(sys.argv[2])))
