"""The rules that read films out of a sentence: named in passing, in quotes, or after "like"."""

from filmkin_core.catalogue import Catalogue
from filmkin_core.query import cues, measures
from filmkin_core.query.credits import person
from filmkin_core.query.draft import Draft
from filmkin_core.query.names import is_everyday
from filmkin_core.query.tokens import PAUSE, is_quoted, untokenised
from filmkin_core.request import Request
from filmkin_core.retrieval import limits
from filmkin_core.retrieval.titles import Likeness, Match
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import KINDS
from filmkin_core.text.words import fold, words

_LONGEST_TITLE = 18  # words


def likeness(draft: Draft) -> bool:
    """Reads "like Heat and Collateral". What follows may turn out to be no film: "I like westerns"."""
    if not (cue := draft.take(cues.LIKENESS)):
        return False
    unlike = draft.negating = draft.negating or bool(cue["unlike"])
    if not _film(draft, expected=True):
        clause = draft.clause()
        if not person(draft) and cue["surely"] and clause and not _is_description(draft, clause):
            draft.fail("film", untokenised(clause))
        return True
    while link := draft.sees(cues.ANOTHER):
        start, draft.negating = draft.place, unlike
        draft.place += len(link[0].split())
        if not _film(draft, expected=False):
            draft.place, draft.negating = start, False
            break
    return True


def same_director(draft: Draft) -> bool:
    """Reads "by the director of Arrival", or "the same director" as the first film of the last list."""
    start, liked = draft.place, len(draft.like)
    if not (cue := draft.take(cues.SAME_DIRECTOR)):
        return False
    films = [*draft.named, *draft.like, *draft.listed]
    if cue["of"]:
        films = [draft.like.pop()] if _film(draft, expected=True) and len(draft.like) > liked else []
    directors = draft.catalogue.directors
    if not films or directors.first[films[0]] < 0:
        draft.place = start
        return False
    return draft.add(limits.person(directors.names[directors.first[films[0]]], ["directors"]), 0)


def title(draft: Draft) -> bool:
    """Reads a title in quotes, or one that could hardly be anything else."""
    names = draft.names
    if is_quoted(draft.word()):
        text = untokenised(draft.ahead(1))
        found = names.titles.find(text)
        if found and (found[0].likeness <= Likeness.SHORTENED or not all(map(names.is_word, words(text)))):
            return _add(draft, draft.named, found, 1)
        if len(draft.tokens) == 1:
            draft.notes.append(f'The library has no film called "{text}".')
        draft.tokens[draft.place : draft.place + 1] = words(text)
        return True
    for span in () if draft.describing or draft.word() == "like" else draft.spans(_LONGEST_TITLE):
        after = draft.word(len(span))
        if span[0].isdigit() and len(span) == 1 and (draft.place or after not in cues.JOINS or not draft.ahead(1, 1)):
            break  # a year, as in "comedy 1984"
        if after not in cues.PLURALS and (found := names.films_in_passing(span, after)):
            first_name = after != PAUSE and names.people_called([*span, after], surely=False)  # Juno Temple
            return not first_name and _add(draft, draft.named, found, len(span))
    return False


def misdating(catalogue: Catalogue, match: Match) -> str:
    return f"The library has no {catalogue.titles[match.film]} from that year; this is the nearest."


def _is_description(draft: Draft, clause: list[str]) -> bool:
    """Whether what follows "like" is "a warm hug" or "heist films", rather than a film that is not there."""
    plain = is_everyday(clause[0]) and clause[0] != "the"
    return plain or draft.word(len(clause)) in cues.PLURALS or draft.names.is_subject(" ".join(clause))


def _film(draft: Draft, expected: bool) -> bool:
    if _listed(draft):
        return True
    titles, kind = draft.names.titles, draft.among(KINDS)  # the words that could be a limit or a mood instead
    if not expected and (measure := measures.read(" ".join(draft.ahead(10)), draft.catalogue, adjectives=True)):
        kind = [] if draft.word().isdigit() and draft.word(-1) != PAUSE else draft.ahead(measure[1])
    for span in draft.spans(_LONGEST_TITLE):
        whole, text = draft.ends_clause(span) or is_quoted(span[0]), untokenised(span)
        found = titles.find(text) if whole and span[-1] not in cues.JOINS - cues.TITLE_ENDS else []
        found = found or titles.whole_matches(text)
        if not found or (len(span) <= len(kind) and not (expected and _is_plainly_a_title(draft, span, found[0]))):
            continue
        if text not in GENRES and _is_meant(draft, span, found[0], whole, expected):
            return _add(draft, draft.like, found, len(span))
    return False


def _is_plainly_a_title(draft: Draft, span: list[str], match: Match) -> bool:
    """After "like", whether a mood's words are more likely a film: "like Up", "like Date Night"."""
    titles = draft.names.titles
    return titles.is_famous(match.film) or (len(span) > 1 and match.exact and titles.is_known(match.film))


def _is_meant(draft: Draft, span: list[str], match: Match, whole: bool, expected: bool) -> bool:
    names, phrase = draft.names, " ".join(span)
    known, plain = names.titles.is_known(match.film), all(map(is_everyday, span))
    if is_quoted(span[0]) or (match.dated and match.likeness <= Likeness.SHORTENED):
        return True
    if names.person_outshines(span, match.film):
        return False
    if match.likeness <= Likeness.SHORTENED:
        if not whole:
            following = draft.word(len(span))
            return known and not plain and (is_everyday(following) or not following.isalpha() or len(span) > 1)
        return (known and (match.likeness <= Likeness.SPELLED or span[0] != "a")) or (expected and not plain)
    if plain or match.misdated or _starts_with_title(draft, span):
        return False
    if not all(map(names.is_word, span)):
        return True
    long_enough = len(phrase) > 7 or (expected and match.likeness == Likeness.FRAGMENT)
    benefit = 10 if len(span) > 1 else 1
    return (
        known
        and long_enough
        and benefit * names.share_of_fame(match.film) > names.usage.commonness(phrase, [match.film])
    )


def _starts_with_title(draft: Draft, span: list[str]) -> bool:
    """Whether the words are a known title and then more, rather than one title with a slip."""
    titles = draft.names.titles

    def is_title(part: list[str]) -> bool:
        return any(titles.is_known(match.film) for match in titles.whole_matches(untokenised(part)))

    breaks = [size for size in range(1, len(span)) if span[size] in cues.JOINS and is_title(span[:size])]
    garbled = not all(word == PAUSE or draft.names.is_word(word) for word in span)
    return any(not garbled or span[size] not in ("and", PAUSE) or is_title(span[size + 1 :]) for size in breaks)


def _listed(draft: Draft) -> bool:
    """Reads "3" or "the second one". A number past the end of the list may be a title, as "300" is."""
    reference = draft.sees(cues.LISTED)
    if not reference or not draft.ends_clause(span := reference[0].split()):
        return False
    number, titles = cues.list_number(reference[0], len(draft.listed)), draft.names.titles
    if 0 < number <= len(draft.listed):
        return _add(draft, draft.like, [Match(draft.listed[number - 1], Likeness.LITERAL, 1)], len(span))
    if number > 12 and any(titles.is_known(match.film) for match in titles.whole_matches(reference[0])):
        return False
    if not reference[0].isdigit() and not draft.listed and titles.whole_matches(reference[0]):
        return False
    draft.fail("film", reference[0])
    draft.notes[-1] = f"The last list has no film {number}." if draft.listed else "There is no list to refer to."
    return True


def _add(draft: Draft, into: list[int], found: list[Match], size: int) -> bool:
    catalogue = draft.catalogue
    dated = [match._replace(dated=True) for match in found if str(catalogue.year[match.film]) == draft.word(size)]
    best, size = (dated or found)[0], size + bool(dated)
    if draft.negating:
        name = catalogue.titles[best.film]
        sequels = draft.names.titles.holding(fold(name), 20).tolist() if len(name) > 6 else []
        typed = Request(like=(best.film,)).text(catalogue)
        return draft.add(limits.films(name, typed, [best.film, *sequels]), size)
    into.append(best.film)
    if best.misdated:
        draft.notes.append(misdating(catalogue, best))
    draft.respelled += best.likeness == Likeness.SLIP
    draft.namesakes[best.film] = [] if best.dated else draft.names.titles.namesakes(found)
    draft.place += size
    draft.last = None
    return True
