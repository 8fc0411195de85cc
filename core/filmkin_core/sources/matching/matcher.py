"""Finding a file's films in the library: by id, and else by scores for a history and by rules for a data set."""

from collections.abc import Sequence

from filmkin_core.records import Record
from filmkin_core.sources.imported import SourceFilm
from filmkin_core.sources.matching.blocking import FilmIndex
from filmkin_core.sources.matching.comparison import confirms_local_id
from filmkin_core.sources.matching.deterministic import link_by_rules
from filmkin_core.sources.matching.outcome import FilmMatch
from filmkin_core.sources.matching.probabilistic import link_by_scores

_LOCAL_SCHEMES = ("plain", "movielens")  # in which each data set numbers its own films


class FilmMatcher:
    def __init__(self, index: FilmIndex, personal: bool) -> None:
        """A `personal` history is matched more loosely than a data set, since its owner can correct the matches."""
        self.index = index
        self.personal = personal

    def match(self, films: Sequence[SourceFilm], records: Sequence[Record] = ()) -> list[FilmMatch]:
        """A history gives each film's record too, since a film is not seen before it comes out."""
        matches = {n: FilmMatch(self._by_id(each)) for n, each in enumerate(films)}
        unmatched = {n: films[n] for n, match in matches.items() if match.position is None and self.index.films}
        taken = {match.position for match in matches.values()}
        if unmatched and self.personal:
            matches |= link_by_scores(self.index, unmatched, dict(enumerate(records)), taken)
        elif unmatched:
            matches |= link_by_rules(self.index, unmatched, taken)
        return list(matches.values())

    def _by_id(self, described: SourceFilm) -> int | None:
        """An IMDb id is tried first, and is taken at its word."""
        for scheme, value in sorted(described.ids, key=lambda id: id[0] != "imdb"):
            for position in self.index.by_id.get((scheme, value), ()):
                if scheme == "imdb":
                    return position
                if self.index.has_other_imdb_id(position, described.ids):
                    continue
                if scheme not in _LOCAL_SCHEMES or confirms_local_id(described.film, self.index.films[position]):
                    return position
        return None
