"""The names of genres: Filmkin's own, those that sources use, and those that people type. Synonyms are folded."""

from filmkin_core.text.english import table
from filmkin_core.text.words import fold

# Filmkin's name | synonyms in sources, which people type too | synonyms that only an import takes | only a message
# In a message, "suspense" is a mood and "anime" is Japanese animation, so those two are not synonyms there.
_SYNONYMS = table("""
Action | | | action packed
Adventure | | | adventures
Animation | animated | anime, anime manga | cartoon, cartoons, animations
Biography | | | biopic, biopics, biographies, biographical
Comedy | | | comedies
Crime | | |
Documentary | | | documentaries, doc, docs, docu
Drama | | | dramas
Family | children, childrens, kids family | | kids, family friendly, kid friendly, child friendly, for the family,
    whole family, with my kids, with the kids, for my kids, with the family, with my family
Fantasy | | | fantasies
Film Noir | noir | | noirs, film noirs
History | | historical | historical
Horror | | | horrors
Music | | |
Musical | musical performing arts | | musicals
Mystery | | | mysteries
Romance | | | romances, romantic, love story, love stories
Sci-Fi | science fiction | scifi | scifi, sf
Sport | sports, sports fitness | |
Thriller | | suspense | thrillers
War | | | wartime
Western | | | westerns
""")
# Some sources have one name for two genres.
_DOUBLE_GENRES = {
    "science fiction fantasy": ["Sci-Fi", "Fantasy"],
    "mystery suspense": ["Mystery", "Thriller"],
    "mystery thriller": ["Mystery", "Thriller"],
}
_DOUBLE_ONLY_IN_IMPORTS = {"action adventure": ["Action", "Adventure"]}  # a message is read as its two words

GENRE_NAMES = frozenset(genre for (genre,), *_ in _SYNONYMS)
# For a name in a source, the genres that are stored.
IMPORTED_GENRES = _DOUBLE_GENRES | _DOUBLE_ONLY_IN_IMPORTS
# For a name in a message, every name that a library may have for that genre.
GENRES: dict[str, list[str]] = {}

for (_genre,), _shared, _only_imported, _only_typed in _SYNONYMS:
    IMPORTED_GENRES |= {name: [_genre] for name in (fold(_genre), *_shared, *_only_imported)}
    _names = [fold(_genre), *_shared, *(name for name, both in _DOUBLE_GENRES.items() if _genre in both)]
    GENRES |= dict.fromkeys(_names + _only_typed, _names)
