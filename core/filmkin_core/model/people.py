"""What can be seen of other people's ratings."""

from collections.abc import Collection

import numpy as np

from filmkin_core.library import PersonRatings
from filmkin_core.model.fitted import Model
from filmkin_core.prediction.neighbours.pool import NO_MEMBER
from filmkin_core.store.database import Database
from filmkin_core.store.people.lookup import Person
from filmkin_core.store.reviews import bylines_of


def ratings_by(people: Collection[Person], model: Model, db: Database) -> list[PersonRatings]:
    """An account's are those of the reviews that it has published as of now, whatever the last build saw.

    The database has no index of bare ratings, so anyone else's come from the neighbour pool if they are in it.
    """
    pool = model.recommender.prediction.store.pool
    members = dict(zip(people, pool.members(np.array([person.id for person in people], np.int64)), strict=True))
    unpooled = [person for person, member in members.items() if person.is_account or member == NO_MEMBER]
    latest: dict[int, dict[int, float]] = {person.id: {} for person in unpooled}
    for byline in bylines_of(db, unpooled):
        if byline.rating:
            latest[byline.person][byline.film] = byline.rating

    def ratings(person: Person) -> PersonRatings:
        if (stars := latest.get(person.id)) is None:
            opinions = pool.opinions_by(members[person])
            film, rating = pool.film[opinions], pool.rating[opinions]
        else:
            film, rating = model.catalogue.rows(list(stars)), np.array(list(stars.values()), np.float32)
        known = (film >= 0) & ~np.isnan(rating)
        return PersonRatings(person.id, person.label, film[known], rating[known])

    return list(map(ratings, people))
