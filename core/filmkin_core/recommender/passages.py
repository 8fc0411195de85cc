"""Finding a sentence of someone's reviews that is about a topic, such as the visuals or the acting."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from filmkin_core.prediction.review_text.lexicon import TOPICS
from filmkin_core.prediction.review_text.understanding import is_understood
from filmkin_core.text.aspects import is_quotable, sentences, untidiness
from filmkin_core.text.clauses import verdicts
from filmkin_core.text.opinion_words import ASPECTS
from filmkin_core.text.words import printable, stem, words

_SHORTEST, _IDEAL, _LONGEST = 4, 16, 40  # words; fewer make a heading, such as "Total score: A"
_ENOUGH = 8  # sentences on a topic, among which the best is chosen
_READ = 150_000  # characters of one person's reviews
_CUT_SHORT = re.compile(r"\.\.|…|\[")  # as critics' excerpts are
_NAMED, _JUDGED = 2, 1  # what a sentence is worth for naming its topic outright, and for giving a verdict on it
_MOST_TOPIC_WORDS = 3  # each of which is worth 1
_LEAST_WORTH = 2


class Remark(NamedTuple):
    """A review, or a sentence of one."""

    film: int  # the store's id
    text: str


@cache
def _topics_by_stem() -> dict[str, str]:
    return {each: topic for topic, listed in TOPICS.items() for each in stem(words(listed))}


@cache
def _plain_words() -> dict[str, str]:
    """For the topics that are no aspects: the words unstemmed, since "moving" is emotion and "move" is not."""
    return {word: topic for topic, listed in TOPICS.items() if topic not in ASPECTS for word in words(listed)}


def readable(reviews: Iterable[Remark]) -> Iterator[Remark]:
    """The first of them that are understood, up to a fixed amount of text."""
    read = 0
    for review in reviews:
        if is_understood(review.text):
            yield review
        if (read := read + len(review.text)) > _READ:
            return


def topic_counts(reviews: Iterable[Remark]) -> np.ndarray:
    """How many of their words fall under each topic."""
    topics = [_topics_by_stem().get(each) for review in reviews for each in stem(words(review.text))]
    return np.array([topics.count(topic) for topic in TOPICS])


def passages(reviews: Iterable[Remark], topics: Collection[str]) -> dict[str, Remark]:
    """The best whole sentence on each topic that has one. None is used twice."""
    found = defaultdict[str, list[tuple[float, Remark]]](list)
    for review in reviews:
        if not (wanted := [topic for topic in topics if len(found[topic]) < _ENOUGH]):
            break
        for sentence in filter(_stands_alone, (" ".join(printable(each).split()) for each in sentences(review.text))):
            for topic, worth in _topics_of(sentence, wanted):
                awkwardness = untidiness(sentence) + abs(len(sentence.split()) - _IDEAL) / _IDEAL
                found[topic].append((worth - awkwardness, Remark(review.film, sentence)))
    best: dict[str, Remark] = {}
    for topic in topics:
        if unused := [each for each in found[topic] if each[1] not in best.values()]:
            best[topic] = max(unused)[1]
    return best


def _stands_alone(sentence: str) -> bool:
    return _SHORTEST <= len(sentence.split()) <= _LONGEST and not _CUT_SHORT.search(sentence) and is_quotable(sentence)


def _topics_of(sentence: str, wanted: Collection[str]) -> Iterator[tuple[str, int]]:
    """Each with how plainly the sentence is about it. One loose word, such as "shot" or "role", is not enough."""
    said = words(sentence)
    touched = [_topics_by_stem().get(each) for each in set(stem(said))]
    for topic in wanted:
        if topic in touched and is_understood(sentence):
            judged = verdicts(sentence)
            is_named = topic in judged or topic in map(_plain_words().get, said)
            worth = _NAMED * is_named + _JUDGED * bool(judged.get(topic)) + min(touched.count(topic), _MOST_TOPIC_WORDS)
            if worth >= _LEAST_WORTH:
                yield topic, worth
