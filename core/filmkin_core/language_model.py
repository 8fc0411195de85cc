"""Where the language model's files are: in the user's data folder, or in the folder that a setting names."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from filmkin_core.errors import FilmkinError

SETTING = "FILMKIN_LANGUAGE_MODEL"  # a folder, or 0 to do without
NETWORK_FILE, TOKENIZER_FILE = "onnx/model_quantized.onnx", "tokenizer.json"
_NETWORK_FILES = (NETWORK_FILE, "model_quantized.onnx", "onnx/model.onnx", "model.onnx")  # the first that is there
_SAMPLE = 2**14  # bytes


@dataclass(frozen=True)
class LanguageModel:
    network: Path
    tokenizer: Path
    fingerprint: str  # tells one model's embeddings from another's

    @classmethod
    def within(cls, folder: Path) -> "LanguageModel | None":
        network = next(filter(os.path.isfile, (folder / name for name in _NETWORK_FILES)), None)
        if network is None or not os.path.isfile(tokenizer := folder / TOKENIZER_FILE):
            return None
        try:
            return cls(network, tokenizer, hashlib.sha256(_sample(network) + _sample(tokenizer)).hexdigest())
        except OSError as error:
            raise FilmkinError(f"Cannot read the language model's file {error.filename}: {error.strerror}.") from error


def _sample(path: Path) -> bytes:
    """A file's length and its middle. Two networks differ in all of their weights, so that is enough."""
    with path.open("rb") as file:
        length = file.seek(0, os.SEEK_END)
        file.seek(length // 2)
        return length.to_bytes(8) + file.read(_SAMPLE)


def is_turned_off() -> bool:
    return os.environ.get(SETTING) == "0"


def named_folder() -> Path | None:
    name = os.environ.get(SETTING)
    return Path(os.path.expanduser(name)) if name and not is_turned_off() else None


def own_folder() -> Path:
    """Serves every library of this user."""
    from platformdirs import user_data_path

    return user_data_path("filmkin", appauthor=False) / "language-model"


def is_wanted() -> bool:
    """Whether it is neither there nor turned off."""
    return not (is_turned_off() or LanguageModel.within(named_folder() or own_folder()))


def installed() -> LanguageModel | None:
    """The language model to use. None if it has not been fetched, or is turned off."""
    if (folder := named_folder()) is None:
        return None if is_turned_off() else LanguageModel.within(own_folder())
    if found := LanguageModel.within(folder):
        return found
    raise FilmkinError(
        f"{SETTING} names {folder}, which does not hold both {TOKENIZER_FILE} and {NETWORK_FILE};"
        " run `filmkin fetch language-model` to put them there, or unset it."
    )
