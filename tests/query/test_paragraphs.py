"""Longer messages, in which most words are evidence and few are requirements."""

import pytest


def labels(parts):
    return [each.label for each in parts]


def titles(talk, films):
    return [talk.catalogue.titles[film] for film in films]


@pytest.mark.parametrize(
    "plot",
    [
        "woman with no sense of smell opens a perfume shop to pay off her brother's debts",
        "a man locked in a carpenter's shed",
        "mother and son on a long walk in france",
        "what's that movie where nobody is funny and there is no music?",
        "I remember a war film with no romance in it, under two hours I think",
        "A dad builds a boat with his kids, the lead looked like Tom Hanks",
        "a boy is being chased by rough dogs",
    ],
)
def test_a_plot_is_kept_as_typed_and_requires_nothing(talk, plot):
    request = talk.ask(plot).request
    assert (request.description, request.recalling) == (plot, True)
    assert request.filters + request.avoided + request.like + request.named == ()


@pytest.mark.parametrize(
    ("message", "wishes"),
    [
        ("from the 90s, maybe", ["1990–99"]),
        ("preferably a western", ["Western"]),
        ("a film about war", ["War"]),
        ("A film woven from a few short tales", []),
        ("The boiler died and the flat is freezing, so maybe a comedy with beaches in it", ["Comedy"]),
        ("Lately I have been watching thrillers from the 70s and wonder where to go next", ["Thriller", "1970–79"]),
        ("I remember a French film about a lighthouse. I saw it around 2005.", ["French", "before 2006"]),
        ("I remember a film that was set in the 50s, about a lighthouse", []),
    ],
)
def test_what_is_said_in_passing_is_only_a_wish(talk, message, wishes):
    request = talk.ask(message).request
    assert (labels(request.filters), labels(request.wishes), request.description) == ([], wishes, message)


def test_requirements_in_a_paragraph_are_obeyed_and_leave_the_description(talk):
    answer = talk.ask(
        "It has been a long week and I want to switch off with creatures in space.\n"
        "No horror please, and it must be under two hours. Nothing too violent."
    )
    request = answer.request
    assert sorted(labels(request.filters)) == ["no Horror", "under 120 min"]
    assert (request.avoided, request.wishes, request.recalling) == (("violent",), (), False)
    assert request.description == "It has been a long week and I want to switch off with creatures in space."
    assert "your description" in answer.understood
    assert answer.films
    assert (talk.catalogue.runtime[answer.films] < 120).all()


@pytest.mark.parametrize(
    ("message", "required"),
    [
        ("I love a slow evening with strange stories of the sea, but it must be under 90 minutes", "under 90 min"),
        ("It's late and the dog is asleep, so something quiet about the sea in under 90 minutes", "under 90 min"),
        ("As a kid I was mad about boats. Can you recommend a tale of the sea? No horror.", "no Horror"),
        ("We are a club of retired sailors who meet on Mondays. Something from the 80s about boats?", "1980–89"),
    ],
)
def test_a_stated_requirement_survives_any_chatter(talk, message, required):
    assert labels(talk.ask(message).request.filters) == [required]


def test_a_kind_of_person_is_not_a_missing_name(talk):
    assert talk.ask("starring a dog").request.description == "starring a dog"


def test_a_requirement_beside_a_plot_is_obeyed(talk):
    request = talk.ask("a film where a man loses his dog and he looks for it, no horror").request
    assert (labels(request.filters), request.recalling) == (["no Horror"], False)


@pytest.mark.parametrize(
    ("message", "like", "unlike"),
    [
        ("I like westerns. Heat (1995) is a favourite", ["Heat"], []),
        ("I saw Arrival (2016), loved it, and hope to be puzzled", ["Arrival"], []),
        ('We had a fine time with *Taken* and with "Big" last month, so what next?', ["Taken", "Big"], []),
        ("My list so far:\nThief (1981)\nRififi\nCollateral\nAny more thefts?", ["Thief", "Rififi", "Collateral"], []),
        ("the talk in reservoir dogs is what I am after, with more quarrels", ["Reservoir Dogs"], []),
        ("I grew up on the Star Wars movies and want that feeling back", ["Star Wars: A New Hope"], []),
        ("I loved Alien and Psycho but didn't like The Thing, too slimy", ["Alien", "Psycho"], ["The Thing"]),
        ("I remember a film about dreams, and it's not Inception", [], ["Inception"]),
        ("I liked it so much that I stayed up to watch more of the thing my friend made", [], []),
        ("the heat was so bad that we were taken to a big hospital", [], []),
        ("I have seen Zardoz and Quintet and want more quarrels between locals", [], []),
    ],
)
def test_films_are_recognised_anywhere(talk, message, like, unlike):
    request = talk.ask(message).request
    assert (titles(talk, request.like), titles(talk, request.unlike), request.filters) == (like, unlike, ())
    assert not any(title in request.description for title in like + unlike)


def test_any_film_can_be_liked_by_its_title_and_year(talk):
    for film in range(0, 100):
        if talk.catalogue.year[film]:
            assert talk.ask(f"like {talk.catalogue.label(film)}", 1).request.like == (film,)


@pytest.mark.parametrize("message", ["something like Children of Quintet (1979)", "like Reservoir of Tears"])
def test_a_title_that_the_library_lacks_is_only_words(talk, message):
    request = talk.ask(message).request
    assert (request.like, request.filters, request.description) == ((), (), message)
