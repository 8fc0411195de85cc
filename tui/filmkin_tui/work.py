"""Long jobs, run in child processes while the chat goes on."""

import asyncio

from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.jobs import Job, JobProcess, JobResult
from filmkin_core.replies import Offer, Reply
from filmkin_tui.window import BaseWindow

_FETCH_STOPPED = Reply("Stopped. What has come so far is kept.", offers=(Offer("/fetch resume yes", "go on"),))


class Work:
    def __init__(self, app: BaseWindow) -> None:
        self.app = app
        self.running: list[JobProcess] = []
        self._catching_up = asyncio.Lock()
        self._build_refused = False  # it failed or was cancelled, so it waits to be asked for
        self._encoding = asyncio.Lock()
        self._encoding_refused = False  # likewise, until the next job of another kind

    async def run(self, job: Job) -> Reply:
        process, loop = JobProcess(job, self.app.path), asyncio.get_running_loop()

        def progress(step: str, done: float) -> None:
            loop.call_soon_threadsafe(self._show, process, step, done)

        def announce(news: JobResult) -> None:
            loop.call_soon_threadsafe(lambda: self.app.spawn(self._announce(news)))

        self._encoding_refused &= job.kind == "encode"
        self.running.append(process)
        self._show(process, "Starting", 0)
        try:
            result = await asyncio.to_thread(process.wait, progress, announce)
            self._build_refused = False
            return Reply.of_job(result)
        except FilmkinError as error:
            if job.kind == "fetch" and isinstance(error, Cancelled):
                return _FETCH_STOPPED
            self._build_refused |= job.kind == "build"
            return Reply(str(error), error=True)
        finally:
            process.cancel()
            self.running.remove(process)
            if not self.running:
                self.app.show_work(None)

    async def _announce(self, news: JobResult) -> None:
        """A data set has been built into the model or has failed, and the fetch goes on."""
        if self.app.ready.is_set():
            await self.app.present(Reply.of_job(news))
            await self.app.call(self.app.conversation.warm_up)
            await self._encode()

    async def catch_up(self) -> None:
        """Rebuilds the model for as long as it lags behind the library. A second caller waits for the first."""
        async with self._catching_up:
            while not self._build_refused and await self.app.call(self.app.engine.wants_build, self.app.user):
                reply = await self.run(Job("build"))
                if self.app.ready.is_set():
                    await (self.app.present(reply) if reply.error else self.app.take_up_model())
        self.app.spawn(self._encode())

    async def _encode(self) -> None:
        """Encodes the films that are missing, while the model is current. Answers use them as they are saved."""
        refused = self._encoding_refused or self._build_refused
        if refused or self._encoding.locked() or self._catching_up.locked() or not self.app.ready.is_set():
            return
        async with self._encoding:
            try:
                if not await self.app.call(self.app.engine.wants_encoding):
                    return
            except FilmkinError:  # a wrong setting, which each answer reports
                return
            reply = await self.run(Job("encode"))
            self._encoding_refused = reply.error
        if reply.message == str(Cancelled()):
            await self.app.present(Reply("Stopped reading plots. Those that are read are kept, and /build goes on."))
        elif reply.error:
            await self.app.present(reply)
        elif self.app.ready.is_set():
            await self.app.call(self.app.conversation.warm_up)

    @property
    def idle(self) -> bool:
        """Encoding does not count: it takes minutes, and gives way by itself when the library changes."""
        return all(process.job.kind == "encode" for process in self.running) and not self._catching_up.locked()

    def cancel(self) -> bool:
        """Whether there was anything to stop."""
        for process in self.running:
            process.cancel()
        return bool(self.running)

    def _show(self, process: JobProcess, step: str, done: float) -> None:
        """The latest job has the line, but encoding only when it is alone."""
        if sorted(self.running, key=lambda each: each.job.kind != "encode")[-1:] == [process]:
            self.app.show_work(f"{step} · /cancel stops it" if self.app.ready.is_set() else step, done)
