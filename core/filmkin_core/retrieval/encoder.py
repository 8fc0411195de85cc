"""Sentence embeddings from all-MiniLM-L6-v2, a Sentence-BERT model (Reimers and Gurevych, 2019), run by onnxruntime."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from filmkin_core.catalogue import Film
from filmkin_core.numerics.linalg import normalised

DIMENSIONS = 384
NETWORK_FILE, TOKENIZER_FILE = "onnx/model_quantized.onnx", "tokenizer.json"
_MOST_TOKENS = 256  # the length that the model was published for; the rest of a text is left out


def film_text(film: Film) -> str:
    """What is encoded of a film."""
    kinds = ", ".join(filter(None, [film.genres, film.keywords])).replace("|", ", ")
    return ". ".join(filter(None, [film.title, kinds, film.overview]))


class SentenceEncoder:
    def __init__(self, folder: Path, threads: int = 1) -> None:
        import onnxruntime  # slow to load, and many messages do without
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        tokenizer.truncation, tokenizer.padding = Truncation(_MOST_TOKENS), None
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(folder / NETWORK_FILE, options, ["CPUExecutionProvider"])

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector for each text: the mean of its tokens'.

        Texts go through one at a time. The network scales its numbers by batch, so a batch would change each result.
        """
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for place, text in enumerate(texts):
            tokens = np.array([self._tokenizer.encode(text).ids], np.int64)
            inputs = {"input_ids": tokens, "attention_mask": np.ones_like(tokens), "token_type_ids": 0 * tokens}
            vectors[place] = self._session.run(None, inputs)[0][0].mean(axis=0)
        return normalised(vectors)
