import pytest


@pytest.fixture
def ben(talk_as):
    return talk_as("ben")


def test_with_needs_the_guests_consent_which_is_for_one_host_and_can_be_taken_back(ana, ben, talk_as):
    assert "/allow ana" in ana.refused("/with ben")
    ben("/allow ana")
    assert ben("/allow").message.startswith("ana may")
    assert ana("/with ben").films
    talk_as("cy").refused("/with ben")
    ben.refused("/with ana")
    ben("/disallow ana")
    assert "no longer" in ana.refused("comedies")
    assert not any("With ben" in note for note in ana("comedies").notes)
    assert "no account called 'dee'" in ana.refused("/with dee, ben")
    assert "What follows ben is no account's name" in ana.refused("/with ben, dee")


def test_a_password_is_consent_until_with_ends(ana, ben, talk_as):
    talk_as("cy")
    asked = ana.send("/with ben, cy").view
    assert ana.admit(asked, "wrong").message == "That password is wrong."
    second = ana.admit(asked, "pw").view
    assert (asked.name, second.name) == ("ben", "cy")
    assert ana.admit(second, "pw").message == "For you, ben and cy"
    ana("/with")
    ana.refused("/with ben")
    assert "Nobody" in ben("/allow").message


@pytest.mark.parametrize("question", ["/foryou", "comedies", "clint eastwood", "like alien", "tense", "best westerns"])
def test_any_question_leaves_out_what_a_guest_has_seen_or_hidden(ana, ben, question):
    ben("/allow ana")
    ben("/rate alien 5")
    ana("/with ben")
    seen, hidden, *rest = ana(question).films
    ben(f"/seen #{seen.id}")
    ben(f"/hide #{hidden.id}")
    reply = ana(question)
    listed = {film.id for film in reply.films}
    assert listed & {film.id for film in rest} and not listed & {seen.id, hidden.id}
    assert "With ben" in reply.notes[0] and not any("You loved" in film.why for film in reply.films)


def test_the_consent_goes_with_either_account(ana, ben, engine):
    ben("/allow ana")
    ana("/with ben")
    engine.remove_account(ben.context.user)
    assert "no longer" in ana.refused("comedies")
    assert engine.db.rows("SELECT * FROM consents") == []
