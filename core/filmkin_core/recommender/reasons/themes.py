"""Which keywords tell what kind of film one is."""

import re

from filmkin_core.prediction.features import FeatureStore
from filmkin_core.text.words import stem, words

# These tell how a film came about, or its scale or decade. The list is model-written.
_INCIDENTAL = re.compile(
    r"based on .*|sequel|prequel|remake|reboot|.*stinger|3d|epic|\d{4}s"
    r"|(woman|female) director|(independent|cult) film",
    re.IGNORECASE,
)
_LEAST_COHERENCE = 0.32  # below it are keywords such as "paris" and "friendship", which films of every genre have


def is_theme(store: FeatureStore, keyword: int) -> bool:
    return not _INCIDENTAL.fullmatch(store.catalogue.keywords.names[keyword])


def is_kind(store: FeatureStore, keyword: int) -> bool:
    """Whether a keyword is enough by itself to say what a film is like."""
    return is_theme(store, keyword) and store.keyword_coherence[keyword] >= _LEAST_COHERENCE


def distinct_names(names: list[str]) -> list[str]:
    """Without those that repeat a word of an earlier one, as "Prison" does after "Prison Drama"."""
    kept, said = [], set[str]()
    for name in names:
        if said.isdisjoint(stems := stem(words(name))):
            kept.append(name)
            said.update(stems)
    return kept
