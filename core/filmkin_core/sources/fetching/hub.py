"""Downloading the language model by the Hugging Face hub's own client, which retries and resumes, over httpx2."""

import errno
import hashlib
import logging
import os
import shutil
import ssl
import threading
from pathlib import Path
from typing import Any

from filmkin_core import file_system, language_model
from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.language_model import NETWORK_FILE, SETTING, TOKENIZER_FILE, LanguageModel
from filmkin_core.progress import Progress
from filmkin_core.sources.fetching.download import causes_of

REPOSITORY, REVISION = "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9"
SHA256 = {
    TOKENIZER_FILE: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    NETWORK_FILE: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
}
_STEP = "Downloading the language model"


class LanguageModelDownload:
    """The fetch as a thread's work, which is watched and stopped as a data set's `Download` is."""

    is_paused = False

    def __init__(self, stopped: threading.Event) -> None:
        self._stopped = stopped
        self.done = 0.0

    def run(self) -> str:
        return fetch_language_model(self._note)

    def _note(self, step: str, done: float) -> None:
        if self._stopped.is_set():
            raise Cancelled
        self.done = done


def fetch_language_model(progress: Progress) -> str:
    """Puts it in the folder that Filmkin reads it from, and returns the line that says so.

    It mends damaged files in Filmkin's own folder. In a folder that the user names, it replaces nothing.
    """
    if language_model.is_turned_off():
        raise FilmkinError(f"{SETTING}=0 turns the language model off; unset it first.")
    if folder := language_model.named_folder():
        wanted = [] if LanguageModel.within(folder) else [name for name in SHA256 if not os.path.exists(folder / name)]
    else:
        folder = language_model.own_folder()
        wanted = [name for name in SHA256 if not _is_sound(folder, name)]
    if not wanted:
        return f"The language model is in {folder} already."
    try:
        _install(wanted, folder, progress)
    except OSError as error:
        raise FilmkinError(f"Cannot save the language model to {folder}: {error.strerror}.") from error
    return f"The language model is now in {folder}."


def _is_sound(folder: Path, name: str) -> bool:
    try:
        return hashlib.sha256((folder / name).read_bytes()).hexdigest() == SHA256[name]
    except OSError:
        return False


def _install(names: list[str], folder: Path, progress: Progress) -> None:
    """No file takes its place until all have come whole. Until then, those that have are kept aside."""
    from filelock import FileLock

    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # it may come to hold the database
    folder.mkdir(exist_ok=True)
    downloads = folder / "downloads.part"
    with FileLock(folder / "fetch.lock"):
        for name in names:
            if not _is_sound(downloads, name):
                _download(name, downloads, progress)
        for name in names:
            (folder / name).parent.mkdir(exist_ok=True)
            file_system.replace(downloads / name, folder / name)
        shutil.rmtree(downloads, ignore_errors=True)


def _download(name: str, folder: Path, progress: Progress) -> None:
    # Plain HTTP serves for files this small, and unlike Xet it can be cancelled and leaves no cache.
    os.environ.update(HF_HUB_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_XET="1")
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils import tqdm

    class Reporter(tqdm):
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})

        def update(self, n: float = 1) -> None:
            self.n += n
            progress(_STEP, self.n / self.total if self.total else 0)

    logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)  # it warns of each retry
    progress(_STEP, 0)
    try:
        hf_hub_download(REPOSITORY, name, revision=REVISION, local_dir=folder, token=False, tqdm_class=Reporter)
    except Cancelled:
        raise
    except Exception as error:  # the classes are those of its HTTP client, which changes between its versions
        raise _failure(_cause(error)) from error
    if not _is_sound(folder, name):
        file_system.remove(folder / name)
        raise _failure(f"the hub sent a wrong file for {name}, which does not match its checksum")


def _cause(error: BaseException) -> str:
    for cause in causes_of(error):
        if (response := getattr(cause, "response", None)) is not None:
            return f"the Hugging Face hub answered with error {response.status_code}"
        if isinstance(cause, ssl.SSLCertVerificationError):
            return "the hub's certificate could not be verified"
        if getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            return "the disk is full"
    return "the Hugging Face hub cannot be reached, or the download was cut off"


def _failure(cause: str) -> FilmkinError:
    return FilmkinError(
        f"{cause[0].upper()}{cause[1:]}; try again, or put {TOKENIZER_FILE} and {NETWORK_FILE} of"
        f" {REPOSITORY} in a folder and name that in {SETTING}."
    )
