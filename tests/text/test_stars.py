import pytest

from filmkin_core.text.stars import cell_score, typed_stars


@pytest.mark.parametrize(("word", "stars"), [("4,5", 4.5), ("4½", 4.5), ("9/10", 4.5), ("★★★½", 3.5), ("★4:", 4)])
def test_the_chat_reads_numbers_and_glyphs(word, stars):
    assert typed_stars(word) == stars


@pytest.mark.parametrize("glyph", "★*")
@pytest.mark.parametrize("halves", range(3, 11))
def test_the_chat_counts_glyphs_as_a_file_does(glyph, halves):
    word = glyph * (halves // 2) + "½" * (halves % 2)
    assert typed_stars(word) == cell_score(word).value == halves / 2


@pytest.mark.parametrize(("word", "score"), [("A", (4.7, 5)), ("B+", (4, 5)), ("80%", (80, 100)), ("*", (1, 5))])
def test_a_word_that_may_start_a_review_is_a_score_only_in_a_file(word, score):
    assert cell_score(word) == pytest.approx(score)
    assert typed_stars(word) is None
