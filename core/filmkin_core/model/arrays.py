"""Saves nested dataclasses as plain arrays in one file, without pickles, and maps that file into memory.

A field may be an array, a csr_array, a list of strings, a number, a string, a dict of numbers, or a dataclass of these.
Strings that are declared as a Sequence instead of a list stay in the file, and are decoded one at a time.
An object that several fields share is saved once, and shared again when loaded.

The file is a header, the arrays, and an index in JSON. Testing the arrays' checksum means reading them all. So the
header records when the file was last modified, and the test is skipped while that still holds, as git and rsync do.
"""

import json
import mmap
import os
import struct
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar, get_origin, get_type_hints

import numpy as np
from scipy.sparse import csr_array

from filmkin_core import file_system
from filmkin_core.errors import FilmkinError
from filmkin_core.model.strings import PackedStrings, packed, unpacked

T = TypeVar("T")
_SPARSE_PARTS = ("data", "indices", "indptr")
_MAGIC = b"Filmkin\x01"
_HEADER = struct.Struct("<8s2Q2Iq")
_ALIGNMENT = 64  # bytes
_BACKDATING = 10**6  # nanoseconds; so that even a change in the same tick of the clock leaves another time
_BLOCK = 2**20  # bytes that are checksummed at once


class _Header(NamedTuple):
    magic: bytes
    index_start: int
    length: int
    arrays_checksum: int
    index_checksum: int
    modified: int  # nanoseconds


def save(value: object, path: Path) -> None:
    """Replaces the file whole or not at all. Only its owner can read it. One writer at a time."""
    arrays: dict[str, np.ndarray] = {}
    notes: dict[str, Any] = {}
    saved: dict[int, str] = {}

    def put(name: str, part: Any, hint: Any) -> None:
        if isinstance(part, int | float | str | np.generic):
            notes[name] = part.item() if isinstance(part, np.generic) else part
        elif isinstance(part, dict):
            notes[name] = part
        elif saved.setdefault(id(part), name) != name:
            notes[name] = {"same as": saved[id(part)]}
        elif is_dataclass(part):
            hints = get_type_hints(type(part))
            for field in fields(part):
                put(f"{name}.{field.name}", getattr(part, field.name), hints[field.name])
        elif isinstance(part, csr_array):
            notes[name] = [int(size) for size in part.shape]
            arrays.update({f"{name}.{each}": getattr(part, each) for each in _SPARSE_PARTS})
        elif isinstance(part, Sequence):
            arrays[name] = packed(part)
            if get_origin(hint) is Sequence:
                arrays[f"{name}.starts"] = np.append(0, np.flatnonzero(arrays[name] == 0) + 1)
        elif isinstance(part, np.ndarray) and not part.dtype.hasobject:
            arrays[name] = part
        else:
            raise ValueError(f"{name} could be saved only as a pickle")

    put("", value, type(value))
    temporary = _unfinished(path)
    try:
        temporary.touch(mode=0o600)
        with temporary.open("wb") as file:
            modified = _write(file, arrays, notes)
        os.utime(temporary, ns=(modified, modified))
        file_system.replace(temporary, path)
    except OSError as error:
        raise FilmkinError(f"Cannot save the {path.suffix[1:]} to {path}: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            temporary.unlink()


def _write(file: BinaryIO, arrays: dict[str, np.ndarray], notes: dict[str, Any]) -> int:
    """Returns the time of modification that the header records."""
    places, checksum = {}, 0
    file.seek(_HEADER.size)
    for name, array in arrays.items():
        padding = bytes(-file.tell() % _ALIGNMENT)
        order: Any = "F" if np.isfortran(array) else "C"
        places[name] = {
            "offset": file.tell() + len(padding),
            "dtype": array.dtype.str,
            "shape": array.shape,
            "order": order,
        }
        for block in (padding, array.ravel(order).view(np.uint8).data):
            file.write(block)
            checksum = zlib.crc32(block, checksum)
    index, start = json.dumps({"notes": notes, "places": places}).encode(), file.tell()
    file.write(index)
    file.seek(0)
    modified = os.fstat(file.fileno()).st_mtime_ns - _BACKDATING
    file.write(_HEADER.pack(*_Header(_MAGIC, start, start + len(index), checksum, zlib.crc32(index), modified)))
    file.flush()
    os.fsync(file.fileno())  # or a power cut could leave a file of the right length and time, with holes
    return modified


def remove(path: Path) -> None:
    """Deletes the file, and whatever an interrupted save left of it."""
    for each in (path, _unfinished(path)):
        file_system.remove(each)


def _unfinished(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def load(kind: type[T], path: Path) -> T | None:
    """None when the file is missing, damaged or of another shape. Arrays are read from the disk as they are used."""
    try:
        with path.open("rb") as file:
            index = _checked_index(file, path)
            contents = _contents(file)
        return _assembled(kind, contents, **index)
    except (OSError, ValueError, LookupError, TypeError, struct.error):
        return None


def _contents(file: BinaryIO) -> mmap.mmap | np.ndarray:
    """Windows cannot replace or delete a mapped file, so there it is read."""
    if not file_system.WINDOWS:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY)
    file.seek(0)
    return np.fromfile(file, np.uint8)


def _checked_index(file: BinaryIO, path: Path) -> dict[str, Any]:
    header, status = _Header(*_HEADER.unpack(file.read(_HEADER.size))), os.fstat(file.fileno())
    if header.magic != _MAGIC or not header.index_start <= header.length == status.st_size:
        raise ValueError("The file is of another kind, or cut off")
    if status.st_mtime_ns != header.modified:  # it was copied, or written to
        checksum = 0
        for start in range(_HEADER.size, header.index_start, _BLOCK):
            checksum = zlib.crc32(file.read(min(_BLOCK, header.index_start - start)), checksum)
        if checksum != header.arrays_checksum:
            raise ValueError("The arrays are damaged")
        with suppress(OSError):  # the next load need not test it again
            os.utime(path, ns=(header.modified, header.modified))
    file.seek(header.index_start)
    if zlib.crc32(index := file.read()) != header.index_checksum:
        raise ValueError("The index is damaged")
    return json.loads(index)


def _assembled(kind: type[T], contents: Any, notes: dict[str, Any], places: dict[str, Any]) -> T:
    loaded: dict[str, Any] = {}

    def array(name: str) -> np.ndarray:
        return np.ndarray(buffer=contents, **places[name])

    def get(name: str, hint: Any) -> Any:
        note = notes.get(name)
        if get_origin(hint) is dict:
            return note
        if isinstance(note, dict):
            return loaded[note["same as"]]
        if isinstance(hint, type) and is_dataclass(hint):
            hints = get_type_hints(hint)
            part: Any = hint(**{f.name: get(f"{name}.{f.name}", hints[f.name]) for f in fields(hint)})
        elif isinstance(note, list):
            part = csr_array(tuple(array(f"{name}.{each}") for each in _SPARSE_PARTS), shape=note)
        elif get_origin(hint) is list:
            part = unpacked(array(name))
        elif get_origin(hint) is Sequence:
            part = PackedStrings(array(name), array(f"{name}.starts"))
        else:
            part = array(name) if note is None else note
        loaded[name] = part
        return part

    try:
        return get("", kind)
    finally:
        loaded.clear()  # `get` refers to itself, and would keep the parts alive until a collection of garbage
