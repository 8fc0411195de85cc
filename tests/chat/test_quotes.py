import pytest

from filmkin_core.chat.quoting import with_quotes
from filmkin_core.retrieval.quotes import Quoter, terms


@pytest.mark.parametrize(
    ("wanted", "review", "passage"),
    [
        (["cry"], "Dull start. I was crying by the end! Go.", "I was crying by the end!"),
        (["slow burn", "score"], "The score. A slow-burning score. Slow.", "A slow-burning score."),
        (["tense"], "So \x1b[31m tense.", "So [31m tense."),
        (["silly"], "Gloriously silly.", "Gloriously silly."),
    ],
)
def test_a_review_is_quoted_by_its_best_sentence(wanted, review, passage):
    assert Quoter(terms(wanted)).in_review(review).text == passage


@pytest.mark.parametrize(
    ("wanted", "review"),
    [
        ("cry", "A crystal ball. It did not make me cry."),
        ("war", "A warm award winner."),
        ("female lead", "He smuggles heroin."),
        ("cosy", "This is anything but cozy."),
        ("cosy", "Cozy it is not."),
        ("cosy", "A charmless lead."),
        ("cosy", "Despite the charming village, it chills you."),
        ("cosy", "It starts sweet but ends in a massacre."),
        ("cosy", "A gentle, tedious two hours."),
        ("scary", "It was supposed to be scary."),
        ("scary", 'The "scary" scenes go by.'),
        ("scary", "Is it scary?"),
        ("funny", "The finale is unintentionally hilarious."),
        ("funny", "It is funny when the hero dies."),
        ("tense", "la " * 30 + "tense"),
    ],
)
def test_a_sentence_that_may_not_mean_it_is_not_quoted(wanted, review):
    assert Quoter(terms([wanted])).in_review(review) is None


def test_a_long_sentence_of_a_story_is_cut_around_the_term():
    passage = Quoter(["heist"]).in_story("la " * 30 + "HEIST " + "la " * 30)
    assert passage.text == "…" + "la " * 12 + "HEIST" + " la" * 11 + "…"


def quoted(talk, wanted, recalling=False):
    return with_quotes(talk.context, talk("/film heat").films, terms(wanted), recalling)[0].quote


@pytest.mark.parametrize(
    ("rating", "rest", "is_quoted"),
    [
        (4.5, "", True),
        (2, "", False),
        (None, "A wonderful, brilliant masterpiece. I loved it.", True),
        (None, "An awful, boring mess. I hated it.", False),
    ],
)
def test_only_someone_who_liked_the_film_is_quoted(ana, engine, rating, rest, is_quoted):
    film = ana("/film heat").films[0].id
    with engine.db.write() as connection:
        sql = "UPDATE review_rows SET text = ?, rating = ? WHERE film = ?"
        connection.execute(sql, [f"A cozy evening. {rest}", rating, film])
    assert quoted(ana, ["cosy"]) == ("“A cozy evening.” (sample)" if is_quoted else "")


def test_a_plot_is_supported_by_the_story_and_never_by_a_chance_word(ana, engine):
    film = ana("/film heat").films[0].id
    with engine.db.write() as connection:
        connection.execute("UPDATE film_rows SET overview = 'Night falls. A thief flees.' WHERE id = ?", [film])
        connection.execute("UPDATE review_rows SET text = 'My cousin, a thief, came.', rating = 5")
    assert quoted(ana, ["thief"]) == "Story: A thief flees."
    assert quoted(ana, ["cousin", "attic", "lantern"]) == ""
    assert quoted(ana, ["cousin", "attic", "lantern"], recalling=True) == "Story: Night falls. A thief flees."
