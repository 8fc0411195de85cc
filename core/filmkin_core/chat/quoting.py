"""The passage that is shown under a film, in support of the request. No passage is better than a poor one."""

from collections.abc import Sequence
from dataclasses import replace

from filmkin_core.catalogue import Film
from filmkin_core.chat.context import Context
from filmkin_core.replies import FilmLine
from filmkin_core.retrieval.quotes import MOOD_TERMS, Quoter, opening
from filmkin_core.store import films as stored
from filmkin_core.store.reviews import RatedText, favourable

_FAVOURABLE = 3.5  # stars
_REVIEWED_FILMS = 10  # at the top of a list; the rest go by their overviews, which are quicker to read
_REVIEWS_READ = 20  # of each film
_REVIEWS_TRIED = 3  # of those that hold a term
_MOOD_TERMS_SOUGHT = 6
_SUBJECT_TERMS = 2  # more are a plot, of which a single word in a review is only chance


def with_quotes(context: Context, lines: Sequence[FilmLine], terms: Sequence[str], recalling: bool) -> list[FilmLine]:
    """Reviews speak for a mood, and the overview for a plot. A film that is being recalled always shows its story."""
    moods = [term for term in terms if term in MOOD_TERMS]
    words = [term for term in terms if term not in MOOD_TERMS]
    in_reviews = Quoter(moods[:_MOOD_TERMS_SOUGHT] or (words if len(words) <= _SUBJECT_TERMS else []))
    in_stories, in_themes = Quoter(terms if recalling else words), Quoter(terms)
    films = stored.films(context.db, [line.id for line in lines])

    def passage(film: Film, read_reviews: bool) -> str:
        story = in_stories.in_story(film.overview)
        if recalling:
            return _labelled("Story", story.text if story else opening(film.overview))
        story_suffices = story and (not moods or story.terms > 1)
        if read_reviews and not story_suffices and (said := from_reviews(context, film.id, in_reviews)):
            return said
        if story:
            return _labelled("Story", story.text)
        keywords = film.keywords.split("|") if in_themes.uses(film.keywords) else []
        return _labelled("Themes", ", ".join(filter(in_themes.uses, keywords)))

    return [
        replace(line, quote=passage(films[line.id], place < _REVIEWED_FILMS))
        for place, line in enumerate(lines)
        if line.id in films
    ]


def from_reviews(context: Context, film: int, quoter: Quoter, effort: int = 1) -> str:
    """What someone who liked the film wrote with the terms, or nothing."""
    if not quoter.terms:
        return ""
    read, tried = effort * _REVIEWS_READ, effort * _REVIEWS_TRIED
    for review in favourable(context.db, film, quoter.first_words, _FAVOURABLE, read, tried, context.muted):
        if (passage := quoter.in_review(review.text)) and _is_favourable(context, review):
            return f"“{passage.text}” (sample)" if review.sample else f"“{passage.text}”"
    return ""


def _is_favourable(context: Context, review: RatedText) -> bool:
    model = context.model
    stars = review.rating or model.recommender.implied_stars(model.vocabulary.numbers(review.text))
    return (stars or 0) >= _FAVOURABLE


def _labelled(label: str, text: str) -> str:
    return f"{label}: {text}" if text else ""
