"""Long jobs, run in child processes while the chat goes on."""

import asyncio

from filmkin_core.errors import FilmkinError
from filmkin_core.jobs import Job, JobProcess
from filmkin_core.replies import Reply
from filmkin_tui.window import BaseWindow


class Work:
    def __init__(self, app: BaseWindow) -> None:
        self.app = app
        self.running: list[JobProcess] = []
        self._catching_up = asyncio.Lock()
        self._build_refused = False  # it failed or was cancelled, so it waits to be asked for

    async def run(self, job: Job) -> Reply:
        process, loop = JobProcess(job, self.app.path), asyncio.get_running_loop()

        def progress(step: str, done: float) -> None:
            loop.call_soon_threadsafe(self._show, process, step, done)

        self.running.append(process)
        self._show(process, "Starting", 0)
        try:
            result = await asyncio.to_thread(process.wait, progress)
            self._build_refused = False
            return Reply.of_job(result)
        except FilmkinError as error:
            self._build_refused |= job.kind == "build"
            return Reply(str(error), error=True)
        finally:
            process.cancel()
            self.running.remove(process)
            self.app.show_work(None)

    async def catch_up(self) -> None:
        """Rebuilds the model for as long as it lags behind the library. A second caller waits for the first."""
        async with self._catching_up:
            while not self._build_refused and await self.app.call(self.app.engine.wants_build, self.app.user):
                reply = await self.run(Job("build"))
                if self.app.ready.is_set():
                    await (self.app.present(reply) if reply.error else self.app.take_up_model())

    @property
    def idle(self) -> bool:
        return not self.running and not self._catching_up.locked()

    def cancel(self) -> bool:
        """Whether there was anything to stop."""
        for process in self.running:
            process.cancel()
        return bool(self.running)

    def _show(self, process: JobProcess, step: str, done: float) -> None:
        if self.running[-1:] == [process]:
            self.app.show_work(f"{step} · /cancel stops it" if self.app.ready.is_set() else step, done)
