import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from filmkin_core.records import ListItem, Record
from filmkin_core.retrieval.filters import carrying, columns
from filmkin_core.store.lists.headings import headings, items

ALIEN, JAWS, FLY, FARGO = "Alien", "Jaws", "The Fly", "Fargo"


def lists_of(talk):
    """Each list's titles in order, with any note after a colon."""
    context = talk.context
    titles = context.model.catalogue.titles
    return {
        heading.name: [
            ": ".join(filter(None, [titles[context.rows([film])[0]], item.note]))
            for film, item in items(context.db, context.person, key).items()
        ]
        for key, heading in headings(context.db, context.person).items()
    }


@pytest.fixture
def keeper(ana):
    ana("/list Halloween add Alien, Jaws and The Fly 1986")
    return ana


def test_lists_are_shown_in_order_to_their_owner_alone(ana, talk_as, engine, tmp_path):
    assert "no lists" in ana("/lists").message
    films = [{"title": "Jaws", "year": 1975, "note": "[b]First"}, {"title": "Alien", "year": 1979}]
    lists = [{"name": "Cold films", "films": films}, {"name": "Cold nights", "films": films[1:]}]
    (tmp_path / "in.json").write_text(json.dumps({"format": 2, "films": [], "lists": lists}))
    ana(f"/import {tmp_path / 'in.json'}").job.run(engine)
    offers = ana("/lists").blocks[0].offers
    assert [(offer.message, offer.hint) for offer in offers] == [
        ("/list Cold films", "2 films"),
        ("/list Cold nights", "1 film"),
    ]
    assert [(film.title, film.why) for film in ana("/list cold FILMS").films] == [("Jaws", "[b]First"), ("Alien", "")]
    assert ana.titles("/list nights") == ["Alien"]
    assert [offer.message for offer in ana.send("/list cold").offers] == ["/list Cold films", "/list Cold nights"]
    assert "no list called" in ana.refused("/list warm")
    assert "no list called" in talk_as("ben").refused("/list Cold films")


UNCHANGED = {"Halloween": [ALIEN, JAWS, FLY]}
CHANGES = [
    (
        {"Halloween": [ALIEN, JAWS, FLY, FARGO]},
        "/list halloween add fargo",
        "add Fargo to my Halloween list",
        "Can you put fargo on my halloween list?",
        "ok add Fargo (1996) to the Halloween list, thanks",
        "save fargo in halloween",
        "add Fargo to my list called Halloween",
        "add to my Halloween list: Fargo",
        "Fargo belongs on my Halloween list",
    ),
    (
        {"Halloween": [ALIEN, JAWS]},
        "/list Halloween remove the fly",
        "/list Halloween delete the fly",
        "take The Fly off my Halloween list",
        "remove the fly from halloween",
        "please delete The Fly from my Halloween list.",
        "take the fly off my list",
        "i don't want the fly on my halloween list anymore",
    ),
    (
        {"Halloween": [FLY, ALIEN, JAWS]},
        "/list Halloween move the fly to 1",
        "/list Halloween move the fly top",
        "move The Fly to the top",
        "move the fly to the top of my halloween list",
        "put the fly first",
        "put The Fly at the top of my Halloween list",
        "move the fly up two places",
        "move The Fly before Alien",
    ),
    (
        {"Halloween": [JAWS, ALIEN, FLY]},
        "move alien down",
        "move Alien to 2nd place in my Halloween list",
        "put Alien after Jaws",
    ),
    (
        {"Halloween": [ALIEN, "Jaws: Watch it last: it's wet.", FLY]},
        "/list Halloween note jaws Watch it last: it's wet.",
        "/list Halloween note Jaws - Watch it last: it's wet.",
        "note on Jaws: Watch it last: it's wet.",
        "add a note to jaws on my halloween list saying Watch it last: it's wet.",
    ),
    (
        {"Things to fear": [ALIEN, JAWS, FLY]},
        "/list Halloween rename Things to fear",
        '/list Halloween rename to "Things to fear"',
        "rename my Halloween list to Things to fear",
        "rename halloween to Things to fear",
    ),
    (
        {"Halloween": [FARGO, ALIEN, JAWS, FLY]},
        "/list Halloween add Fargo to top",
        "add Fargo to the top of my Halloween list",
        "put fargo before alien on my halloween list too",
    ),
    ({}, "/list Halloween delete", "delete my Halloween list", "get rid of the halloween list"),
    (
        UNCHANGED | {"Noir": []},
        "/list Noir new",
        "make a new list called Noir",
        "create a new Noir list",
        "new list: Noir",
    ),
    (
        UNCHANGED | {"Noir": [FARGO]},
        "/list Noir add fargo",
        "add fargo to a new list called Noir",
        "put Fargo on my Noir list",
    ),
    (
        UNCHANGED | {"Films to add to": ["Back to the Future"]},
        "/list Films to add to add Back to the Future",
        '/list "Films to add to" add "Back to the Future"',
        "add Back to the Future to my Films to add to list",
    ),
]


@pytest.mark.parametrize("case", CHANGES, ids=lambda case: case[1])
def test_each_change_in_each_wording_is_undone_and_redone(keeper, case):
    expected, *messages = case
    for message in messages:
        for sent, lists in ((message, expected), ("/undo", UNCHANGED), ("/redo", expected), ("/undo", UNCHANGED)):
            keeper(sent)
            assert lists_of(keeper) == lists, (message, sent)
    assert not any(record.seen for record in keeper.context.records.values())


def test_sentences_that_show_lists(keeper):
    for message in (
        "show my Halloween list",
        "my halloween list",
        "what's on my Halloween list?",
        "open the halloween list",
    ):
        assert keeper.titles(message) == [ALIEN, JAWS, FLY], message
    for message in ("what lists do I have", "show me my lists", "my lists"):
        assert "You have 1 list" in keeper(message).message
    assert "on 1 of your lists" in keeper("which lists is Jaws on?").message
    assert "no list called" in keeper.refused("show my noir list")


def test_questions_about_a_list(keeper, talk_as):
    assert keeper("is jaws on my halloween list?").message.startswith("Yes, Jaws (1975) is at place 2")
    assert keeper("is Fargo in my Halloween list").message.startswith("No")
    assert keeper("how many films are on my halloween list").message == "“Halloween” has 3 films."
    assert keeper.titles("show me the films on my halloween list") == [ALIEN, JAWS, FLY]
    assert keeper.titles("pick one for me from my halloween list") in ([ALIEN], [JAWS], [FLY])
    assert "Nothing was saved" in keeper("I loved Fargo, add it to my halloween list").message
    talk_as("ben")("/allow ana")
    assert keeper.titles("/with ben more like my halloween list") == keeper.titles("more like my halloween list")


def test_a_sentence_makes_no_list_of_its_other_words(keeper):
    for ending in ("a new list", "my list too", "my list and recommend more", "my noir list and Jaws to my sea list"):
        keeper.send(f"add Fargo to {ending}")
        assert lists_of(keeper) == UNCHANGED, ending
    assert "Added Fargo (1996) and Up (2009)" in keeper("put Fargo, Up on my halloween list").message
    assert "Give it a name" in keeper.refused("make a new list")
    assert "“Watch again”" in keeper("make a new list called Watch again").message


def test_look_alikes_touch_no_list(keeper):
    revision = keeper.context.shelf.revision()
    for message in (
        *("Halloween", "The Bucket List", "Schindler's List", "show me Schindler's List", "more like Schindler's List"),
        *("make me a list of heist films", "list of westerns", "a list of sad films", "put on something funny"),
        *("I need films to add to my list", "add some horror to the list", "make it shorter", "take me to space"),
        *("films that move me to the end", "note that I hate gore", "should I add Fargo to my Halloween list?"),
        *("make Alien 3", "put Alien back", "put something scary on my list of ideas"),
    ):
        reply = keeper.send(message)
        assert "your list" not in reply.message.casefold() and "no list" not in reply.message, message
        assert keeper.context.shelf.revision() == revision, message


def test_the_watchlist_is_no_named_list(ana):
    for message in ("add Alien to my watchlist", "add Jaws to my watch list", "/list watchlist add fargo"):
        ana(message)
    assert (lists_of(ana), sorted(ana.titles("/watchlist"))) == ({}, [ALIEN, FARGO, JAWS])


def test_a_near_miss_makes_no_second_list(keeper):
    for message in ("/list Haloween add fargo", "add fargo to my haloween list", "/list Halloween films add fargo"):
        reply = keeper.send(message)
        assert reply.error and reply.offers[0].message == "/list Halloween add fargo"
    keeper.refused("/list Haloween delete")
    keeper.refused("/list Noir add Not A Real Title")
    assert lists_of(keeper) == UNCHANGED
    assert "Made the list “Halloween films”" in keeper(reply.offers[-1].message).message
    keeper("/list Best of 2024 add fargo")
    assert "Made" in keeper("/list Best of 2025 add fargo").message
    assert "already have" in keeper.refused("/list Best of 2025 rename halloween")


@pytest.mark.parametrize(
    "name", ['The "best" ones', '"Quoted"', "怖い映画", "🎃", "add", "To delete", "[b]1[/b]", "Ana's"]
)
def test_any_name_works(ana, name):
    ana(f'/list "{name}" add alien')
    [offer] = ana("/lists").blocks[0].offers
    ana(f"{offer.message} add jaws")
    assert (lists_of(ana), ana.titles(offer.message)) == ({name: [ALIEN, JAWS]}, [ALIEN, JAWS])


@pytest.mark.parametrize("names", [("★★★★ 2024", "★★★★★ 2024"), ("バス", "パス"), ("काला", "कील")])
def test_symbols_and_marks_tell_names_apart(ana, names):
    ana(f"/list {names[0]} add alien")
    ana.send(f"/list {names[1]} add jaws")
    assert lists_of(ana)[names[0]] == [ALIEN]


def test_a_corrected_match_keeps_its_place_and_note(ana, engine, tmp_path):
    rows = "1,Jaws,1975,,\n2,Alien,1979,,Wet\n3,Fargo,1996,,\n"
    (tmp_path / "Best.csv").write_text(f"Position,Name,Year,URL,Description\n{rows}")
    ana(f"/import {tmp_path / 'Best.csv'}").job.run(engine)
    ana("/list best rename Finest")
    ana("/matches 2 aliens")
    ana(f"/import {tmp_path / 'Best.csv'}").job.run(engine)
    ana("/lists")
    assert lists_of(ana) == {"Finest": [JAWS, "Aliens: Wet", FARGO]}


def test_numbers_are_of_the_list_on_screen(keeper):
    found = keeper.titles("westerns")
    keeper("put 3 on my noir list")
    keeper("add 1 and 2 to my noir list")
    assert keeper.titles("/list noir") == [found[2], found[0], found[1]]
    assert keeper.titles("move 3 to the top") == [found[1], found[2], found[0]]
    assert keeper.titles("remove 1") == [found[2], found[0]]
    assert "is not on" in keeper.refused("/list halloween remove 1")
    keeper("/list noir remove 1, 2")
    assert "is empty" in keeper("/list noir").message


def test_a_film_moves_to_another_list_with_its_note(keeper):
    keeper("/list Sea new")
    keeper("note on Jaws: Wet")
    for message in (
        "move Jaws to my sea list",
        "move jaws from my halloween list to sea",
        "/list halloween move jaws to Sea",
    ):
        keeper(message)
        assert lists_of(keeper) == {"Halloween": [ALIEN, FLY], "Sea": ["Jaws: Wet"]}
        keeper("/undo")


def test_a_namesake_is_asked_about_unless_only_one_is_on_the_list(keeper):
    assert "Which film" in keeper.refused("add Dune to my sand list")
    assert lists_of(keeper) == UNCHANGED
    keeper("1984")
    assert "Took Dune (1984) off" in keeper("/list sand remove dune").message


def test_a_list_is_narrowed_on_screen_or_by_name(keeper):
    keeper("/rate jaws 4")
    assert keeper.titles("which films on my halloween list haven't I seen?") == [ALIEN, FLY]
    keeper("/list halloween")
    assert keeper.titles("only from the 80s") == [FLY]
    assert keeper.titles("move 1 to the top") == [FLY, ALIEN, JAWS]


def test_later_pages_tell_places_and_a_move_shows_its_page(keeper):
    keeper.context.limit = 2
    keeper("/list halloween")
    assert [(film.title, film.number, film.why) for film in keeper("more").films] == [(FLY, 1, "place 3")]
    assert keeper.titles("move 1 to 2") == [ALIEN, FLY]


def test_a_list_seeds_a_question_without_its_own_films(keeper):
    reply = keeper("more like my Halloween list")
    assert reply.message == "like your Halloween list"
    found = [film.title for film in reply.films]
    assert "The Thing" in found and not {ALIEN, JAWS, FLY} & set(found)
    assert {film.year // 10 for film in keeper("like my halloween list but from the 90s").films} == {199}
    assert keeper("only comedies").message.startswith("like your Halloween list")
    assert sorted(keeper.titles("films from the 70s on my halloween list")) == [ALIEN, JAWS]
    assert "is empty" in keeper.refused("like my watchlist")
    keeper("/watchlist alien")
    assert keeper.titles("something like my watchlist") == keeper.titles("like Alien")


def test_the_answer_to_a_long_list_keeps_to_its_theme(ana):
    ana.context.refresh()
    catalogue = ana.context.model.catalogue
    is_comedy = carrying(catalogue.genres, columns(catalogue.genres, ["Comedy"]))
    famous = [row for row in (-catalogue.votes).argsort().tolist() if is_comedy[row]][:150]
    items = {film: ListItem("Fun", place) for place, film in enumerate(ana.context.ids(famous))}
    ana.context.shelf.change("typed", items, lambda film, _: Record(lists=(items[film],)))
    found = ana.context.rows([film.id for film in ana("more like my fun list").films])
    assert len(found) == 10 and is_comedy[found].all() and not set(found) & set(famous)


def test_merged_films_share_the_higher_place_and_both_notes(keeper):
    keeper("/list halloween note alien One")
    keeper("/list halloween note the fly Two")
    keeper("/merge alien into the fly 1986")
    assert lists_of(keeper) == {"Halloween": ["The Fly: Two\n\nOne", JAWS]}
    keeper("/undo")
    keeper.context.engine.build()
    keeper("/lists")
    assert lists_of(keeper) == {"Halloween": ["Alien: One", JAWS, "The Fly: Two"]}


@settings(max_examples=10, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from([ALIEN, JAWS, FLY]), st.integers(1, 3)), max_size=8))
def test_moves_are_those_of_a_python_list(keeper, moves):
    order = lists_of(keeper)["Halloween"]
    for title, place in moves:
        keeper(f"/list Halloween move {title} to {place}")
        order.remove(title)
        order.insert(place - 1, title)
    assert lists_of(keeper) == {"Halloween": order}


def test_there_is_always_room_between_two_films(keeper):
    for title in [FLY, JAWS] * 30:
        keeper(f"/list Halloween move {title} to 2")
        assert lists_of(keeper)["Halloween"][:2] == [ALIEN, title]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("/list hal", "/list Halloween"),
        ("/list halloween ren", "/list halloween rename "),
        ("/list halloween add farg", "/list halloween add Fargo (1996)"),
        ("/list halloween remove fl", "/list halloween remove The Fly (1986)"),
    ],
)
def test_the_prompt_completes_names_verbs_and_films(keeper, typed, first):
    assert keeper.complete(typed)[0].message == first


def test_import_takes_a_profile_with_a_space(ana, engine, tmp_path):
    rows = "".join(
        f"{name},2024-01-01 20:00:00,02:00:00,{title}\n" for name, title in (("Ana B", "Jaws"), ("Cy", "Up"))
    )
    (tmp_path / "activity.csv").write_text(f"Profile Name,Start Time,Duration,Title\n{rows}")
    ana(f'/import {tmp_path / "activity.csv"} --profile "Ana B"').job.run(engine)
    assert ana.titles("/seen") == ["Jaws"]


def test_several_numbers_are_rows_and_not_a_film_of_those_digits(ana):
    ana('/add "13" 2010')
    first, _, third, *_ = ana.titles("westerns")
    ana("add 1 and 3 to my West list")
    assert lists_of(ana) == {"West": [first, third]}
    ana("/review 1 3 Dusty.")
    assert [record.rating for record in ana.context.records.values() if record.seen] == [3]
    assert ana.record("1").seen


def test_a_list_is_made_with_its_films(ana):
    ana("create a list named Teeth with Jaws and Alien")
    ana("make a list called Films with Dogs")
    ana("start a Christmas list")
    shown = ana.titles("westerns")
    ana("save these as a list called West")
    assert lists_of(ana) == {"Teeth": [JAWS, ALIEN], "Films with Dogs": [], "Christmas": [], "West": shown}


def test_several_films_go_on_the_watchlist(ana):
    ana("add Jaws and Fargo to my watchlist")
    assert (sorted(ana.titles("/watchlist")), lists_of(ana)) == ([FARGO, JAWS], {})
