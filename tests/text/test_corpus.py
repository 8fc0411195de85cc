from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.text import corpus
from filmkin_core.text.corpus import Corpus
from filmkin_core.text.words import stem, words

TEXTS = ["Haunting, haunting ghosts", "", "A haunted café"]


def stems_of(texts):
    return [[texts.vocabulary.stems[word] for word in texts[text]] for text in range(len(texts))]


def test_texts_become_their_stems_in_order():
    assert stems_of(Corpus.of(TEXTS)) == [["haunt", "haunt", "ghost"], [], ["a", "haunt", "cafe"]]


def test_the_vocabulary_shows_each_stem_by_its_commonest_spelling():
    vocabulary = Corpus.of(TEXTS).vocabulary
    assert vocabulary.spellings == ["a", "cafe", "ghosts", "haunting"]
    assert vocabulary.numbers("HAUNTS of unknown Cafés").tolist() == [3, 1]
    assert vocabulary.number("zebra") == -1


def test_counts_and_parts():
    texts = Corpus.of(TEXTS)
    assert texts.counts().toarray().tolist() == [[0, 0, 1, 2], [0, 0, 0, 0], [1, 1, 0, 1]]
    assert stems_of(texts.part(1, 3)) == stems_of(texts)[1:]
    assert len(texts.part(3, 3)) == 0


def test_counting_leaves_the_texts_as_they_were():
    texts = Corpus.of(TEXTS)
    texts.counts()
    assert stems_of(texts) == stems_of(Corpus.of(TEXTS))


def test_no_texts():
    assert Corpus.of([]).counts().shape == (0, 0)


def test_batches_share_one_vocabulary(monkeypatch):
    whole = stems_of(Corpus.of(TEXTS * 3))
    monkeypatch.setattr(corpus, "_BATCH_BYTES", 10)
    assert stems_of(Corpus.of(TEXTS * 3)) == whole


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text() | st.text("ab ", max_size=60), max_size=6))
def test_many_texts_at_once_give_the_same_words_as_one_at_a_time(texts):
    assert stems_of(Corpus.of(texts)) == [stem(words(text)) for text in texts]
