import pytest


@pytest.mark.parametrize(
    ("question", "said"),
    [
        ("who directed Heat", "Heat (1995) was directed by Michael Mann."),
        ("Hey, can you tell me who's the director of the movie heat please?", "directed by Michael Mann"),
        ("who directed the godfater", "The Godfather (1972) was directed by"),
        ("Alien's runtime", "runs for 117 minutes (1 h 57)"),
        ("what year was Jaws released", "came out in 1975"),
        ("what is Arrival about?", "Arrival (2016): "),
        ("is Al Pacino in Heat", "Yes, Al Pacino is in Heat"),
        ("is Tom Hanks in Heat", "does not list Tom Hanks"),
        ("is Heat a comedy", "is filed under"),
        ("would I like Heat", "You would probably give Heat (1995) about ★"),
        ("have I seen Heat", "You have not marked Heat (1995) as seen."),
        ("where can I watch Heat", "does not know where Heat (1995) is streaming"),
        ("is heat on netflix", "does not know where"),
        ("how much did Titanic make", "does not know what Titanic (1997) cost or earned"),
        ("who wrote the music for Jaws", "does not know who composed"),
    ],
)
def test_a_question_about_a_film_gets_a_sentence_and_that_film(ana, question, said):
    reply = ana(question)
    assert said in reply.message
    assert [film.label in reply.message for film in reply.films] == [True]
    assert not ana.context.records


def test_a_question_can_point_at_the_list_and_leaves_it_alone(ana):
    films = ana("westerns").films
    assert ana("who's in 3").films[0].id == films[2].id
    assert ana("when did it come out").message == f"{films[2].label} came out in {films[2].year}."
    assert ana("how long is the second one").films[0].number == 2
    assert "the list has 10" in ana.refused("who directed 44")
    assert films[0].title not in ana.titles("more")
    assert len(ana.context.listed) > 1


def test_answers_go_by_the_users_own_record(ana, talk_as):
    ana("/log heat 2020-02-29")
    ana("/rate heat 4.5")
    assert ana("have I seen Heat?").message == "You have seen Heat (1995), last on 2020-02-29, and gave it ★ 4.5."
    assert "You gave" in ana("is Heat any good").message
    assert "Without an account" in talk_as(None)("have I seen Heat?").message


def test_what_the_library_lacks_is_said(ana):
    assert ana("who directed Zorblax").message == 'The library has no film called "Zorblax".'
    ana("/add Harbour Lights at Noon")
    assert ana("how long is it").message == "The library does not have the length of Harbour Lights at Noon."


@pytest.mark.parametrize(
    "message",
    [
        "I loved Whiplash and Black Swan, films about obsession",
        "I watched Heat, what next?",
        "I watched Heat last night.\nAnything similar?",
        "seen Heat?",
        "hi, something funny",
        "thanks, now a western",
        "what is a good film about war",
        "is there anything with Tom Hanks",
        "who directed the one with the shark",
        "films by the director of Heat",
        "Who Framed Roger Rabbit",
    ],
)
def test_a_request_is_answered_with_films_and_writes_nothing(ana, message):
    assert len(ana(message).films) > 3
    assert not ana.context.records


def test_a_strangers_viewing_is_a_taste(talk_as):
    assert talk_as(None)("I just watched Heat").films


@pytest.mark.parametrize(
    ("message", "said", "films"),
    [
        ("Hi there! How are you?", "Hello.", 3),
        ("what can you do?", "Filmkin is a program that finds films.", 0),
        ("Great, thank you so much", "Enjoy the film", 0),
        ("what's on at the cinema tonight", "Filmkin does not know what is showing.", 3),
        ("what's the weather", "Filmkin knows only about films.", 0),
    ],
)
def test_small_talk_gets_a_short_answer(ana, message, said, films):
    reply = ana(message)
    assert reply.message.startswith(said)
    assert len(reply.films) == films


def test_every_example_of_what_it_can_do_works(ana):
    for offer in ana("what can you do?").blocks[0].offers:
        reply = ana(offer.message)
        assert reply.films or reply.view


def test_a_bare_no_goes_on_and_a_longer_one_refines(ana):
    first = ana("westerns").films
    assert not {film.id for film in first} & {film.id for film in ana("no").films}
    ana("westerns")
    assert "Western" in ana("no, from the 60s").message
    assert {film.year // 10 for film in ana.context.lines(ana.context.answer.films)} == {196}


@pytest.mark.parametrize(("mark", "command"), [("/watchlist", "/watchlist"), ("/log", "/diary"), ("/seen", "/seen")])
def test_a_list_is_narrowed_across_its_pages(ana, mark, command):
    for title in ("alien", "up", "the shining", "heat", "halloween 1978", "grease"):
        ana(f"{mark} {title}")
    ana.context.limit = 3
    assert len(ana(command).films) == 3
    assert sorted(ana.titles("only horror")) == ["Alien", "Halloween", "The Shining"]


def test_a_cluster_is_narrowed(ana):
    films = ana("/cluster alien").films
    earlier = {film.id for film in films if film.year < 1985}
    assert 0 < len(earlier) < len(films)
    assert {film.id for film in ana("only before 1985").films} == earlier


def test_a_message_holds_up_to_5000_characters_and_any_line_breaks(ana):
    assert ana.titles("westerns\r\nfrom the 60s") == ana.titles("westerns\rfrom the 60s") != []
    message = ("A slow western.\n" * 400)[:5000]
    assert ana(message).films
    assert "at most 5,000 characters, and this one has 5,001" in ana.refused(message + "s")
    assert ana.complete(message[:300].replace("\n", " ") + " like incep") == []


def test_the_film_page_and_like_agree(ana):
    similar = [film.title for film in ana("/film aliens").blocks[-1].films]
    assert "Alien" in similar
    assert len(set(similar) & set(ana.titles("like Aliens"))) >= 4


def test_that_is_the_film_last_looked_at(ana):
    third = ana("westerns").films[2]
    ana("who directed 3")
    assert f"like {third.label}" in ana("more like that").message
    ana("/film amelie")
    assert "like Amélie (2001)" in ana("something like it, but older").message


@pytest.mark.parametrize(
    "message", ["where can I watch a western", "where to stream a good thriller", "highest grossing comedies"]
)
def test_what_it_cannot_know_of_a_kind_of_film_gets_a_note_and_films(ana, message):
    reply = ana(message)
    assert "does not know" in reply.notes[0]
    assert len(reply.films) == 10
