"""The rules that read films out of a sentence: named in passing, in quotes, or after "like"."""

from filmkin_core.catalogue import Catalogue
from filmkin_core.query import cues, measures
from filmkin_core.query.credits import person
from filmkin_core.query.names import is_everyday
from filmkin_core.query.state import ParserState
from filmkin_core.query.tokens import PAUSE, is_quoted, untokenised
from filmkin_core.request import Request
from filmkin_core.retrieval import filters
from filmkin_core.retrieval.title_index import MatchLevel, TitleMatch
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import KINDS
from filmkin_core.text.words import fold, words

_LONGEST_TITLE = 18  # words


def likeness(state: ParserState) -> bool:
    """Reads "like Heat and Collateral". What follows may turn out to be no film: "I like westerns"."""
    if not (cue := state.take(cues.LIKENESS)):
        return False
    unlike = state.negating = state.negating or bool(cue["unlike"])
    if not _film(state, expected=True):
        clause = state.clause()
        if not person(state) and cue["surely"] and clause and not _is_description(state, clause):
            state.fail("film", untokenised(clause))
        return True
    while link := state.sees(cues.ANOTHER):
        start, state.negating = state.place, unlike
        state.place += len(link[0].split())
        if not _film(state, expected=False):
            state.place, state.negating = start, False
            break
    return True


def same_director(state: ParserState) -> bool:
    """Reads "by the director of Arrival", or "the same director" as the first film of the last list."""
    start, liked = state.place, len(state.like)
    if not (cue := state.take(cues.SAME_DIRECTOR)):
        return False
    films = [*state.named, *state.like, *state.listed]
    if cue["of"]:
        films = [state.like.pop()] if _film(state, expected=True) and len(state.like) > liked else []
    directors = state.catalogue.directors
    if not films or directors.first[films[0]] < 0:
        state.place = start
        return False
    return state.add(filters.person(directors.names[directors.first[films[0]]], ["directors"]), 0)


def title(state: ParserState) -> bool:
    """Reads a title in quotes, or one that could hardly be anything else."""
    names = state.names
    if is_quoted(state.word()):
        text = untokenised(state.ahead(1))
        found = names.titles.find(text)
        if found and (found[0].level <= MatchLevel.SHORTENED or not all(map(names.is_word, words(text)))):
            return _add(state, state.named, found, 1)
        if len(state.tokens) == 1:
            state.notes.append(f'The library has no film called "{text}".')
        state.tokens[state.place : state.place + 1] = words(text)
        return True
    for span in () if state.describing or state.word() == "like" else state.spans(_LONGEST_TITLE):
        after = state.word(len(span))
        if span[0].isdigit() and len(span) == 1 and (state.place or after not in cues.JOINS or not state.ahead(1, 1)):
            break  # a year, as in "comedy 1984"
        if after not in cues.PLURALS and (found := names.films_in_passing(span, after)):
            first_name = after != PAUSE and names.people_called([*span, after], surely=False)  # Juno Temple
            return not first_name and _add(state, state.named, found, len(span))
    return False


def misdating(catalogue: Catalogue, match: TitleMatch) -> str:
    return f"The library has no {catalogue.titles[match.film]} from that year; this is the nearest."


def _is_description(state: ParserState, clause: list[str]) -> bool:
    """Whether what follows "like" is "a warm hug" or "heist films", rather than a film that is not there."""
    plain = is_everyday(clause[0]) and clause[0] != "the"
    return plain or state.word(len(clause)) in cues.PLURALS or state.names.is_subject(" ".join(clause))


def _film(state: ParserState, expected: bool) -> bool:
    if _listed(state):
        return True
    titles, kind = state.names.titles, state.among(KINDS)  # the words that could be a filter or a mood instead
    if not expected and (measure := measures.read(" ".join(state.ahead(10)), state.catalogue, adjectives=True)):
        kind = [] if state.word().isdigit() and state.word(-1) != PAUSE else state.ahead(measure[1])
    for span in state.spans(_LONGEST_TITLE):
        whole, text = state.ends_clause(span) or is_quoted(span[0]), untokenised(span)
        found = titles.find(text) if whole and span[-1] not in cues.JOINS - cues.TITLE_ENDS else []
        found = found or titles.whole_matches(text)
        if not found or (len(span) <= len(kind) and not (expected and _is_plainly_a_title(state, span, found[0]))):
            continue
        if text not in GENRES and _is_meant(state, span, found[0], whole, expected):
            return _add(state, state.like, found, len(span))
    return False


def _is_plainly_a_title(state: ParserState, span: list[str], match: TitleMatch) -> bool:
    """After "like", whether a mood's words are more likely a film: "like Up", "like Date Night"."""
    titles = state.names.titles
    return titles.is_famous(match.film) or (len(span) > 1 and match.exact and titles.is_known(match.film))


def _is_meant(state: ParserState, span: list[str], match: TitleMatch, whole: bool, expected: bool) -> bool:
    names, phrase = state.names, " ".join(span)
    known, plain = names.titles.is_known(match.film), all(map(is_everyday, span))
    if is_quoted(span[0]) or (match.dated and match.level <= MatchLevel.SHORTENED):
        return True
    if names.person_outshines(span, match.film):
        return False
    if match.level <= MatchLevel.SHORTENED:
        if not whole:
            following = state.word(len(span))
            return known and not plain and (is_everyday(following) or not following.isalpha() or len(span) > 1)
        return (known and (match.level <= MatchLevel.SPELLED or span[0] != "a")) or (expected and not plain)
    if plain or match.misdated or _starts_with_title(state, span):
        return False
    if not all(map(names.is_word, span)):
        return True
    long_enough = len(phrase) > 7 or (expected and match.level == MatchLevel.FRAGMENT)
    benefit = 10 if len(span) > 1 else 1
    return (
        known
        and long_enough
        and benefit * names.share_of_popularity(match.film) > names.word_index.commonness(phrase, [match.film])
    )


def _starts_with_title(state: ParserState, span: list[str]) -> bool:
    """Whether the words are a known title and then more, rather than one title with a slip."""
    titles = state.names.titles

    def is_title(part: list[str]) -> bool:
        return any(titles.is_known(match.film) for match in titles.whole_matches(untokenised(part)))

    breaks = [size for size in range(1, len(span)) if span[size] in cues.JOINS and is_title(span[:size])]
    garbled = not all(word == PAUSE or state.names.is_word(word) for word in span)
    return any(not garbled or span[size] not in ("and", PAUSE) or is_title(span[size + 1 :]) for size in breaks)


def _listed(state: ParserState) -> bool:
    """Reads "3" or "the second one". A number past the end of the list may be a title, as "300" is."""
    reference = state.sees(cues.LISTED)
    if not reference or not state.ends_clause(span := reference[0].split()):
        return False
    number, titles = cues.list_number(reference[0], len(state.listed)), state.names.titles
    if 0 < number <= len(state.listed):
        return _add(state, state.like, [TitleMatch(state.listed[number - 1], MatchLevel.LITERAL, 1)], len(span))
    if number > 12 and any(titles.is_known(match.film) for match in titles.whole_matches(reference[0])):
        return False
    if not reference[0].isdigit() and not state.listed and titles.whole_matches(reference[0]):
        return False
    state.fail("film", reference[0])
    state.notes[-1] = f"The last list has no film {number}." if state.listed else "There is no list to refer to."
    return True


def _add(state: ParserState, into: list[int], found: list[TitleMatch], size: int) -> bool:
    catalogue = state.catalogue
    dated = [match._replace(dated=True) for match in found if str(catalogue.year[match.film]) == state.word(size)]
    best, size = (dated or found)[0], size + bool(dated)
    if state.negating:
        name = catalogue.titles[best.film]
        sequels = state.names.titles.holding(fold(name), 20).tolist() if len(name) > 6 else []
        typed = Request(like=(best.film,)).text(catalogue)
        return state.add(filters.films(name, typed, [best.film, *sequels]), size)
    into.append(best.film)
    if best.misdated:
        state.notes.append(misdating(catalogue, best))
    state.respelled += best.level == MatchLevel.SLIP
    state.namesakes[best.film] = [] if best.dated else state.names.titles.namesakes(found)
    state.place += size
    state.last = None
    return True
