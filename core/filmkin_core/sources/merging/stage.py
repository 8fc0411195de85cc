"""Bringing data sets into the library."""

from collections.abc import Sequence

from filmkin_core.sources.datasets import Batch
from filmkin_core.sources.matching.matcher import Matcher
from filmkin_core.sources.merging.films import bring_films
from filmkin_core.sources.merging.reviews import bring_reviews
from filmkin_core.sources.report import Tally
from filmkin_core.store.known import known_films
from filmkin_core.store.staging import Staging


def stage(batches: Sequence[Batch], staging: Staging, tally: Tally) -> Matcher:
    """Returns a matcher over the library as it will be once the staging is finished."""
    known = known_films(staging.db)
    matcher = Matcher(known)
    if not batches:
        return matcher
    for batch, own in zip(batches, bring_films(batches, known, matcher, staging, tally), strict=True):
        bring_reviews(batch, own, matcher, staging, tally)
    return matcher
