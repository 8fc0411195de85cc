"""Chooses between a message's two readings: as a film's title, or as what its words say."""

from dataclasses import dataclass

from filmkin_core.query import cues
from filmkin_core.query.names import is_everyday
from filmkin_core.query.state import ParserState
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
from filmkin_core.text.lexicon import FILLERS, MOODS, STOP_WORDS
from filmkin_core.text.words import words

# How many times commoner than the film its words may be, for each match level, and still mean the film.
_BENEFIT = (300.0, 300.0, 8.0, 8.0, 3.0, 20.0)
_CAPITALS = 30  # times more, when typed with the title's own capitals
_POPULAR = 5e-5  # the share of popularity from which a title of everyday words is recognised
_FORGIVEN = 8  # letters from which a slip may turn a title into other real words


def means_title(text: str, match: TitleMatch, state: ParserState) -> bool:
    """Whether most people would mean the film. `state` is the other interpretation."""
    titles, typed = state.names.titles, words(text)
    return _Rivalry(
        match,
        state,
        typed[:-1] if match.dated or match.misdated else typed,
        known=titles.is_known(match.film),
        famous=titles.is_famous(match.film),
        capitals=text != text.lower() and text == state.catalogue.titles[match.film],
    ).title_wins()


@dataclass(frozen=True)
class _Rivalry:
    match: TitleMatch
    state: ParserState
    typed: list[str]  # without the year
    known: bool
    famous: bool
    capitals: bool

    def title_wins(self) -> bool:
        match, state, typed = self.match, self.state, self.typed
        if match.dated and (match.exact or (self._whole and self.known)):
            return True
        if (match.dated or match.misdated) and not cues.JOINS.isdisjoint(typed[-1:]):  # "free since 2010"
            return False
        if not self._whole and not cues.PLURALS.isdisjoint(typed[-1:]):
            return False
        if not self._whole and not (self.known or self._garbled) and not state.unknown:
            return False
        if state.like and not (self._whole or (self.known and self._garbled)):
            return False
        if state.unknown or (state.missing and (self._whole or self.known)):
            return True
        if len(typed) > 1 and self.capitals and (self.known or state.moods or len(state.filters) > 1):
            return True
        if len(typed) > 1 and self.known and match.exact and typed[0] == "the":
            return True
        if self._is_everyday and not (self._whole and (self.capitals or self._popular)):
            return False  # "something new", "a love story"
        wordy = len(typed) > 2 or typed[:1] == ["the"]
        if self.known and self._long_slip and wordy and all(each.kind == "person" for each in state.filters):
            return True
        if any(not state.names.is_subject(mood.text) for mood in state.moods):
            return self._beats_loose_words()
        return self._beats_request()

    @property
    def _whole(self) -> bool:
        return self.match.level <= MatchLevel.SHORTENED

    @property
    def _is_everyday(self) -> bool:
        """Whether the lexicon accounts for every word, just as it was typed."""
        state = self.state
        others = state.unknown or state.missing or state.respelled or state.named or state.like or state.people
        return "".join(self.typed).isalpha() and not others and all(mood.text in MOODS for mood in state.moods)

    @property
    def _popular(self) -> bool:
        return self.state.names.share_of_popularity(self.match.film) > _POPULAR

    @property
    def _long_slip(self) -> bool:
        return self.match.level == MatchLevel.SLIP and len(" ".join(self.typed)) >= _FORGIVEN

    @property
    def _garbled(self) -> bool:
        """Whether the message shows a slip: a word that was corrected, or that hardly any overview uses."""
        word_index = self.state.names.word_index
        odd = any(
            word.isalpha() and not is_everyday(word) and word_index.overviews_using(word) < 2 for word in self.typed
        )
        return self.match.level == MatchLevel.SLIP and (self.state.respelled > 0 or (odd and not self.state.like))

    def _beats_loose_words(self) -> bool:
        """The title wins unless its words are far commoner than the film is known."""
        names, level, phrase = self.state.names, self.match.level, " ".join(self.typed)
        reads_as_title = len(self.typed) > 1 and not STOP_WORDS.isdisjoint(self.typed) and not self.match.misdated
        if self.known and reads_as_title and (level <= MatchLevel.SPELLED or (self._long_slip and self._garbled)):
            return True
        benefit = _BENEFIT[level] * (_CAPITALS if self.capitals else 1)
        if level == MatchLevel.SLIP and self.state.respelled:
            phrase, benefit = " ".join(self.state.tokens), _BENEFIT[MatchLevel.SPELLED] * _CAPITALS
        elif level == MatchLevel.SLIP and not self._long_slip and names.word_index.commonness(phrase):
            return False
        elif level == MatchLevel.FRAGMENT and len(self.typed) == 1:
            benefit = 0.5
        elif level <= MatchLevel.SPELLED and len(self.typed) > 1:
            benefit /= 3  # a phrase that is in use is seldom used by chance
        unusual = level <= MatchLevel.SPELLED and names.word_index.texts_using(phrase) < 4
        return unusual or benefit * names.share_of_popularity(self.match.film) > names.word_index.commonness(
            phrase, [self.match.film]
        )

    def _beats_request(self) -> bool:
        """Against filters, people and familiar moods, only a known film stands a chance."""
        match, state, typed = self.match, self.state, self.typed
        parts = state.request.filters + state.request.moods
        as_written = self.known and (match.level <= MatchLevel.SPELLED or self._garbled)
        if state.named:
            return self._whole or as_written or not parts
        if match.misdated or match.dated:
            return False
        if not (parts or state.like or state.best):
            return as_written or (self.famous and match.exact) or (self.known and len("".join(typed)) > _FORGIVEN + 4)
        if len(parts) == 1 and typed[0] in ("from", "in", "made") and parts[0].kind in ("origin", "year"):
            return False
        padded = not FILLERS.isdisjoint(state.tokens[:1] + state.tokens[-1:]) and " ".join(typed) not in MOODS
        if len(parts) > 1 or state.like or padded:
            return as_written or (self.famous and self._whole)
        kind = parts[0].kind if parts else "best"
        if kind == "person" and match.level == MatchLevel.SLIP and not state.respelled and len(typed) == 1:
            return as_written and state.people[0].renown < _POPULAR  # Allen is no slip for Alien
        if kind == "person":
            return self.known and (as_written or match.exact) and not state.names.outshines(state.people[0], match.film)
        if kind in ("year", "runtime") and typed[0].isdigit():
            return (self.known and match.exact) or (self.famous and self._whole)
        return kind == "mood" and self.famous and (as_written or match.exact)
