"""What a request tells of every film in the library. Retrievers and signals both draw on it."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from filmkin_core.numerics.linalg import normalised
from filmkin_core.prediction.features import FeatureStore
from filmkin_core.relevance.concepts import without_occasion
from filmkin_core.relevance.likeness import Profiles
from filmkin_core.relevance.word_match import WordMatch
from filmkin_core.request import Asker, Filter, Request
from filmkin_core.retrieval.filters import columns
from filmkin_core.retrieval.meaning import Meaning
from filmkin_core.retrieval.word_index import WordIndex
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import MOODS

_MOST_SEEDS = 12
_MOST_SEEDS_OF_LIST = 100
USUAL_RUNTIME = 110  # minutes; it stands in for an unknown one
_FEW_WORDS = 4
_LEAST_WORD_SCORE, _LEAST_COSINE = 0.08, 0.25
_FITTING_WORD_SCORE, _FITTING_COSINE = 0.45, 0.35
# Every request is partly about asking for a film, which would favour films about films. Most of that is taken out.
_BARE_REQUEST = "Help me find the name of a movie I saw years ago, I remember a scene. Can you recommend some movies?"
_BARE_REQUEST_SHARE = 0.7
_SMALL_TALK = "Hi, how are you? I'm fine, thanks. Any suggestions?"
_USUAL_SMALL_TALK, _SMALL_TALK_SPREAD = 0.15, 0.2  # as cosines


@dataclass(frozen=True)
class RequestEvidence:
    store: FeatureStore
    word_index: WordIndex
    meaning: Meaning | None
    asker: Asker
    request: Request

    @cached_property
    def description(self) -> str:
        """Where a request gives only genres, they stand in, so that films that are mainly of them come first."""
        request = self.request
        if request.description or request.named or request.like:
            return request.description if request.recalling else without_occasion(request.description)
        return " ".join(each.text for each in request.filters if each.kind == "genre" and not each.negated)

    @cached_property
    def words(self) -> WordMatch:
        return WordMatch(self.word_index, self.description, len(self.store.catalogue))

    @cached_property
    def embedding(self) -> np.ndarray | None:
        """Of the description."""
        if not (self.meaning and self.description):
            return None
        vector, bare = self.meaning.encode(self.description), self.meaning.encode(_BARE_REQUEST)
        return normalised(vector - _BARE_REQUEST_SHARE * (vector @ bare) * bare)

    @property
    def small_talk(self) -> float:
        """How much the description sounds like small talk: 0 for a usual one, and about 2 for a greeting."""
        if not (self.meaning and self.description):
            return 0
        cosine = self.meaning.encode(self.description) @ self.meaning.encode(_SMALL_TALK)
        return float(cosine - _USUAL_SMALL_TALK) / _SMALL_TALK_SPREAD

    @cached_property
    def seeds(self) -> Profiles:
        """The films that the answer is to be like. Of a long list, they are an even sample."""
        films = np.array(self.request.named + self.request.like, np.intp)
        if self.request.liked_list and len(films):
            return self.profiles(films[:: math.ceil(len(films) / _MOST_SEEDS_OF_LIST)])
        return self.profiles(films[:_MOST_SEEDS])

    @cached_property
    def wishes(self) -> dict[Filter, np.ndarray]:
        """What each counts for, for each film. Several of a kind share their weight."""
        kinds = [wish.kind for wish in self.request.wishes]
        return {
            wish: wish.obeyed(self.store.catalogue, self.asker) * np.float32(kinds.count(wish.kind) ** -0.5)
            for wish in self.request.wishes
        }

    @cached_property
    def log_popularity(self) -> np.ndarray:
        """Zero for the best-known film."""
        logs = np.log1p(self.store.catalogue.popularity)
        return logs - logs.max()

    @property
    def is_a_few_words(self) -> bool:
        return 0 < len(self.description.split()) <= _FEW_WORDS

    def matches(self, films: np.ndarray) -> np.ndarray:
        """Whether each film has more than a trace of the description, in its words or its meaning."""
        matching = self.words.scores[films] >= _LEAST_WORD_SCORE
        if self.meaning and self.embedding is not None:
            matching |= self.meaning.plots.rows(films) @ self.embedding >= _LEAST_COSINE
        return matching

    def fits(self, films: np.ndarray) -> np.ndarray:
        """Whether the description is true of each film. This is stricter, for a list that no ranking will order."""
        fitting = self.words.scores[films] >= _FITTING_WORD_SCORE
        if self.meaning and self.embedding is not None:
            fitting |= self.meaning.plots.rows(films) @ self.embedding >= _FITTING_COSINE
        reviewed = np.pad(self.word_index.reviewed, (0, len(self.store.catalogue) - len(self.word_index.reviewed)))
        return fitting | (self._by_genre(films) & (reviewed[films] == 0))

    def _by_genre(self, films: np.ndarray) -> np.ndarray:
        """Whether each film is first of all of a genre that goes with the mood, for those that no review describes."""
        genres, moods = self.store.catalogue.genres, [each for each in self.words.concepts if each.kind == "mood"]
        names = [name for mood in moods for word in MOODS[mood.text][1] for name in GENRES.get(word, [word])]
        return np.isin(genres.first[films], columns(genres, names))

    def profiles(self, films: np.ndarray) -> Profiles:
        plots = self.meaning.plots.rows(films) if self.meaning else np.zeros((len(films), 1), np.float32)
        runtimes = self.store.catalogue.runtime[films]
        return Profiles(self.store.features(films), plots, np.log(np.where(runtimes > 0, runtimes, USUAL_RUNTIME)))
