import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.text.words import fold, printable, stem, words


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Amélie's WALL·E", "amelies wall e"),
        ("Ocean’s  Eleven", "oceans eleven"),
        ("[REC]", "rec"),
        ("Straße, Łódź, Æon, Søren", "strasse lodz aeon soren"),
        ("ＡＫＩＲＡ", "akira"),
        ("Сталкер", "сталкер"),
        ("七人の侍", "七人の侍"),
        ("good🎬film", "good film"),
        ("?!", ""),
    ],
)
def test_folding_drops_case_accents_and_punctuation(text, folded):
    assert fold(text) == folded


def test_composed_and_decomposed_accents_fold_alike():
    assert words(unicodedata.normalize("NFD", "Léon Amélie")) == ["leon", "amelie"]


def test_stems_join_a_words_forms():
    assert stem(["haunting", "haunted", "ghosts"]) == ["haunt", "haunt", "ghost"]


def test_printable_text_keeps_markup_emoji_and_line_breaks_but_nothing_a_terminal_obeys():
    assert printable("[/b] 🎬\n\ta\x1b[2J\x07\x9b\u202e\r") == "[/b] 🎬\n\ta[2J"


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_any_text_is_made_safe_and_folds_to_a_fixed_point(text):
    assert all(unicodedata.category(each) != "Cc" or each in "\n\t" for each in printable(text))
    assert fold(fold(text)) == fold(text)
