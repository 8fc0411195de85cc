"""The texts are model-written."""

import numpy as np
import pytest

from filmkin_core.prediction.review_text.bag_of_words import tokens_of
from filmkin_core.prediction.review_text.understanding import Understanding, is_understood
from filmkin_core.text.corpus import Corpus

ENGLISH = [
    "Gorgeous.",
    "Visually stunning",
    "loved it 😍😍",
    "Pacino and De Niro at the top of their game.",
    "La La Land has the best songs that I have heard in years.",
    "meh, too long",
    "Y Tu Mamá También is a road movie that aches.",
    "I cried a lot",
]
NOT_ENGLISH = [
    "",
    "🔥🔥🔥 😭",
    "asdkjh qweoiu zxcmnb a i",
    "10/10",
    "Una película muy visual, gran director y un actor brillante.",
    "Me encantó, terror puro y humor negro.",
    "Un film superbe, la photographie est sublime et le dialogue a du charme.",
    "Der Film war so spannend, was für ein Thriller, ich will mehr Action.",
    "Un film stupendo, con una colonna sonora che emoziona.",
    "Het is een prachtige film, maar het plot was te lang.",
    "Ótimo filme, o ator é muito bom e o visual impressiona.",
    "Świetny film, to jest prawdziwy horror.",
    "Великолепный фильм, отличный soundtrack.",
    "映像がとても美しい。",
    "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor.",
]


@pytest.mark.parametrize("text", ENGLISH + NOT_ENGLISH)
def test_only_english_is_understood(text):
    assert is_understood(text) == (text in ENGLISH)


def test_a_build_judges_any_text_as_a_reply_does():
    random, words = np.random.default_rng(0), " ".join(ENGLISH + NOT_ENGLISH).split()
    texts = [" ".join(random.choice(words, random.integers(12))) for _ in range(300)]
    corpus = Corpus.of(texts)
    together = Understanding(corpus.vocabulary).of(*tokens_of(corpus, np.arange(len(texts))), len(texts))
    assert together.tolist() == [is_understood(text) for text in texts] and 30 < together.sum() < 270
