import os
import shutil
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as np_st
from scipy.sparse import csr_array

from filmkin_core import file_system
from filmkin_core.model import arrays


@dataclass(frozen=True)
class Part:
    values: np.ndarray
    names: list[str]


@dataclass(frozen=True)
class Whole:
    part: Part
    same_part: Part
    matrix: csr_array
    number: float
    note: str


def whole(values, names=(), number=0, note=""):
    part = Part(values, list(names))
    return Whole(part, part, csr_array(np.eye(2, 3, dtype=np.float32)), number, note)


@settings(max_examples=50)
@given(
    np_st.arrays(st.sampled_from(["?", "i4", "i8", "f2", "f4"]), np_st.array_shapes(min_dims=0, min_side=0)),
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0"))),
    st.integers() | st.floats(allow_nan=False) | st.just(np.float32(0.5)),
    st.text(),
)
def test_what_is_saved_is_loaded(tmp_path, values, names, number, note):
    arrays.save(whole(values.T, names, number, note), tmp_path / "saved")
    loaded = arrays.load(Whole, tmp_path / "saved")
    np.testing.assert_array_equal(loaded.part.values, values.T, strict=True)
    np.testing.assert_array_equal(loaded.matrix.toarray(), np.eye(2, 3, dtype=np.float32), strict=True)
    assert (loaded.part.names, loaded.number, loaded.note) == (names, number, note)
    assert loaded.same_part is loaded.part


@pytest.mark.parametrize("part", [Part(np.array([{}]), []), Part(None, []), Part(np.ones(1), ["a\0b"])])
def test_what_would_not_come_back_is_refused_and_the_old_file_stays(tmp_path, part):
    old = whole(np.ones(1), note="old")
    arrays.save(old, tmp_path / "saved")
    with pytest.raises(ValueError, match=r"pickle|NUL"):
        arrays.save(replace(old, part=part), tmp_path / "saved")
    assert arrays.load(Whole, tmp_path / "saved").note == "old"
    assert [path.name for path in tmp_path.iterdir()] == ["saved"]


def test_a_flipped_bit_never_loads_as_other_values(tmp_path):
    path, values = tmp_path / "saved", np.arange(10_000, dtype=np.int32)
    arrays.save(Part(values, ["one", "two"]), path)
    good = path.read_bytes()
    for place in [*range(250), *range(250, len(good), 997), *range(len(good) - 300, len(good), 3)]:
        path.write_bytes(good[:place] + bytes([good[place] ^ 1]) + good[place + 1 :])
        loaded = arrays.load(Part, path)
        assert loaded is None or (np.array_equal(loaded.values, values) and loaded.names == ["one", "two"]), place


def test_a_copy_is_checksummed_once(tmp_path, monkeypatch):
    arrays.save(Part(np.arange(10_000), []), tmp_path / "saved")
    copy, sizes, crc32 = shutil.copy(tmp_path / "saved", tmp_path / "copy"), [], zlib.crc32
    monkeypatch.setattr(zlib, "crc32", lambda block, *start: sizes.append(len(block)) or crc32(block, *start))
    for whole in (True, False):
        sizes.clear()
        assert arrays.load(Part, copy).values[-1] == 9999
        assert (sum(sizes) > 10_000) == whole


def test_a_cut_file_is_refused_even_with_its_old_time(tmp_path):
    arrays.save(Part(np.arange(10_000), []), path := tmp_path / "saved")
    status = path.stat()
    os.truncate(path, status.st_size - 1)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert arrays.load(Part, path) is None


@pytest.mark.parametrize("mapped", [True, False])
def test_what_is_loaded_outlives_its_file_and_never_changes_it(tmp_path, monkeypatch, mapped):
    monkeypatch.setattr(file_system, "WINDOWS", file_system.WINDOWS or not mapped)
    arrays.save(Part(np.arange(10_000), []), path := tmp_path / "saved")
    loaded = arrays.load(Part, path)
    loaded.values[0] = 7
    assert arrays.load(Part, path).values[0] == 0
    arrays.save(Part(np.ones(1), []), path)
    assert loaded.values[-1] == 9999


@dataclass(frozen=True)
class Names:
    names: Sequence[str]


@settings(max_examples=30)
@given(st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\0"))), st.slices(5))
def test_strings_that_stay_in_the_file_read_as_a_list_does(tmp_path, names, part):
    arrays.save(Names(names), tmp_path / "saved")
    loaded = arrays.load(Names, tmp_path / "saved").names
    assert (list(loaded), loaded[part]) == (names, names[part])
    assert [loaded[place] for place in np.arange(-len(names), len(names))] == names * 2
    with pytest.raises(IndexError):
        loaded[len(names)]
