"""Everything derived from the library, kept in one file beside the database."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from filmkin_core import __version__
from filmkin_core.catalogue import Catalogue, Film
from filmkin_core.clustering import Clusters
from filmkin_core.library import NO_DAY, History
from filmkin_core.model import arrays
from filmkin_core.model.search import Search
from filmkin_core.prediction.review_text.understanding import is_understood
from filmkin_core.recommender import Recommender
from filmkin_core.records import Record
from filmkin_core.store.database import Database
from filmkin_core.store.editions import edition
from filmkin_core.store.films import are_public
from filmkin_core.text.corpus import Vocabulary


def stamp(db: Database) -> str:
    """What a current model was made from, and by."""
    return f"{__version__} {edition(db)}"


@dataclass(frozen=True)
class Model:
    stamp: str
    publications: np.ndarray  # rows of (account, how often it had changed its reviews)
    personal_films: np.ndarray  # the ids of those that it holds, as they had a published review
    text_hashes: np.ndarray  # by row, under which the films' embeddings are kept
    catalogue: Catalogue
    vocabulary: Vocabulary
    clusters: Clusters
    paper_clusters: Clusters  # by credits alone, and of the films of the build
    recommender: Recommender
    search: Search
    histograms: np.ndarray  # films × half stars, of the imported ratings

    @classmethod
    def load(cls, db: Database) -> "Model | None":
        """None when the file is missing or damaged, which a build mends."""
        return arrays.load(cls, db.beside("model"))

    def fits(self, db: Database) -> bool:
        """Whether it is current, and holds no film that has gone private."""
        return self.stamp == stamp(db) and are_public(db, self.personal_films.tolist())

    def extended(self, films: Sequence[Film]) -> "Model":
        """With personal films, which a build leaves out."""
        catalogue = self.catalogue.extended(films)
        return self._with_clusters(self.clusters.extended(catalogue))

    @cached_property
    def by_credits(self) -> "Model":
        """With the paper's clusters in place of the usual ones, for the paper's methods."""
        return self._with_clusters(self.paper_clusters.extended(self.catalogue))

    def _with_clusters(self, clusters: Clusters) -> "Model":
        catalogue = clusters.catalogue
        recommender = self.recommender.extended(catalogue, clusters)
        return replace(
            self,
            catalogue=catalogue,
            clusters=clusters,
            recommender=recommender,
            search=self.search.extended(recommender.prediction.store),
            histograms=np.pad(self.histograms, [(0, len(catalogue) - len(self.catalogue)), (0, 0)]),
        )

    def history(self, person: int | None, records: dict[int, Record], words: dict[str, np.ndarray]) -> History:
        """A person's records as arrays. `words` remembers the texts already read with this model's vocabulary."""
        rows = self.catalogue.rows(list(records)).tolist()
        known = {row: record for row, record in zip(rows, records.values(), strict=True) if row >= 0}
        seen = {row: record for row, record in known.items() if record.seen}
        texts = ["\n".join([entry.text for entry in record.entries]) for record in seen.values()]
        words.update({text: self.vocabulary.numbers(text) for text in set(texts) - words.keys()})
        dates = [record.rated_on or (record.entries[-1].date if record.entries else None) for record in seen.values()]
        return History(
            person=person,
            film=np.array(list(seen), np.int32),
            rating=np.array([record.rating for record in seen.values()], np.float32),
            day=np.array(dates, "datetime64[D]").astype(np.int64).clip(NO_DAY).astype(np.int32),
            liked=np.array([record.liked for record in seen.values()], bool),
            words=[words[text] for text in texts],
            watchlist=np.array([row for row, record in known.items() if record.watchlist], np.int32),
            hidden=np.array([row for row, record in known.items() if record.hidden], np.int32),
            not_understood=np.array(
                [row for row, text in zip(seen, texts, strict=True) if text and not is_understood(text)], np.int32
            ),
        )

    def updated_history(
        self, old: History, films: list[int], records: dict[int, Record], words: dict[str, np.ndarray]
    ) -> History:
        """With the records of some films, given by id, read again. The seen films are in order of id, as stored."""
        new = self.history(old.person, {film: records[film] for film in films if film in records}, words)
        is_stale = np.zeros(len(self.catalogue) + 1, bool)  # the last place takes the films that have no row
        is_stale[self.catalogue.rows(films)] = True
        seen = np.concatenate([old.film, new.film])
        kept = np.flatnonzero(np.append(~is_stale[old.film], np.ones(len(new.film), bool)))
        kept = kept[np.argsort(self.catalogue.ids[seen[kept]], kind="stable")]

        def alongside(name: str) -> np.ndarray:
            return np.concatenate([getattr(old, name), getattr(new, name)])[kept]

        def marked(name: str) -> np.ndarray:
            return np.concatenate([getattr(old, name)[~is_stale[getattr(old, name)]], getattr(new, name)])

        return replace(
            new,
            film=seen[kept],
            rating=alongside("rating"),
            day=alongside("day"),
            liked=alongside("liked"),
            words=list(map((old.words + new.words).__getitem__, kept.tolist())),
            watchlist=marked("watchlist"),
            hidden=marked("hidden"),
            not_understood=marked("not_understood"),
        )
