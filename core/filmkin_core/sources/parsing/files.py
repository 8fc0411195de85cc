"""Finding the files in a folder or ZIP, and opening them as text, within limits."""

import gzip
import io
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from filmkin_core.errors import FilmkinError
from filmkin_core.progress import Progress, silent
from filmkin_core.text.words import printable

MAX_UNPACKED = 16 * 2**30  # bytes in one file; IMDb's largest has about a quarter of that
MAX_SWELLING = 200  # times its packed size, once past MAX_LINE
MAX_LINE = 64 * 2**20  # a JSON file may be one line
MAX_FILES = 10_000
_HEAD = 2**20
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}
_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".xml", ".md", ".gz", *_WORKBOOK_SUFFIXES)


@dataclass(frozen=True)
class File:
    path: Path  # absolute; it passes through a ZIP as through a folder
    name: str  # for messages
    size: int
    packed_size: int
    open_bytes: Callable[[], IO[bytes]]
    chosen: bool = False  # named by the user, rather than found in a folder

    @property
    def stem(self) -> str:
        return self.bare_name.lower()

    @property
    def bare_name(self) -> str:
        """Its name without the ending."""
        return re.sub(r"(?i)\.gz$", "", self.path.name).rsplit(".", 1)[0]

    @property
    def is_workbook(self) -> bool:
        """By its first bytes, since some sites call their CSV files .xls."""
        with explained(self.name), self.open_bytes() as stream:
            return stream.read(4) in (b"PK\3\4", b"\xd0\xcf\x11\xe0")

    @cached_property
    def head(self) -> str:
        """The first megabyte or so."""
        return self._head.decode(self._encoding).lstrip("\ufeff")

    def forget_head(self) -> None:
        """The heads of a thousand files would fill gigabytes. It is read again if it is needed."""
        for cached in ("head", "_head"):
            vars(self).pop(cached, None)

    @contextmanager
    def text(self, progress: Progress = silent) -> Iterator["Text"]:
        with self._unpacked(progress) as stream:
            yield Text(stream, self._encoding, newline="")

    @cached_property
    def _head(self) -> bytes:
        with self._unpacked(silent) as stream:
            head = stream.read(_HEAD) + stream.readline()
            return head + stream.read(len(head) % 2) if b"\0" in head[:8] else head  # UTF-16 comes in pairs

    @cached_property
    def _encoding(self) -> str:
        fitting = from_bytes(self._head, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=float("inf"))
        for match in sorted(fitting, key=lambda match: match.encoding != "utf_8"):
            return match.encoding.replace("utf_8", "utf_8_sig")
        raise self._not_text()

    def _not_text(self) -> FilmkinError:
        return FilmkinError(f"{self.name} is cut off, or is not text in one encoding; save it as CSV in UTF-8.")

    @contextmanager
    def _unpacked(self, progress: Progress) -> Iterator[io.BufferedReader]:
        try:
            with explained(self.name), self.open_bytes() as raw:
                gzipped = raw.read(2) == b"\x1f\x8b"
                raw.seek(0)
                meter = _Meter(
                    gzip.GzipFile(fileobj=raw) if gzipped else raw,
                    self,
                    lambda: progress(f"Reading {self.name}", min(1, raw.tell() / max(1, self.size))),
                )
                yield io.BufferedReader(meter, 2**18)
        except UnicodeError:
            raise self._not_text() from None


class Text(io.TextIOWrapper):
    def ends_with_newline(self) -> bool:
        """Once it has all been read."""
        return self.buffer.raw.ends_with_newline  # type: ignore[attr-defined]


class _Meter(io.RawIOBase):
    """Watches the bytes go by, to report progress and to stop at a limit."""

    def __init__(self, stream: Any, file: File, tick: Callable[[], None]) -> None:
        self._stream, self._file, self._tick = stream, file, tick
        self._total = self._line = self._reported = 0
        self.ends_with_newline = True

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._stream.read(len(buffer))
        buffer[: len(block)] = block
        self._total += len(block)
        self._line = 0 if b"\n" in block or b"\r" in block else self._line + len(block)
        if block:
            self.ends_with_newline = block[-2:].rstrip(b"\0").endswith((b"\n", b"\r"))
        if self._total >= self._reported:
            self._reported += 2**18
            self._tick()
            _check_size(self._file.name, self._total, self._file.packed_size)
            if self._line > MAX_LINE:
                raise FilmkinError(f"{self._file.name} has a line past the limit of {MAX_LINE >> 20} MB.")
        return len(block)


def _check_size(name: str, unpacked: int, packed: int) -> None:
    if unpacked > MAX_UNPACKED:
        raise FilmkinError(f"{name} is past the limit of {MAX_UNPACKED >> 30} GB unpacked.")
    if unpacked > max(MAX_LINE, packed * MAX_SWELLING):
        raise FilmkinError(f"{name} unpacks to more than the limit of {MAX_SWELLING} times its size.")


@contextmanager
def explained(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, EOFError, NotImplementedError):
        raise FilmkinError(f"{name} is damaged or cut off; download it again.") from None
    except OSError as error:
        raise FilmkinError(f"Cannot read {name}: {error.strerror or error}.") from None


def belongs_to(database: Path, path: Path) -> bool:
    """Whether it is the database or a file beside it. Even reading one would drop SQLite's locks."""
    real, own = (Path(os.path.realpath(os.path.expanduser(each))) for each in (path, database))
    endings = r"-wal|-shm|-journal|\.model|\.embeddings|\.signin|\..*lock"
    companion = re.fullmatch(f"{re.escape(own.name)}({endings})?", real.name, re.IGNORECASE)  # as macOS and Windows do
    return bool(companion and real.parent == own.parent) or (os.path.exists(real) and real.samefile(own))


def files_in(path: Path, stack: ExitStack) -> list[File]:
    """The file itself, or the data files of a folder or ZIP, which stays open as long as the stack."""
    with explained(printable(str(path))):
        path = Path(os.path.abspath(os.path.expanduser(path)))
        name = printable(path.name)
        if path.is_dir():
            found = (Path(folder, each) for folder, names in _walk(path) for each in names)
            files = [
                _on_disk(each, printable(str(each.relative_to(path.parent))))
                for each in _limited(found, name)
                if _is_data(each.relative_to(path)) and each.is_file()
            ]
        elif path.stat() and not path.is_file():
            raise FilmkinError(f"{name} is not an ordinary file; save it to one first.")
        elif (start := _first_bytes(path)) == b"SQLite format 3\0":
            raise FilmkinError(f"{name} is a database; to use a backup, open it with --db.")
        elif start.startswith((b"PK\3\4", b"PK\5\6")):
            archive = stack.enter_context(zipfile.ZipFile(path))
            if _WORKBOOK_MEMBERS.intersection(archive.namelist()):
                return [_on_disk(path, name, chosen=True)]
            files = _in_zip(archive, path, name)
        else:
            return [_on_disk(path, name, chosen=True)]
    if not files:
        raise FilmkinError(f"{name} holds no CSV, JSON, XML, text or workbook file.")
    return sorted(files, key=lambda file: file.path)


def _walk(path: Path) -> Iterator[tuple[str, list[str]]]:
    for folder, folders, names in os.walk(path):
        folders[:] = [each for each in folders if not each.startswith(".")]
        yield folder, names


def _limited(found: Iterator[Any], name: str) -> list[Any]:
    if len(listed := list(islice(found, MAX_FILES + 1))) > MAX_FILES:
        raise FilmkinError(f"{name} holds more than the limit of {MAX_FILES:,} files.")
    return listed


def _is_data(relative: Path) -> bool:
    hidden = any(part.startswith((".", "__", "~$")) for part in relative.parts)
    return not hidden and relative.suffix.lower() in _SUFFIXES


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as stream:
        return stream.read(16)


def _on_disk(path: Path, name: str, chosen: bool = False) -> File:
    size = path.stat().st_size
    _check_size(name, size, size)
    return File(path, name, size, size, lambda: path.open("rb"), chosen)


def _in_zip(archive: zipfile.ZipFile, path: Path, name: str) -> list[File]:
    if "Index/Document.iwa" in archive.namelist():
        raise FilmkinError(f"{name} is a Numbers document; export it as .xlsx or CSV and import that.")
    _check_size(name, sum(member.file_size for member in archive.infolist()), path.stat().st_size)
    files = []
    for member in _limited(iter(archive.infolist()), name):
        inner = Path(member.filename.replace("\\", "/").lstrip("/"))
        if _is_data(inner) and not member.is_dir():
            if member.flag_bits & 1:
                raise FilmkinError(f"{name} is locked with a password; unpack it first.")
            opener = partial(archive.open, member)
            files.append(
                File(path / inner, printable(f"{name}/{inner}"), member.file_size, member.compress_size, opener)
            )
    return files
