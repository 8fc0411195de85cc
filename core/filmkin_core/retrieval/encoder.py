"""Sentence embeddings from all-MiniLM-L6-v2, a Sentence-BERT model (Reimers and Gurevych, 2019), run by onnxruntime."""

import os
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from filmkin_core.errors import FilmkinError
from filmkin_core.language_model import LanguageModel

if TYPE_CHECKING:  # it loads scipy, for which the encoder need not wait
    from filmkin_core.catalogue import Film

DIMENSIONS = 384
_MOST_TOKENS = 256  # the length that the model was published for; the rest of a text is left out
_FATAL = 4  # onnxruntime's log level; its errors are raised too
_REMEMBERED = 8  # messages whose vectors are kept in memory, for "more"
_loading = threading.Lock()


def film_text(film: "Film") -> str:
    """What is encoded of a film."""
    kinds = ", ".join(filter(None, [film.genres, film.keywords])).replace("|", ", ")
    return ". ".join(filter(None, [film.title, kinds, film.overview]))


class SentenceEncoder:
    """Several threads may encode at once, each on one core."""

    def __init__(self, files: LanguageModel) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # it is on by default, and would start with the import
        try:
            import onnxruntime  # slow to load, and many messages do without
        except ImportError as error:
            raise FilmkinError(
                "onnxruntime cannot be loaded; on Windows it needs Microsoft's Visual C++ Redistributable."
                " Set FILMKIN_LANGUAGE_MODEL=0 to do without the language model."
            ) from error
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()  # for the Windows builds that ignore the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, _FATAL
        try:
            tokenizer = Tokenizer.from_file(str(files.tokenizer))
            tokenizer.truncation, tokenizer.padding = Truncation(_MOST_TOKENS), None
            self._tokenizer = tokenizer.compile()
            self._session = onnxruntime.InferenceSession(files.network, options, ["CPUExecutionProvider"])
            self.encode([""])
        except Exception as error:  # neither library has a narrower class
            raise FilmkinError(
                f"The language model in {files.tokenizer.parent} is damaged, or is not all-MiniLM-L6-v2;"
                " delete that folder's model and run `filmkin fetch language-model`."
            ) from error

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text: the mean of its tokens'.

        Texts go through one at a time. The network scales its numbers by batch, so a batch would change each result.
        """
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for place, text in enumerate(texts):
            tokens = np.array([self._tokenizer.encode(text).ids], np.int64)
            inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": 0 * tokens}
            vectors[place] = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def loaded_encoder(files: LanguageModel) -> SentenceEncoder:
    """Loads at the first call. A second thread waits for the first."""
    with _loading:
        return _loaded(files)


@lru_cache(1)
def _loaded(files: LanguageModel) -> SentenceEncoder:
    return SentenceEncoder(files)


@lru_cache(_REMEMBERED)
def encoded_message(files: LanguageModel, text: str) -> np.ndarray:
    vector = loaded_encoder(files).encode([text])[0]
    vector.flags.writeable = False
    return vector
