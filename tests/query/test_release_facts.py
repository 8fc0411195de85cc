"""Asking by age rating, studio and award."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.catalogue import Film
from filmkin_core.text.facts.age_ratings import youngest_age

# title; genres; age rating; studios; awards
FILMS = """
Toy Story; Animation|Family|Comedy; G; Walt Disney Pictures|Pixar Animation Studios; Nominated for 3 Oscars|29 wins
Coco; Animation|Family; PG; Walt Disney Pictures|Pixar Animation Studios; Won 2 Oscars
Snow White; Animation|Family; Approved; Walt Disney Productions;
Spirited Away; Animation|Family; PG; Studio Ghibli; Won 1 Oscar
Paddington; Family|Comedy; U; StudioCanal; Nominated for 2 BAFTA Awards
Goblet of Fire; Family|Fantasy; PG-13; Warner Bros.;
Odd Cartoon; Animation|Family; Not Rated; Gaumont;
Great White; Thriller; PG; Universal Pictures; Won 3 Oscars
Casino Royale; Action; 12A; Columbia Pictures; Won 1 BAFTA Award
Midsommar; Horror; R; A24; 27 wins|75 nominations
Moonlight; Drama; R; A24; Won 3 Oscars
Horror of Dracula; Horror; Approved; Hammer Films;
Hitchhiker; Comedy; TV-14; Hammer & Tongs;
Shame; Drama; NC-17; Killer Films; 4 nominations
Carol; Drama; R; Killer Films|Gaumont; Nominated for 6 Oscars
Safe; Drama; TV-MA; Killer Films|Gaumont;
"""
ANSWERS = """
pixar films => Toy Story, Coco
ghibli => Spirited Away
A24 horror => Midsommar
pixar and ghibli => Toy Story, Coco, Spirited Away
hammer horror => Horror of Dracula
films by hammer => Horror of Dracula
gaumont => Odd Cartoon, Carol, Safe
produced by killer films => Shame, Carol, Safe
animation that isn't disney => Spirited Away, Odd Cartoon
I'm looking for a good A24 horror film to watch tonight with a few friends who like it slow and odd => Midsommar
animation > only pixar => Toy Story, Coco
pixar films > ghibli instead => Spirited Away
won an oscar => Coco, Spirited Away, Great White, Moonlight
won at least 3 academy awards => Great White, Moonlight
oscar nominated comedies => Toy Story
nominated for an oscar but didn't win => Toy Story, Carol
A24 films that never won an oscar => Midsommar
award winning horror => Midsommar
bafta winners => Casino Royale
animation > that won an oscar => Coco, Spirited Away
rated PG or under => Toy Story, Coco, Spirited Away, Paddington, Great White
PG-13 => Goblet of Fire
G or PG animation => Toy Story, Coco, Spirited Away
R-rated dramas => Moonlight, Carol
rated 15 => Midsommar, Moonlight, Carol, Safe
comedies, nothing above PG => Toy Story, Paddington
comedies or dramas, nothing R-rated => Toy Story, Paddington, Hitchhiker
dramas or thrillers, but my mum won't watch R rated films => Great White
comedies > no PG-13 => Toy Story, Paddington
dramas, nothing R-rated > R rated is fine > only A24 => Moonlight
for kids => Toy Story, Coco, Snow White, Spirited Away, Paddington
adults only => Midsommar, Moonlight, Shame, Carol, Safe
horror, strictly for grown-ups => Midsommar
dramas > for adults only => Moonlight, Shame, Carol, Safe
comedies for adults => Hitchhiker
comedies for kids that are fun for adults => Toy Story, Paddington
animation, not for kids =>
family night => Toy Story, Coco, Snow White, Spirited Away, Paddington
for my 6 year old => Toy Story, Snow White, Paddington
for my two kids aged 9 and 4 => Toy Story, Snow White, Paddington
action for my 11 year old =>
action for my fourteen year old son => Casino Royale
kid-friendly comedy, please => Toy Story, Paddington
for my son, he's 6 => Toy Story, Snow White, Paddington
I have two kids, 4 and 7. What can we watch? => Toy Story, Snow White, Paddington
comedies, nothing stronger than PG-13 => Toy Story, Paddington
for my 6 year old > only pixar > more like 1 => Snow White, Paddington
comedies > for kids => Toy Story, Paddington
We loved Moonlight and now want something for our 5 year old, maybe a drama => Toy Story, Snow White, Paddington
"""


@pytest.fixture(scope="module")
def viewer(search_of, talk_to):
    rows = ([cell.strip() for cell in row.split(";")] for row in FILMS.strip().splitlines())
    facts = {"year": 2000, "votes": 1000, "overview": "A killer with a hammer finds universal love."}
    films = [
        Film(0, title, genres=genres, age_rating=rating, studios=studios, awards=awards, **facts)
        for title, genres, rating, studios, awards in rows
    ]
    return talk_to(search_of(films))


@pytest.mark.parametrize(("messages", "titles"), [line.split(" =>") for line in ANSWERS.strip().splitlines()])
def test_only_the_films_that_obey_are_listed(viewer, messages, titles):
    viewer.last = None
    answer = [viewer.then(message, limit=20) for message in messages.split(" > ")][-1]
    assert {viewer.catalogue.titles[film] for film in answer.films} == set(titles.strip().split(", ")) - {""}


@pytest.mark.parametrize(
    "message",
    [
        "killer films",
        "a man with a hammer",
        "a film about universal love",
        "what's on disney plus",
        "something like pixar",
        "Aside from the Studio Ghibli greats I have not much enjoyed cartoons, so surprise me with a good heist",
        "a film with Oscar Isaac",
        "a film about a 10 year old boy",
        "for my 70 year old dad",
        "a cartoon that is fun for adults too",
        "a film about two adults",
        "I saw Moonlight with my kids. What else is there?",
    ],
)
def test_words_that_only_look_like_such_a_requirement_set_none(viewer, message):
    assert {each.kind for each in viewer.ask(message).request.filters}.isdisjoint({"age", "studio", "award"})


def test_a_category_gets_every_oscar_winner_and_a_note(viewer):
    answer = viewer.ask("best picture winners")
    assert [each.label for each in answer.request.filters] == ["Oscar winners"]
    assert "does not say what an Oscar was for" in answer.notes[0]


@pytest.mark.parametrize(
    ("message", "lacking"),
    [
        ("rated PG", "age ratings"),
        ("no R-rated films", "age ratings"),
        ("pixar", "studios"),
        ("won an oscar", "awards"),
    ],
)
def test_a_library_without_the_fact_says_so(talk, message, lacking):
    assert f"The library has no {lacking}." in talk.ask(message).notes


def test_without_age_ratings_a_family_film_is_for_kids(talk):
    assert set(talk.titles("for kids")) == {"Up", "WALL·E"}
    assert talk.last.notes == ["The library has no age ratings, so any unrated family film counts."]


@pytest.mark.parametrize("message", ["pixar", "gaumont", "for kids", "for my 6 year old", "no R", "won 3 oscars"])
def test_an_offer_of_the_request_asks_for_the_same(viewer, message):
    request = viewer.ask(message).request
    assert request.filters
    assert viewer.ask(request.text(viewer.catalogue)).request == request


@settings(derandomize=True, deadline=None, max_examples=40)
@given(
    st.integers(1, 16),
    st.sampled_from(["", "like Midsommar ", "I loved Moonlight and want a drama ", "maybe something scary "]),
    st.sampled_from(["", " please", ", maybe horror", ". She likes ghosts and her brother was scared of them"]),
)
def test_no_film_is_rated_above_the_child(viewer, age, before, after):
    ratings = viewer.catalogue.age_rating
    films = viewer.ask(f"{before}for my {age} year old{after}", limit=20).films
    assert all((youngest_age(ratings.names[ratings.first[film]]) or 0) <= age for film in films)
    assert "Horror of Dracula" not in [viewer.catalogue.titles[film] for film in films]
