"""Downloading a data set's files over a bad connection: retrying, resuming and checking them."""

import hashlib
import os
import re
import ssl
import threading
import time
import zipfile
from collections.abc import Iterator, Sequence
from email.utils import mktime_tz, parsedate_tz
from fnmatch import fnmatch
from functools import partial
from http import HTTPStatus
from multiprocessing.pool import ThreadPool  # its threads are daemons, so a stalled one does not hold up an exit
from pathlib import Path

import httpx2
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception_type,
    stop_after_attempt,
    wait_exponential,
    wait_random,
)

from filmkin_core import __version__, file_system
from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.sources.fetching.data_sets import PublicDataSet, RemoteFile

MIRROR = "FILMKIN_MIRROR"  # a setting: the address that stands in for https://
MAX_DOWNLOAD = 4 * 2**30  # bytes in one file
CONNECTIONS = 4  # for one data set
ATTEMPTS = 6  # in a row that get no further
FIRST_BACKOFF = 1.0  # seconds; it doubles
LONGEST_WAIT = 300  # seconds that a server may ask for; past that, Filmkin gives up
STALL = 30.0  # seconds of silence
_TRANSIENT_STATUSES = {408, 425, 429, 500, 502, 503, 504}
_HEAD = 256  # bytes that show what kind of file it is


class DownloadError(FilmkinError):
    """The message is a clause that names the cause."""


class TransientError(DownloadError):
    """Worth another try, though not before the seconds that the server asks for."""

    def __init__(self, cause: str, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Download:
    """One data set's files, into a folder that keeps them, whole or in part, from one run to the next."""

    def __init__(self, data_set: PublicDataSet, folder: Path, stopped: threading.Event) -> None:
        self._data_set, self._folder, self._stopped = data_set, folder, stopped
        self._shares: dict[RemoteFile, float] = {}  # how much has come of each file
        self._paused_until = 0.0  # for all connections, as a server that refuses one would refuse the rest

    @property
    def done(self) -> float:
        shares = list(self._shares.values())
        return sum(shares) / max(1, len(shares))

    @property
    def is_paused(self) -> bool:
        return time.monotonic() < self._paused_until

    def run(self) -> list[Path]:
        """Tries each copy in turn, but first one that an earlier run has finished."""
        causes = []
        for files in sorted(self._data_set.copies, key=lambda files: not all(map(self._has, files))):
            try:
                self._download_all(files)
                return [self._folder / file.name for file in files]
            except DownloadError as error:
                causes.append(str(error))
        raise DownloadError(", and at its second address ".join(causes))

    def _has(self, file: RemoteFile) -> bool:
        path = self._folder / file.name
        return path.exists() and not _fault(file, path)

    def _download_all(self, files: Sequence[RemoteFile]) -> None:
        self._shares = {file: float(self._has(file)) for file in files}
        self._paused_until = 0
        failures: list[DownloadError] = []

        def download(client: httpx2.Client, file: RemoteFile) -> None:
            try:
                if not failures:
                    self._download(client, file)
            except DownloadError as error:
                failures.append(error)

        with _client() as client, ThreadPool(CONNECTIONS) as pool:
            pool.map(partial(download, client), [file for file in files if not self._shares[file]], chunksize=1)
        if failures:
            raise failures[0]

    def _download(self, client: httpx2.Client, file: RemoteFile) -> None:
        part = PartFile(self._folder / f"{file.name}.part")
        retrying = Retrying(
            retry=retry_if_exception_type(TransientError),
            stop=stop_after_attempt(ATTEMPTS),
            wait=_delay,
            sleep=self._pause,
            reraise=True,
        )
        while not retrying(self._attempt, client, file, part):
            pass  # it got further, so it has earned a fresh count of attempts

    def _pause(self, seconds: float) -> None:
        self._paused_until = max(self._paused_until, time.monotonic() + seconds)

    def _attempt(self, client: httpx2.Client, file: RemoteFile, part: "PartFile") -> bool:
        """True if the file is now in place, and False if it was cut off further on than ever before."""
        while self.is_paused and not self._stopped.is_set():
            self._stopped.wait(self._paused_until - time.monotonic())
        self._check_not_stopped()
        furthest = part.furthest
        try:
            resumed = self._receive(client, file, part)
        except httpx2.HTTPError as error:
            if part.furthest > furthest:
                return False
            raise _explained(error) from error
        except OSError as error:
            raise DownloadError(f"it cannot be saved in {self._folder} ({error.strerror})") from error
        if fault := _fault(file, part.path):
            part.discard()
            raise TransientError(fault) if resumed else DownloadError(fault)  # the older half may be to blame
        part.finish(self._folder / file.name)
        self._shares[file] = 1
        return True

    def _receive(self, client: httpx2.Client, file: RemoteFile, part: "PartFile") -> bool:
        """Returns whether it went on from an earlier part."""
        headers = {b"Range": b"bytes=%d-" % part.size} if part.size and (part.version or file.sha256) else {}
        if headers and part.version:
            headers[b"If-Range"] = part.version
        with client.stream("GET", address(file.url), headers=headers) as response:
            self._check_not_stopped()
            resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
            unsatisfiable = response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE
            if unsatisfiable or (resumed and not part.is_continued_by(response)):
                part.discard()
                raise TransientError("the server sent the wrong part of the file")
            _check_status(response, file)
            if not resumed:
                part.restart(response)
            length = int(response.headers.get("Content-Length", 0))
            total = part.size + length
            for size in part.extend(response.iter_bytes()):
                self._check_not_stopped()
                if max(total, size) > MAX_DOWNLOAD:
                    raise DownloadError(f"it is past the limit of {MAX_DOWNLOAD >> 30} GB")
                self._shares[file] = min(1, size / total) if length else self._guessed_share(size)
        return resumed

    def _guessed_share(self, size: int) -> float:
        """GitHub does not say how long an archive is."""
        return min(0.99, size * len(self._shares) / (self._data_set.megabytes * 1e6))

    def _check_not_stopped(self) -> None:
        if self._stopped.is_set():
            raise Cancelled


class PartFile:
    """The start of a download, and beside it the server's name for that version of the file."""

    def __init__(self, path: Path) -> None:
        self.path, self._version_path = path, path.with_suffix(".version")
        self.furthest = self.size

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    @property
    def version(self) -> bytes:
        return self._version_path.read_bytes() if self._version_path.exists() else b""

    def is_continued_by(self, response: httpx2.Response) -> bool:
        starts_here = response.headers.get("Content-Range", "").startswith(f"bytes {self.size}-")
        return starts_here and _version(response) in (self.version, b"")

    def restart(self, response: httpx2.Response) -> None:
        self.path.write_bytes(b"")
        self._version_path.write_bytes(_version(response))

    def extend(self, blocks: Iterator[bytes]) -> Iterator[int]:
        """Gives its size as it grows."""
        with self.path.open("ab") as stream:
            for block in blocks:
                stream.write(block)
                stream.flush()  # the process may end while this thread waits for the next block
                self.furthest = max(self.furthest, stream.tell())
                yield stream.tell()

    def finish(self, target: Path) -> None:
        file_system.replace(self.path, target)
        self.discard()

    def discard(self) -> None:
        for path in self.path, self._version_path:
            file_system.remove(path)


def address(url: str) -> str:
    """On a mirror, a file lies under its host's name and its path there."""
    if not (mirror := os.environ.get(MIRROR)):
        return url
    if not re.fullmatch(r"https?://([\w.-]+|\[[\w:]+\])(:\d+)?(/\S*)?", mirror):
        raise FilmkinError(f"{MIRROR} must be an address such as https://host/folder or http://host:8000.")
    return f"{mirror.rstrip('/')}/{url.removeprefix('https://')}"


def _client() -> httpx2.Client:
    """httpx2 verifies by the system's certificates, through truststore on macOS and Windows."""
    headers = {"User-Agent": f"Filmkin/{__version__}", "Accept-Encoding": "identity"}  # a range counts the bytes sent
    hooks = {"response": [_refuse_insecure_redirect]}
    try:
        return httpx2.Client(headers=headers, timeout=STALL, follow_redirects=True, event_hooks=hooks)
    except (ValueError, httpx2.InvalidURL) as error:
        raise DownloadError("a proxy setting, such as HTTPS_PROXY or ALL_PROXY, is not a usable address") from error


def _refuse_insecure_redirect(response: httpx2.Response) -> None:
    secure_redirect = response.has_redirect_location and response.url.scheme == "https"
    if secure_redirect and response.url.join(response.headers["Location"]).scheme != "https":
        raise DownloadError("the server sent it on to an address that is not secure")


def _version(response: httpx2.Response) -> bytes:
    """What If-Range takes, which excludes a weak ETag."""
    etag = response.headers.get("ETag", "")
    return (etag if etag.startswith('"') else response.headers.get("Last-Modified", "")).encode()


def _check_status(response: httpx2.Response, file: RemoteFile) -> None:
    cause = f"the server answered with error {response.status_code} for {file.name}"
    if response.status_code in _TRANSIENT_STATUSES:
        if (wait := _retry_after(response)) > LONGEST_WAIT:
            raise DownloadError(f"the server is busy, and asks for a wait of {wait / 60:,.0f} minutes")
        raise TransientError(cause, wait)
    if not response.is_success:
        raise DownloadError(cause)


def _retry_after(response: httpx2.Response) -> float:
    """The header holds seconds or a date."""
    header = response.headers.get("Retry-After", "")
    if header.isdecimal():
        return float(header)
    return mktime_tz(date) - time.time() if (date := parsedate_tz(header)) else 0


def _delay(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    backoff = (wait_exponential(FIRST_BACKOFF) + wait_random(0, FIRST_BACKOFF))(state)
    return max(backoff, error.retry_after) if isinstance(error, TransientError) else backoff


def causes_of(error: BaseException | None) -> Iterator[BaseException]:
    """The error, and those that led to it."""
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _explained(error: httpx2.HTTPError) -> DownloadError:
    if any(isinstance(cause, ssl.SSLCertVerificationError) for cause in causes_of(error)):
        return DownloadError("the server's certificate could not be verified")
    if isinstance(error, httpx2.TooManyRedirects):
        return DownloadError("the server redirects in a circle")
    if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        return TransientError("the server cannot be reached")
    if isinstance(error, httpx2.TimeoutException):
        return TransientError("the server stopped answering")
    return TransientError("the download was cut off")


def _fault(file: RemoteFile, path: Path) -> str | None:
    """Why what came is not the file."""
    with path.open("rb") as stream:
        head = stream.read(_HEAD)
        if head.lstrip().startswith(b"<"):
            return f"the server sent a web page instead of {file.name}, perhaps to ask for a sign-in"
        stream.seek(0)
        if file.sha256 and hashlib.file_digest(stream, "sha256").hexdigest() != file.sha256:
            return f"the server sent a wrong file for {file.name}, which does not match its SHA-256"
    if not head.startswith(file.start) or (file.member and not _holds(path, file.member)):
        return f"the server sent a wrong or damaged file for {file.name}"
    return None


def _holds(path: Path, member: str) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return any(fnmatch(name, member) for name in archive.namelist())
    except zipfile.BadZipFile:
        return False
