"""Questions about one film, which get a short answer and that film's line: "who directed Heat", "how long is 3"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from filmkin_core.chat import arguments, facts
from filmkin_core.chat.commands.browsing import facts_of
from filmkin_core.chat.context import Context
from filmkin_core.chat.quoting import from_reviews
from filmkin_core.replies import FilmLine, Offer, Reply
from filmkin_core.retrieval.quotes import Quoter, terms
from filmkin_core.text.english import COURTESY, word_set
from filmkin_core.text.genres import GENRES
from filmkin_core.text.lexicon import MOODS
from filmkin_core.text.words import fold, tidied, words

_LONGEST = 160  # characters
_LONGEST_UNKNOWN_TITLE = 5  # words
_SUGGESTIONS = 3
_EFFORT = 10  # times as many reviews are read as for a film in a list
_POLITE = re.compile(
    rf"(?:(?:{COURTESY}|hi|hello|and|but|hmm|do you know|tell me(?! about| more)|remind me"
    r"|i wonder)\b[ ,.!]*)*(?P<question>.+?)(?:[ ,]+(?:please|again|exactly|then|though|anyway))?[ ?!.]*",
    re.IGNORECASE,
)
_OPENS = re.compile(r"(?:who|what|which|when|where|how|is|was|are|does|did|do|have|has|would|will|should|can)", re.I)
_NOUN_FORMS = (
    r"(?:(?:who|what)(?:'?s| is| was| are| were) )?(?:the )?(?P<noun>\w+(?: \w+)??) (?:of|for|in) (?P<film>.+)",
    r"(?:(?:who|what)(?:'?s| is| was| are| were) )?(?P<film>.+)'s (?P<noun>\w+(?: \w+)?)",
)
_DESCRIBES = word_set("film films movie movies one ones something anything")  # these tell of a search, not a title
_KINDS = word_set("a an some any good") | GENRES.keys()  # and so do these, where nothing has a capital
_SERVICE = r"(?:netflix|hulu|mubi|hbo(?: max)?|max|disney(?: plus|\+)?|amazon(?: prime)?|prime(?: video)?|apple tv|tv)"


class Question(NamedTuple):
    """In a wording, FILM stands for the film, and IS for any way of writing " is" or " was"."""

    tell: facts.Telling
    nouns: str  # of "what is the … of FILM" and "FILM's …"
    wordings: str  # that can only be about a film
    loose: str = ""  # that are also said of other things, and so count only for a well-known or listed film


class Asked(NamedTuple):
    """One reading of a message."""

    tell: facts.Telling
    film: str
    loose: bool
    person: str = ""
    quality: str = ""  # a mood or genre


_QUESTIONS = (
    Question(facts.watchlist, "", "(?:is|do i have|have i got) FILM (?:on|in) my watch ?list"),
    Question(
        facts.outlook,
        "",
        "",
        "(?:would|will|do you think i(?:'d|'ll| would| will)?)(?: i)? (?:like|enjoy|love) FILM"
        "|should i (?:watch|see) FILM(?: tonight)?|is FILM for me",
    ),
    Question(
        facts.unknowable("where {} is streaming, showing or sold"),
        "showtimes, show times, cinema times",
        "(?:where|how) (?:(?:can|could|do) (?:i|we|you)|to) (?:watch|see|stream|rent|buy|download) FILM(?: online)?"
        "|(?:where|when|what time)IS FILM (?:streaming|showing|playing|available|on)(?: near me| tonight| today)?",
        f"(?:is|can i (?:watch|stream)) FILM (?:still )?(?:streaming|(?:available |streaming )?on {_SERVICE}"
        "|(?:showing |playing |out )?(?:in|at) (?:the )?(?:cinema|theater|theatre)s?)|can i stream FILM",
    ),
    Question(
        facts.unknowable("what {} cost or earned"),
        "box office, budget, gross",
        "how much (?:money )?did FILM (?:make|earn|gross|cost)(?: at the box office| to make)?",
    ),
    Question(
        facts.unknowable("who composed, shot or produced {}"),
        "composer, cinematographer, producer, editor",
        "who (?:(?:did|wrote|made|composed) the (?:music|score|soundtrack|cinematography) (?:for|of|in|to|on)"
        "|composed|scored|produced|edited) FILM",
    ),
    Question(
        facts.awards,
        "awards, oscars",
        "(?:(?:what|which|how many) (?:oscars|awards) )?(?:did|has) FILM (?:win|won)(?: .*)?"
        "|was FILM (?:ever )?nominated(?: for .*)?",
    ),
    Question(
        facts.age_rating,
        "age rating, certificate",
        r"is FILM (?:suitable|appropriate|ok|okay|safe|good) for (?:(?:my |the )?(?:kids|children)|(?:an?|my) \d+.*)"
        "|is FILM (?:kid|child|family).friendly|is FILM (?:rated (?:g|r|pg.*)|(?:g|r|pg.*).rated|pg(?:.?13)?)"
        "|whatIS FILM rated|what age (?:rating )?is FILM(?: for)?",
    ),
    Question(
        facts.studios,
        "studio, studios, production company",
        "(?:what|which) (?:studio|company) (?:made|produced|released|is behind) FILM",
    ),
    Question(
        facts.unknowable("that about {}"),
        "ending, trailer",
        "how does FILM end|what happens at the end of FILM|whereIS FILM (?:filmed|shot|set)",
        "(?:who (?:dies|plays .+?)|does .+? die|(?:is|are) there (?:any |much |a lot of |an? )?[a-z]+) in FILM"
        "|does FILM have an? (?:sequel|prequel|(?:happy|sad) ending)|is there a sequel to FILM",
    ),
    Question(
        facts.director,
        "director, directors",
        "who (?:directed|directs|made) FILM|whoIS FILM (?:directed )?by|did .+ direct FILM",
    ),
    Question(
        facts.writers, "writer, writers, screenwriter", "who wrote (?:the (?:script|screenplay) (?:for|of) )?FILM"
    ),
    Question(
        facts.cast,
        "cast, actors, stars, star, lead, lead actor, lead actress, main actor, main actress",
        "who (?:stars|starred|acts|acted|plays) in FILM",
        r"(?:whoIS|(?:what|which) actors are|(?:is|was) (?P<person>(?!there |it )\S+(?: \S+){0,2}?)) in FILM",
    ),
    Question(
        facts.runtime,
        "runtime, run time, running time, length, duration",
        "how (?:long|many (?:minutes|hours))(?:IS FILM| does FILM (?:run|last)| FILM is)",
        "is FILM (?:very |too |a )?(?:long|short)(?: film| movie)?",
    ),
    Question(
        facts.year,
        "release date, release year",
        "(?:when|(?:what|which) year)(?: did FILM come out| FILM came out|IS FILM (?:released|made|out|from))",
        "(?:(?:what|which) year|how old)IS FILM",
    ),
    Question(facts.genres, "genre, genres", "what (?:genre|(?:kind|sort|type) of (?:film|movie))IS FILM"),
    Question(facts.languages, "language", "(?:what|which) languageIS FILM(?: in)?", "is FILM (?:in english|subtitled)"),
    Question(facts.countries, "country", "(?:where|(?:what|which) country)IS FILM (?:from|made)"),
    Question(
        facts.story,
        "plot, synopsis, premise, storyline",
        "",
        "whatIS FILM about|what FILM is about|what happens in FILM",
    ),
    Question(
        facts.reception,
        "rating, average rating",
        "",
        "(?:is|was) FILM (?:any |really |actually |a )?(?:good|great|bad|overrated)(?: film| movie)?"
        "|how (?:good )?is FILM|is FILM worth (?:it|watching|seeing|a watch)"
        "|what do (?:you|people|reviewers) think (?:of|about) FILM",
    ),
    Question(facts.genres, "", "", "is FILM (?:very |too |really |an? )?(?P<quality>[a-z-]+)(?: film| movie)?"),
)


def answer(context: Context, text: str) -> Reply | None:
    """None unless the whole message is such a question, and is not itself a title."""
    if len(text) > _LONGEST or not (polite := _POLITE.fullmatch(tidied(text))):
        return None
    for asked in _readings(polite["question"]):
        if context.model.search.find(text).exact:
            return None
        if asked.quality and asked.quality not in MOODS and asked.quality not in GENRES:
            continue
        if (row := _film(context, asked)) is not None:
            return _told(context, asked, row)
        if not asked.loose:
            return _without_film(context, asked)
    return None


def _readings(sentence: str) -> Iterator[Asked]:
    for form in _NOUN_FORMS:
        if match := re.fullmatch(form, sentence, re.IGNORECASE):
            for question in _QUESTIONS:
                if match["noun"].casefold() in question.nouns.split(", "):
                    yield Asked(question.tell, match["film"], loose=not _OPENS.match(sentence))
    for question in _QUESTIONS if _OPENS.match(sentence) else ():
        for wordings, loose in ((question.wordings, False), (question.loose, True)):
            if wordings and (match := _compiled(wordings).fullmatch(sentence)):
                parts = {name.rstrip("0123456789"): part for name, part in match.groupdict().items() if part}
                yield Asked(
                    question.tell, parts["film"], loose, parts.get("person", ""), fold(parts.get("quality", ""))
                )


@cache
def _compiled(wordings: str) -> re.Pattern[str]:
    pattern = re.sub("FILM", lambda place: f"(?P<film{place.start()}>.+?)", wordings)
    return re.compile(pattern.replace("IS", "(?:'?s| is| was)"), re.IGNORECASE)


def _film(context: Context, asked: Asked) -> int | None:
    """A title may have a slip, where the question can only be about a film."""
    titles = context.model.search.titles
    for text in dict.fromkeys([asked.film, arguments.bare_title(asked.film)]):
        if (reference := arguments.spoken_reference(context, text)) is not None:
            return arguments.film(context, reference)
        if context.model.search.find(text).exact:
            row = arguments.film_to_read(context, f'"{text}"')
            is_plainly_a_title = (titles.is_known(row) and fold(text) not in GENRES) or not text.islower()
            if not asked.loose or is_plainly_a_title or row in context.rows(context.listed):
                return row
    if (asked.loose and asked.film.islower()) or _is_description(asked.film):
        return None
    return next((match.film for match in titles.find(asked.film) if titles.is_known(match.film)), None)


def _is_description(text: str) -> bool:
    said = words(text)
    is_a_kind = fold(text) in GENRES or (text.islower() and not _KINDS.isdisjoint(said))
    return len(said) > _LONGEST_UNKNOWN_TITLE or not _DESCRIBES.isdisjoint(said) or is_a_kind


def _told(context: Context, asked: Asked, row: int) -> Reply:
    film, [line] = facts_of(context, row), context.lines([row])
    line = replace(line, blurb="")  # the answer may be the story itself
    if asked.quality in MOODS:
        line = replace(line, quote=from_reviews(context, film.id, Quoter(terms([asked.quality])), effort=_EFFORT))
    line = in_hand(context, line)
    return Reply(
        asked.tell(facts.Subject(film, line, context.user is not None, asked.person)),
        films=(line,),
        offers=(Offer(f"/film {line.number}", "facts, reviews and similar films"),),
    )


def in_hand(context: Context, line: FilmLine) -> FilmLine:
    """A film of the last list keeps its number there. Any other starts a list of its own."""
    if line.id not in context.listed:
        return context.numbered([line])[0]
    context.focus = line.id
    return replace(line, number=context.number_of(line.id))


def _without_film(context: Context, asked: Asked) -> Reply | None:
    """None for "who directed the one with the shark", which is a search."""
    if _is_description(asked.film):
        return None
    nearest = context.model.search.find(asked.film).films[:_SUGGESTIONS]
    offers = tuple(Offer(f"/film {context.label(row)}") for row in nearest)
    return Reply(f'The library has no film called "{asked.film}".', offers=offers)
