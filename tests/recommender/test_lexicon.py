from filmkin_core.prediction.review_text.lexicon import TOPICS
from filmkin_core.text.opinion_words import ASPECTS


def test_kin_and_aspects_go_by_the_same_names():
    assert ASPECTS.keys() - TOPICS.keys() == {"ending"}  # which kin count under story
