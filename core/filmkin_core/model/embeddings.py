"""Encoding each film's text once, and keeping its embedding across builds in a file beside the database."""

import hashlib
import os
import time
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.language_model import LanguageModel
from filmkin_core.model import arrays
from filmkin_core.model.fitted import Model, stamp
from filmkin_core.progress import Progress
from filmkin_core.retrieval.encoder import DIMENSIONS, encoded_message, film_text, loaded_encoder
from filmkin_core.retrieval.meaning import Meaning, PlotEmbeddings, quantised
from filmkin_core.store.database import Database
from filmkin_core.store.films import films

_LEFT_OUT = 0  # in place of the hash of a film that is not to be encoded
_BATCH = 128  # films between two reports of progress
_FIRST_SAVE, _LONGEST_UNSAVED = 2, 20  # seconds; the wait doubles from one to the other


def text_hashes(public: Sequence[Film], personal: Collection[int]) -> np.ndarray:
    """What each film's embedding is kept under. Personal films get none, so the file holds nothing of any account."""
    digests = b"".join(hashlib.blake2b(film_text(film).encode(), digest_size=8).digest() for film in public)
    return np.where(np.isin([film.id for film in public], list(personal)), _LEFT_OUT, np.frombuffer(digests, "<i8"))


@dataclass(frozen=True)
class KeptEmbeddings:
    fingerprint: str  # of the language model
    text_hashes: np.ndarray  # a row for each of the plots'
    plots: PlotEmbeddings


class Embeddings:
    """Those that are kept, in the order of one model's catalogue."""

    def __init__(self, db: Database, model: Model, files: LanguageModel) -> None:
        self._db, self._model, self._files = db, model, files
        kept = arrays.load(KeptEmbeddings, db.beside("embeddings"))
        if kept and kept.fingerprint != files.fingerprint:
            kept = None
        # Whether the file is out of step with the catalogue, and holds what no film uses any more.
        self.outdated = kept is not None and not np.array_equal(kept.text_hashes, model.text_hashes)
        self.plots = kept.plots if kept and not self.outdated else _aligned(kept, model.text_hashes)
        self.missing = np.flatnonzero(~self.plots.encoded & (model.text_hashes != _LEFT_OUT))

    def meaning(self) -> Meaning | None:
        files = self._files
        return Meaning(self.plots, lambda text: encoded_message(files, text)) if self.plots.encoded.any() else None

    def encode_missing(self, progress: Progress, threads: int) -> int:
        """The best-known films first, until the model is outdated. Returns how many it encoded.

        It saves from time to time, and when it is stopped. One process at a time.
        """
        vectors = np.array(self.plots.vectors)
        missing = self.missing[np.argsort(-self._model.catalogue.popularity[self.missing], kind="stable")]
        done = saved = 0
        patience, saved_at = _FIRST_SAVE, time.monotonic()
        try:
            with ThreadPoolExecutor(threads) as pool:
                while done < len(missing):
                    progress("Reading plots for their meaning", 1 - (len(missing) - done) / len(vectors))
                    rows = missing[done : done + _BATCH]
                    if not (texts := self._texts(rows)):
                        break
                    encoded = pool.map(loaded_encoder(self._files).encode, ([text] for text in texts))
                    vectors[rows] = quantised(np.vstack(list(encoded)))
                    done += len(rows)
                    if time.monotonic() - saved_at > patience:
                        self.save(PlotEmbeddings.of(vectors))
                        saved, saved_at, patience = done, time.monotonic(), min(2 * patience, _LONGEST_UNSAVED)
        finally:
            if done > saved:
                self.save(PlotEmbeddings.of(vectors))
        return done

    def _texts(self, rows: np.ndarray) -> list[str]:
        """There are none once the library has changed."""
        ids = self._model.catalogue.ids[rows].tolist()
        with self._db.snapshot():
            if self._model.stamp != stamp(self._db):
                return []
            found = films(self._db, ids)
        return [film_text(found[film]) for film in ids]

    def save(self, plots: PlotEmbeddings) -> None:
        kept = KeptEmbeddings(self._files.fingerprint, self._model.text_hashes, plots)
        arrays.save(kept, self._db.beside("embeddings"))


def _aligned(kept: KeptEmbeddings | None, hashes: np.ndarray) -> PlotEmbeddings:
    """The embeddings of the texts with these hashes."""
    vectors = np.zeros((len(hashes), DIMENSIONS), np.int8)
    if kept and len(encoded := np.flatnonzero(kept.plots.encoded)):
        ascending = encoded[np.argsort(kept.text_hashes[encoded])]
        rows = ascending.take(np.searchsorted(kept.text_hashes[ascending], hashes), mode="clip")
        found = kept.text_hashes[rows] == hashes
        vectors[found] = kept.plots.vectors[rows[found]]
    return PlotEmbeddings.of(vectors)


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
