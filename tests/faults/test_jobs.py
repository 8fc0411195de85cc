"""The chat's background processes."""

import os
import select

import pytest

from filmkin_core.engine import Engine
from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.jobs import Job, JobProcess
from filmkin_core.progress import silent
from filmkin_core.store.database import Database
from tests.faults.processes import PATIENCE, Child
from tests.store.libraries import contents, is_sound, query


def importing(folder):
    return Job("import", {"paths": [str(folder)]})


def test_a_job_reports_its_progress_and_its_result(path):
    steps, engine = [], Engine(path)
    path.with_name("filmkin.db.model").unlink()
    [line] = JobProcess(Job("build"), path).wait(lambda step, done: steps.append(done)).lines
    assert line.endswith("from 30 films.")
    assert steps == sorted(steps) != []
    assert not engine.wants_build(None)


def test_a_job_that_fails_gives_its_sentence(path, tmp_path):
    with pytest.raises(FilmkinError, match=r"absent\.csv"):
        JobProcess(importing(tmp_path / "absent.csv"), path).wait(silent)


def test_a_cancelled_import_leaves_nothing_behind(path, larger_data):
    before, db, job = contents(path), Database(path), JobProcess(importing(larger_data), path)

    def cancel_once_it_writes(step, done):
        if db.rows("SELECT 1 FROM sources WHERE NOT done"):
            job.cancel()

    with pytest.raises(Cancelled):
        job.wait(cancel_once_it_writes)
    assert contents(path) == before
    assert query(path, "SELECT count(*) FROM film_rows") == [(30,)]
    assert is_sound(path)


@pytest.mark.parametrize("kind", ["build", "import"])
def test_a_job_that_is_waiting_for_another_can_be_cancelled(path, larger_data, kind):
    with Database(path).exclusive(kind):
        job = JobProcess(importing(larger_data) if kind == "import" else Job("build"), path)
        with pytest.raises(Cancelled):
            job.wait(lambda step, done: step.startswith("Waiting") and job.cancel())


def test_a_job_that_is_killed_says_so(path):
    with Database(path).exclusive("build"):
        job = JobProcess(Job("build"), path)
        job._child.kill()
        with pytest.raises(FilmkinError, match="stopped from outside"):
            job.wait(silent)


def waiting_for(tell, job, path):
    process = JobProcess(job, path)
    process.wait(lambda step, done: step.startswith("Waiting") and tell(process._child.pid))


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="only Linux can wait for a process that is not its child")
@pytest.mark.parametrize("kind", ["build", "import"])
def test_a_job_ends_when_the_chat_is_killed(path, larger_data, kind):
    with Database(path).exclusive(kind):
        chat = Child(waiting_for, importing(larger_data) if kind == "import" else Job("build"), path)
        job = os.pidfd_open(chat.hear())
        chat.kill()
        ended, _, _ = select.select([job], [], [], PATIENCE)
        os.close(job)
    assert ended == [job]
