"""Reads the criteria in some words: first those on the user's own records, and then the filters of any question."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date

from filmkin_core.chat.context import Context
from filmkin_core.chat.history import conditions, spans
from filmkin_core.chat.history.conditions import Condition, Criteria, Order
from filmkin_core.errors import FilmkinError
from filmkin_core.library import HIGHEST_STARS, LOWEST_STARS
from filmkin_core.query.measures import AT_LEAST, AT_MOST, OVER, UNDER
from filmkin_core.query.parse import Parse
from filmkin_core.text.numbers import NUMBERS, cardinal
from filmkin_core.text.stars import typed_stars

VERB = "\x00"  # stands where "I saw" or "my" was cut out. A message has no control characters
_HALF = 0.5
_COUNTS = NUMBERS | {"twenty": 20, "fifty": 50}
_COUNT = rf"[1-9]\d{{0,2}}|{'|'.join(_COUNTS)}"
_NUMBER = r"(?:\d\d?(?:[.,]\d|½)?|one|two|three|four|five)"
_OUT_OF = "(?:(?:/| out of )(?:5|10|five|ten))"
_NO_OTHER_UNIT = "(?! ?(?:hours?|hrs?|min|times|days?|weeks?|months?|years?|films|movies))"
_SCORE = rf"(?:an? )?({_NUMBER}(?: and a half)?{_OUT_OF}?|half(?: a)?|★{{1,5}}½?)(?![\w/]){_NO_OTHER_UNIT}"
_NEEDS_NO_UNIT = "(?<=[★½])|(?<=/5)|(?<=/10)|(?<= of 5)|(?<= of 10)"  # after ★★★★, 4½ or 8/10
_STARS = rf"(?:[ -]?(?:stars?|starred)\b| ?[★*]|{_NEEDS_NO_UNIT})"
_MORE = r"(?: (?:or|and) (?:more|higher|better|above|up|over)| ?\+)"
_LESS = " (?:or|and) (?:less|lower|worse|below|under)"
_FILMS = "films?|movies?|ones?"
_NOT = r"(?:(?:did|have|has)(?:n'?t| not)(?: i)?|not|never|no|without|non|un)[ -]?(?:been |yet |a |any )?"
_WROTE = (
    r"mention(?:s|ed|ing)?|sa(?:ys?|id|ying)|contain(?:s|ing)?|(?:wrote|writ(?:e|ten)|talk(?:s|ed|ing)?)(?: about)?"
    r"|(?:with|has|use[sd]?) the (?:words?|phrase)|called (?:it|something)|complain(?:ed|s)? about"
    r"|(?:(?<=review )|(?<=reviews ))(?:about|with)"
)
_IN_REVIEW = r"(?: in (?:an?|my|the|one of my|any(?: of my)?) (?:reviews?|diary|notes?))?"
_ORDERS: dict[Order, str] = {
    "worst": r"worst|lowest|least(?: favou?rites?)?(?<!at least)|bottom",
    "most watched": r"most[ -](?:re-?)?(?:watched|seen)|(?:the )?most (?:often|times)",
    "best": r"best(?! picture| act| direct| friend)|highest|top|favou?rites?|faves?|favs?|greatest",
    "latest": "most recent(?:ly)?|latest|last|recently|lately|recent(?= (?:viewings|watches|ratings|reviews))",
    "longest": "longest",
    "shortest": "shortest",
    "oldest": "oldest",
    "newest": "newest",
    "earliest": "(?:very )?first(?! time)|earliest",
}
_RELEASED = re.compile(r"(?:made|released|came out|set|filmed)\W*$", re.IGNORECASE)
_OF_YEAR = re.compile(r"(?:from|of) \S+(?: year)?", re.IGNORECASE)  # "from 1999", and not "in 1999"
_OWN_DOING = re.compile(  # by the stems of its verbs
    rf"(?i){VERB}.*\b(?:(?:re)?watch|see|saw|log|view|rat|gave|give|review|wr|add|put|lik|lov|hat|tag)"
)
_OCCASION = re.compile(r"\b(?:(?:at|on)(?: the| an?| my)?|with my|with(?= [A-Z])) (?!all$)(?P<tag>[^\W\d]+)$")
_FILM_NOUN = re.compile(rf"(?i)\b(?:{_FILMS}|only|just)\b")
_FIRST_DIARIES = 2000  # an earlier year is one of release, unless the user's records go back to it


class CriteriaReader:
    """Each step cuts what it has read out of `text`."""

    def __init__(self, context: Context, text: str) -> None:
        self._context = context
        self.text = text
        self.conditions: dict[str, Condition] = {}
        self.span: spans.Span | None = None
        self.order: Order | None = None
        self.count: int | None = None

    def cut(self, pattern: str) -> re.Match[str] | None:
        if match := re.search(rf"(?<![\w.])(?:{pattern})(?!\w)", self.text, re.IGNORECASE):
            self._cut_out(match.start(), match.end())
        return match

    def _cut_out(self, start: int, stop: int) -> None:
        verb = VERB if VERB in self.text[start:stop] else ""
        self.text = " ".join(f"{self.text[:start]} {verb} {self.text[stop:]}".split())

    def add(self, condition: Condition) -> None:
        self.conditions[condition.kind] = condition

    def read_records(self, own_stars: bool = True, in_diary: bool = False) -> None:
        """Without `own_stars`, stars are left to mean the crowd's. `in_diary`, "from last year" is when it was seen."""
        if phrase := self.cut(rf"(?:{_WROTE}|about|with) [\"“](.+?)[\"”]{_IN_REVIEW}"):
            self.add(conditions.mentioning(phrase[1], as_phrase=True))
        self._read_named_tag()
        self._read_span(in_diary)
        if said := self.cut(rf"(?:(?:that|which|where|in which) )?(?:i )?(?:{_WROTE}) (?!{VERB})(.+?){_IN_REVIEW}$"):
            self.add(conditions.mentioning(re.sub("(?i)^(?:an?|the|the word) ", "", said[1]).strip(f"{VERB} ")))
        if own_stars:
            self._read_stars()
        if own_stars or not re.search(r"\d.*(?:stars|imdb)|rated \D*\d", self.text):
            self._read_marks()
        by_day = in_diary and re.search("(?i)(?:oldest|newest) first", self.text)
        self._read_order()
        if by_day:
            self.order = "earliest" if self.order == "oldest" else "latest"

    def _read_named_tag(self) -> None:
        """One of the user's tags, after a word that says so or as in "at the cinema"; or else any word so marked."""
        marked = r"(?:(?:with|under|by) (?:the |my )?)?tag(?:ged)?(?: as| with)?[: ] ?[\"“#]?|#(?=[^\W\d])|#(?=\d+\w)"
        typed = self.text.casefold()
        for tag in sorted((tag for tag in self._context.tables.tags if tag in typed), key=len, reverse=True):
            occasion = "" if re.match("(?:with|at|on|in) ", tag) else "(?:with|at|on|in) (?:the |an? |my )?"
            leads = marked if tag.isdigit() or tag in spans.FEASTS else f"{marked}|{occasion}"
            if self.cut(rf"(?:{leads}){re.escape(tag)}[\"”]?|{re.escape(tag)} tag"):
                return self.add(conditions.tagged(tag))
        if other := self.cut(rf"(?:{marked})((?<=[\"“])[^\"”]+|[^\s{VERB}]+)[\"”]?"):
            self.add(conditions.tagged(other[1]))

    def read_occasion(self) -> None:
        """Where or with whom a film was seen, which only a tag could tell: "on a plane", "with my mum", "with Sam"."""
        occasion = _OCCASION.search(self.text)
        if occasion and not self._context.model.search.parse(occasion[0], []).mentions:
            self._cut_out(*occasion.span())
            self.add(conditions.tagged(occasion["tag"]))

    def _read_span(self, in_diary: bool) -> None:
        for found in spans.find(self.text, date.today()):
            before, said = self.text[: found.start], self.text[found.start : found.stop]
            if not (_RELEASED.search(before) or (found.could_be_release and self._is_release(before, said, in_diary))):
                self.span = found.span
                return self._cut_out(found.start, found.stop)

    def _is_release(self, before: str, said: str, in_diary: bool) -> bool:
        """Whether years say when a film came out, as in "2025 horror I saw", and not as in "horror I saw in 2025"."""
        years = [int(year) for year in re.findall(r"\d{4}", said)]
        if not years:  # "last year"
            return bool(_OF_YEAR.fullmatch(said)) and not in_diary
        if max(years) < min(_FIRST_DIARIES, self._context.tables.first_year):
            return True
        if in_diary:
            return VERB not in before or bool(_OF_YEAR.fullmatch(said) and _FILM_NOUN.search(self.text))
        if said.isdigit() and re.search(r"(?i)\b(?:watch|watched|see|saw)\W*$", before) and self.text.endswith(said):
            return False  # "what did I watch 2025"
        follows_verb = bool(_OWN_DOING.search(before)) or not before
        return not follows_verb or said.isdigit() or bool(_OF_YEAR.fullmatch(said))

    def _read_stars(self) -> None:
        """After "rated" or "gave", a number needs no "stars"."""
        has_verb = re.search(r"(?i)\b(?:rat(?:ed?|ings?)|gave|given?|scored?)\b", self.text)
        unit = f"{_STARS}?" if has_verb else _STARS
        bounds: dict[str, Callable[..., Condition]] = {
            rf"(?:between |from )?{_SCORE}(?: stars?)?(?: (?:and|to|or) |-){_SCORE}{unit}": _between,
            f"{AT_LEAST} {_SCORE}{unit}": lambda least: conditions.stars(least, None),
            f"{AT_MOST} {_SCORE}{unit}": lambda most: conditions.stars(None, most),
            f"(?:{OVER}|better than) {_SCORE}{unit}": lambda low: conditions.stars(low + _HALF, None),
            f"(?:{UNDER}|(?:lower|worse|fewer) than) {_SCORE}{unit}": lambda high: conditions.stars(None, high - _HALF),
            f"{_SCORE}(?:{unit}{_MORE}|{_MORE}{_STARS})": lambda least: conditions.stars(least, None),
            f"{_SCORE}(?:{unit}{_LESS}|{_LESS}{_STARS})": lambda most: conditions.stars(None, most),
            f"{_SCORE}{_STARS}|(?<!top )(?<!last )(?<!first )(?<!^){_SCORE}{unit}(?! best| worst| high| low)": _between,
            "(?:full|top) marks|a perfect score": lambda: _between(HIGHEST_STARS),
        }
        for pattern, make in bounds.items():
            if match := self.cut(pattern):
                self.add(make(*(_stars_in(score) for score in match.groups() if score)))
                return

    def _read_marks(self) -> None:
        if times := self.cut(rf"(at least |more than )?(?:(twice)|({_COUNT}) times)(?: or more)?"):
            least = 2 if times[2] else cardinal(times[3], **_COUNTS)
            self.add(conditions.seen_at_least(least + (times[1] or "").startswith("more")))
        if self.cut(rf"for the first time|first[ -](?:time )?(?:watches|viewings)|{_NOT}re-?watch(?:ed|es)?"):
            self.add(replace(conditions.REWATCHED.negation(), label="first viewings"))
        uses_likes = self._context.tables.films["liked"].any()
        marks = {
            r"(?:did(?:n'?t| not)(?: i)?|not) (?:like|enjoy)|hated?|disliked?|badly|poorly": conditions.DISLIKED,
            r"re-?watch(?:ed|es)?|more than once|multiple times|again": conditions.REWATCHED,
            r"loved?(?! stor)|adored?": conditions.LOVED,
            r"enjoy(?:ed)?|highly": conditions.ENJOYED,
            rf"liked|likes|hearted|favou?rited|(?:(?<={VERB} )|did i )like": conditions.HEARTED
            if uses_likes
            else conditions.ENJOYED,
            r"review(?:s|ed)?|wr(?:ote|ite|itten)(?! by)(?: about)?": conditions.REVIEWED,
            rf"(?:(?:on|in|to|from) )?(?:(?:my|the|{VERB}) )?watch ?list": conditions.ON_WATCHLIST,
            r"(?:rat(?:ed?|ings?)|gave|given?|scored?|stars)(?! (?:g|pg|r|nc)\b)(?<!\br.rated)": conditions.RATED,
        }
        for pattern, condition in marks.items():
            while match := self.cut(rf"(?P<no>{_NOT}(?:{VERB} )?)?(?:{pattern})"):
                if not (condition is conditions.RATED and "stars" in self.conditions):
                    self.add(condition.negation() if match["no"] else condition)

    def _read_order(self) -> None:
        opinions = {conditions.ENJOYED, conditions.LOVED, conditions.HEARTED} & set(self.conditions.values())
        if self.cut(r"(?<!at )(?:the )?most(?=$| in| of)"):
            self.order = "best" if opinions else "worst" if "stars" in self.conditions else "most watched"
        for order, words in _ORDERS.items():
            if match := self.cut(rf"(?:the )?(?:({_COUNT}) )?(?:{words})(?: ({_COUNT}))?(?: first)?"):
                self.order = self.order or order
                if number := match[1] or match[2]:
                    self.count = cardinal(number, **_COUNTS)
                elif order in ("latest", "earliest") and re.search(r"(?i)\b(?:film|movie|one|thing)\b", self.text):
                    self.count = 1
        if self.order in ("best", "worst"):
            self.conditions = {kind: each for kind, each in self.conditions.items() if each not in opinions}

    def parsed(self) -> Parse:
        """What is left, read as any question is."""
        text = re.sub(rf"(?i)\b(?:{_FILMS})\b", "films", " ".join(self.text.replace(VERB, " ").split()))
        return self._context.model.search.parse(text, self._context.rows(self._context.listed))

    def criteria(self, parsed: Parse, when: Callable[[spans.Span], Condition] = conditions.watched) -> Criteria:
        """In a question about a list, every mention is a requirement. `when` says what a span of time is about."""
        request = parsed.request
        moods = [each.value for each in parsed.mentions if isinstance(each.value, str)]
        described = [*parsed.loose, *(mood for mood in moods if mood not in request.avoided)]
        request = replace(
            request,
            filters=request.filters + request.wishes,
            wishes=(),
            description=" ".join(described),
            best=False,
            recalling=False,
            count=self.count or request.count,
        )
        found = [each for each in self.conditions.values() if not self._is_implied(each, when)]
        return Criteria(request, (*found, when(self.span)) if self.span else tuple(found), self.order)

    def _is_implied(self, condition: Condition, when: Callable[[spans.Span], Condition]) -> bool:
        if condition == conditions.RATED:
            return self.order in ("best", "worst") or bool(self.span and when is conditions.rated)
        return condition == conditions.REVIEWED and "words" in self.conditions


def _between(*scores: float) -> Condition:
    return conditions.stars(min(scores), max(scores))


def _stars_in(score: str) -> float:
    """A number above five is out of ten."""
    text = re.sub("[a-z]+", lambda word: str(NUMBERS.get(word[0], word[0])), score.casefold())
    text = re.sub("^half(?: a)?", "0.5", text).replace(" and a half", ".5").replace(" out of ", "/")
    stars = 1 if text == "★" else typed_stars(text) or 0
    stars = stars / 2 if stars > HIGHEST_STARS else stars
    if not LOWEST_STARS <= stars <= HIGHEST_STARS:
        raise FilmkinError(f"A rating is 0.5 to 5 stars, and {score} is not.")
    return stars
