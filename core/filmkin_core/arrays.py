"""Saves nested dataclasses as plain arrays in one checksummed file, without pickles.

A field may be an array, a csr_array, a list of strings, a number, a string, or a dataclass of these.
An object that several fields share is saved once, and shared again when loaded.
"""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar, get_origin, get_type_hints

import numpy as np
from scipy.sparse import csr_array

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
        elif saved.setdefault(id(part), name) != name:
            notes[name] = {"same as": saved[id(part)]}
        elif is_dataclass(part):
            for field in fields(part):
                put(f"{name}.{field.name}", getattr(part, field.name))
        elif isinstance(part, csr_array):
            notes[name] = [int(size) for size in part.shape]
            arrays.update({f"{name}.{each}": getattr(part, each) for each in _SPARSE_PARTS})
        elif isinstance(part, list):
            arrays[name] = np.frombuffer("\0".join([*part, ""]).encode(), np.uint8)
        else:
            arrays[name] = part

    put("", value)
    temporary = path.with_name(f"{path.name}.part")
    try:
        temporary.touch(mode=0o600)
        with temporary.open("wb") as file:
            np.savez(file, notes=json.dumps(notes), allow_pickle=False, **arrays)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def load(kind: type[T], path: Path) -> T:
    with path.open("rb") as file, np.load(file) as arrays:
        notes = json.loads(arrays["notes"].item())
        loaded: dict[str, Any] = {}

        def get(name: str, hint: Any) -> Any:
            note = notes.get(name)
            if isinstance(note, dict):
                return loaded[note["same as"]]
            if isinstance(hint, type) and is_dataclass(hint):
                hints = get_type_hints(hint)
                part: Any = hint(**{f.name: get(f"{name}.{f.name}", hints[f.name]) for f in fields(hint)})
            elif isinstance(note, list):
                part = csr_array(tuple(arrays[f"{name}.{each}"] for each in _SPARSE_PARTS), shape=note)
            elif get_origin(hint) is list:
                part = arrays[name].tobytes().decode().split("\0")[:-1]
            else:
                part = arrays[name] if note is None else note
            loaded[name] = part
            return part

        return get("", kind)
