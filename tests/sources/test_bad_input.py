import gzip
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.parsing import files
from tests.sources.library import INPUTS, MOVIES


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


ZIP = zipped({"movies.csv": MOVIES})
REFUSED = {
    "backup.db": (b"SQLite format 3\0", "--db"),
    "empty.csv": (b"", "is empty"),
    "prices.csv": (b"item,price\ntea,3\n", "do not look like films"),
    "picture.png": (b"\x89PNG\r\n\x1a\n\x81\x8d" + bytes(range(256)), "not text"),
    "cut.csv.gz": (gzip.compress(MOVIES.encode())[:-30], "cut off"),
    "cut.zip": (ZIP[:-40], "damaged"),
    "damaged.zip": (ZIP[:80] + b"xxxx" + ZIP[84:], "damaged"),
    "book.xlsx": (zipped({"[Content_Types].xml": ""}), "is damaged"),
    "photos.zip": (zipped({"a.jpg": ""}), "holds no CSV"),
    "movies.csv": (MOVIES.encode()[:-40], "cut off in the middle of line 13"),
    "quote.csv": (b'title,rating\nHeat,4.5\n"Jaws,3\nUp,4\n', "quote on line 3"),
    "long.csv": (b"title,review\nHeat," + b"x" * 500_001, "limit of 500,000"),
    "twice.csv": (b"title,rating,Rating\nHeat,4,5\n", "several columns"),
    "cut.json": (b'[{"rated_at": ', "not valid JSON"),
    "deep.json": (b"[" * 100_000, "not valid JSON"),
    "other.json": (b'{"name": "x"}', "no layout"),
    "newer.json": (b'{"format": 3, "films": []}', "newer Filmkin"),
    "list.csv": (b"Date,Name,Year,Letterboxd URI\n", "call it watched.csv"),
    "profile.csv": (b"Date Joined,Username\n", "nothing to import"),
    "title.basics.tsv": (b"tconst\taverageRating\tnumVotes\n", "needs title.basics"),
    "reviews.csv": (b"user,movie_id,rating\na,77,4\n", "none of the films"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_with_its_cause_and_takes_the_good_ones_with_it(library, name):
    content, cause = REFUSED[name]
    good, person = INPUTS / "criticker.csv", library.person
    if name in ("movies.csv", "title.basics.tsv", "reviews.csv"):
        good, person = library.write({"movies.csv": "movie_id,title\ntt0000009,New\n"}, "good"), None
    before = library.dump()
    with pytest.raises(FilmkinError, match=cause):
        library.bring(good, library.write({name: content}) / name, person=person)
    assert library.dump() == before


def test_the_library_itself_is_never_opened_as_a_file(library):
    with pytest.raises(FilmkinError, match="own database"):
        library.bring(library.folder / "library.db-shm")


def test_a_missing_file_is_named(library):
    with pytest.raises(FilmkinError, match=r"Cannot read .*absent\.csv: No such file"):
        library.bring(library.folder / "absent.csv")


@pytest.mark.parametrize("pack", [gzip.compress, lambda content: zipped({"movies.csv": content})])
def test_a_file_that_swells_past_the_limit_is_refused(library, monkeypatch, pack):
    monkeypatch.setattr(files, "MAX_LINE", 100_000)
    with pytest.raises(FilmkinError, match="200 times its size"):
        library.sheet(pack(b"title\n" + b"\n" * 10**6))


SAMPLES = [(path.name, path.read_bytes()) for path in sorted(INPUTS.glob("**/*.*"))] + [("movies.csv", MOVIES.encode())]
JUNK = st.sampled_from([b'"', b",", b"\n", b"\0", b"\xff", b"9" * 30, b"null", b"[]", b"-1", "²½٣".encode(), b""])


@settings(max_examples=150)
@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 1000), st.integers(0, 8), JUNK), max_size=4))
def test_a_mangled_file_is_imported_or_refused_but_never_crashes(library, sample, damage):
    name, content = sample
    for place, length, junk in damage:
        place %= len(content) + 1
        content = content[:place] + junk + content[place + length :]
    before = library.dump()
    try:
        assert library.sheet(content, name).summary()
    except FilmkinError:
        assert library.dump() == before
