"""What follows /diary: a time, a title, a tag, the filters of any question, or else words of a title or a review."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from filmkin_core.chat.context import Context
from filmkin_core.chat.history import conditions, narrowing, own_lists, spans
from filmkin_core.chat.history.conditions import Criteria
from filmkin_core.chat.history.reading import VERB, CriteriaReader
from filmkin_core.errors import FilmkinError
from filmkin_core.replies import Offer, Offers, Reply
from filmkin_core.request import Request
from filmkin_core.retrieval import filters
from filmkin_core.text.genres import GENRES
from filmkin_core.text.phrases import count
from filmkin_core.text.words import fold

_LONGEST = 200  # characters
_TAGS_SHOWN = 40


def search(context: Context, text: str) -> Reply:
    """The first reading that finds anything is shown."""
    if len(text := " ".join(text.split())) > _LONGEST:
        raise FilmkinError(f"A search of the diary can hold at most {_LONGEST} characters.")
    if text.casefold() in ("tag", "tags", "by tag"):
        return _tags(context)
    diary = own_lists.diary(context)
    for criteria in _readings(context, text):
        if len((listing := narrowing.narrowed(context, diary, criteria)).places):
            reply = context.page(listing)
            is_also_a_tag = text.casefold() in context.tables.tags and not criteria.condition("tag")
            return replace(reply, offers=(*reply.offers, Offer(f"/diary tag {text}"))) if is_also_a_tag else reply
    span = spans.whole(text, date.today())
    return Reply(f"Your diary has nothing {span.label}." if span else f'Your diary has nothing for "{text}".')


def _readings(context: Context, text: str) -> Iterator[Criteria]:
    if span := spans.whole(text, date.today()):
        yield Criteria(conditions=(conditions.written(span),))
    if (found := context.model.search.find(text)).exact and fold(text) not in GENRES:
        yield _among(context.model.catalogue.titles[found.films[0]], found.films)
    yield Criteria(conditions=(conditions.tagged(text),))
    if span:
        return
    reader = CriteriaReader(context, f"{VERB} {text}")
    reader.read_records(in_diary=True)
    parsed = reader.parsed()
    criteria = reader.criteria(parsed, conditions.written)
    is_all_filters = criteria != Criteria() and not (criteria.request.description or criteria.request.named)
    if is_all_filters:
        yield criteria
    yield _among(f'"{text}" in the title', context.tables.titled(text))
    yield Criteria(conditions=(conditions.mentioning(text.strip('"“”'), as_phrase=text[0] in '"“'),))
    if parsed.mentions and not (is_all_filters or parsed.loose):  # a mood
        yield criteria


def _among(label: str, rows: list[int]) -> Criteria:
    return Criteria(Request(filters=(filters.films(label, label, rows),)))


def _tags(context: Context) -> Reply:
    if not (tags := context.tables.tags):
        return Reply("Your diary has no tags. The editor of /review has a field for them.")
    most_used = sorted(tags, key=lambda tag: (-len(tags[tag]), tag))[:_TAGS_SHOWN]
    offers = tuple(Offer(f"/diary tag {tag}", count(len(tags[tag]), "viewing")) for tag in most_used)
    return Reply(f"Your diary has {count(len(tags), 'tag')}.", blocks=(Offers("", offers),))
