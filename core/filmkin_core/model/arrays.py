"""Saves nested dataclasses as plain arrays in one checksummed file, without pickles.

A field may be an array, a csr_array, a list of strings, a number, a string, a dict of numbers, or a dataclass of these.
An object that several fields share is saved once, and shared again when loaded.
"""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_origin, get_type_hints
from zipfile import BadZipFile, ZipFile

import numpy as np
from scipy.sparse import csr_array

from filmkin_core.errors import FilmkinError

T = TypeVar("T")
_SPARSE_PARTS = ("data", "indices", "indptr")


def save(value: object, path: Path) -> None:
    """Replaces the file whole or not at all. Only its owner can read it. One writer at a time."""
    arrays: dict[str, Any] = {}
    notes: dict[str, Any] = {}
    saved: dict[int, str] = {}

    def put(name: str, part: Any) -> None:
        if isinstance(part, int | float | str | np.generic):
            notes[name] = part.item() if isinstance(part, np.generic) else part
        elif isinstance(part, dict):
            notes[name] = part
        elif saved.setdefault(id(part), name) != name:
            notes[name] = {"same as": saved[id(part)]}
        elif is_dataclass(part):
            for field in fields(part):
                put(f"{name}.{field.name}", getattr(part, field.name))
        elif isinstance(part, csr_array):
            notes[name] = [int(size) for size in part.shape]
            arrays.update({f"{name}.{each}": getattr(part, each) for each in _SPARSE_PARTS})
        elif isinstance(part, list):
            joined = "\0".join([*part, ""])
            if joined.count("\0") != len(part):
                raise ValueError(f"A string of {name} holds a NUL, which would shift all that follow it")
            arrays[name] = np.frombuffer(joined.encode(), np.uint8)
        else:
            arrays[name] = part

    put("", value)
    temporary = _unfinished(path)
    try:
        temporary.touch(mode=0o600)
        with ZipFile(temporary, "w") as archive:
            archive.writestr("notes.json", json.dumps(notes))
            for name, array in arrays.items():
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, np.asarray(array), allow_pickle=False)
        temporary.replace(path)
    except OSError as error:
        raise FilmkinError(f"Cannot save the {path.suffix[1:]} to {path}: {error.strerror}.") from error
    finally:
        temporary.unlink(missing_ok=True)


def remove(path: Path) -> None:
    """Deletes the file, and whatever an interrupted save left of it."""
    for each in (path, _unfinished(path)):
        each.unlink(missing_ok=True)


def _unfinished(path: Path) -> Path:
    return path.with_name(f"{path.name}.part")


def load(kind: type[T], path: Path) -> T:
    with ZipFile(path) as archive:
        notes = json.loads(archive.read("notes.json"))
        loaded: dict[str, Any] = {}

        def read(name: str) -> np.ndarray:
            with archive.open(f"{name}.npy") as member:
                array = np.lib.format.read_array(member)
                if member.read(1):  # the checksum is tested only at the end, which np.load need not reach
                    raise BadZipFile(f"{name} is longer than its header says")
                return array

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
                part = csr_array(tuple(read(f"{name}.{each}") for each in _SPARSE_PARTS), shape=note)
            elif get_origin(hint) is list:
                part = read(name).tobytes().decode().split("\0")[:-1]
            else:
                part = read(name) if note is None else note
            loaded[name] = part
            return part

        return get("", kind)
