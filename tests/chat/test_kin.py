"""Visiting, following and muting people."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.chat.commands.kin.sentences import command_for
from filmkin_core.recommender.passages import Remark, passages
from filmkin_core.text.aspects import sentences

REVIEWS = """user_id,movie_id,rating,text
Mary Ann,tt0113277,5,The cinematography is gorgeous. I saw it on a Tuesday.
Mary Ann,tt0078748,1,La fotografía es muy bonita pero la imagery es un horror.
Mary Ann,tt0073195,5,A fine shark.
ben,tt0113277,2,Too long by an hour.
2,tt0073195,4,A big shark.
the money,tt0113277,3,It was fine.
"""
MOVIES = "movie_id,title,year\ntt0113277,Heat,1995\ntt0078748,Alien,1979\ntt0073195,Jaws,1975\n"


def finish(talk, message):
    result = talk(message).job.run(talk.context.engine)
    assert not result.failed, result.lines
    return "\n".join(result.lines)


def bring_reviewers(talk, folder):
    folder.mkdir(exist_ok=True)
    (folder / "reviews.csv").write_text(REVIEWS, "utf-8")
    (folder / "movies.csv").write_text(MOVIES, "utf-8")
    finish(talk, f"/import {folder} --data-set yes")
    talk.context.engine.build()


@pytest.fixture
def writer(ana):
    ana("/review heat 1995 4.5 Gorgeous imagery in every frame. I liked the diner.")
    ana("/review alien 1979 5 The lighting and the colours are stunning.")
    return ana


def blocks(reply):
    return {block.title: block for block in reply.blocks}


def test_a_kin_opens_by_number_name_and_id_and_is_called_model_written(writer):
    second = writer("/kin").lead.people[1]
    name = second.name.removesuffix(" (sample)")
    pages = [writer(f"/kin {who}") for who in (2, name.upper(), second.name, f"@{second.id}")]
    assert {page.view.person.id for page in pages} == {second.id}
    assert "model-written" in pages[0].notes[0]
    assert "no person 9" in writer.refused("/kin 9") and "Nobody" in writer.refused("/kin nobody")
    assert "That is you" in writer.refused("/follow ana")


def test_the_page_compares_stars_quotes_both_and_numbers_their_favourites(writer, tmp_path):
    bring_reviewers(writer, tmp_path)
    page = writer("/kin mary ann")
    shown = blocks(page)
    assert [film.why for film in shown["Where you agree"].films] == ["you ★ 4.5, Mary Ann ★ 5"]
    assert [(film.title, film.why) for film in shown["Where you differ"].films] == [("Alien", "you ★ 5, Mary Ann ★ 1")]
    (_, own), (_, theirs) = shown["On visuals"].rows
    assert own.startswith(("“Gorgeous imagery in every frame.”", "“The lighting and the colours are stunning.”"))
    assert theirs == "“The cinematography is gorgeous.” — Heat (1995)"
    assert "too few to judge" in page.notes[-1]
    assert [(film.number, film.title) for film in page.films] == [(1, "Jaws")]
    assert "Jaws" in writer("/watchlist 1").message


def test_a_name_that_is_a_number_is_told_from_a_place_in_the_list(writer, tmp_path):
    bring_reviewers(writer, tmp_path)
    page = writer("tell me about rater 2")
    assert page.message == "rater 2" and page.films[0].why == "rater 2 gave it ★ 4"
    assert "rater 2" in [review.author for review in writer("/reviews jaws").blocks[0].reviews]


def test_a_visit_goes_on_in_plain_words(writer):
    assert command_for(writer.context, "where do we disagree") is command_for(writer.context, "visit 2") is None
    second = writer("/kin").lead.people[1]
    for sentence in "visit 2", "where do we disagree?", "what do they like", "what has she written":
        assert writer(sentence).view.person.id == second.id


def test_why_names_what_was_asked_only_if_something_was(writer):
    for question, matches in ("/foryou", []), ("westerns", ["It matches: Western"]):
        writer(question)
        assert [label for value, label in writer("/why 1").blocks[1].rows if not value] == matches


def test_reviews_come_a_page_at_a_time(writer):
    writer.context.limit = 3
    first, second = writer("/kin 1 reviews"), writer("more")
    films = [review.film for reply in (first, second) for review in reply.blocks[0].reviews]
    assert len(set(films)) == 6 and "page 2" in second.message


def test_namesakes_are_never_guessed_between(writer, talk_as, tmp_path):
    bring_reviewers(writer, tmp_path)
    talk_as("ben")
    asked = writer.send("follow ben")
    assert asked.error and len(asked.offers) == 2 and not writer.context.stances
    writer(asked.offers[0].message)
    writer("/clear")
    assert writer("/unfollow ben").message == "Unfollowed ben."
    assert talk_as("cy")("follow the money").films
    assert writer("follow Mary Ann").message == "Followed Mary Ann."


def test_an_accounts_page_and_pull_rest_on_what_it_has_published_as_of_now(writer, talk_as, engine):
    ben = talk_as("ben")
    ben("/rate up 5")
    writer("/follow ben")
    untouched = writer("/kin ben"), writer("/film jaws").films
    assert "published nothing" in untouched[0].notes[0]
    ben("/review jaws 5 The cinematography is gorgeous.")
    assert writer.titles("/kin ben") == ["Jaws"]
    assert writer("/film jaws").films[0].predicted > untouched[1][0].predicted
    engine.build()
    ben("/unpublish jaws")
    assert writer("/kin ben") == untouched[0]
    assert "follow" not in writer("/film jaws").films[0].why
    engine.remove_account(ben.context.user)
    assert engine.db.rows("SELECT * FROM stances") == []
    assert not writer("/undo").error


def test_following_lifts_favourites_and_undoing_restores_every_prediction(writer):
    before = writer("/foryou").films
    favourite = writer("/kin belly_laugh").films[0]
    writer("/follow belly_laugh")
    rising = [film for film in writer("/foryou").films if "whom you follow" in film.why]
    assert {film.id for film in rising} - {film.id for film in before}
    why = writer(f"/why #{favourite.id}")
    assert why.films[0].predicted > favourite.predicted and "whom you follow" in why.films[0].why
    assert "The people you follow" in [label for _, label in why.blocks[0].rows]
    assert writer(f"/kin @{why.films[0].person}").message == "belly_laugh (sample)"
    assert writer("/undo").message == "Undone: Followed belly_laugh (sample)."
    assert writer("/foryou").films == before
    writer("/redo")
    assert [(each.name, each.stance) for each in writer("/follow").lead.people] == [
        ("belly_laugh (sample)", "followed")
    ]


@pytest.mark.parametrize("method", ["default", "paper"])
def test_someone_muted_counts_nowhere(writer, method):
    writer(f"/method {method}")
    kin = writer("/kin").lead.people[0]
    theirs = writer.context.rows([review.film for review in writer("/kin 1 reviews").blocks[0].reviews])
    theirs += writer.context.history.film.tolist()

    def raters():
        return {person for each in writer.context.taste.explain(theirs) for person in each.kin}

    assert method == "paper" or kin.id in raters()
    writer("/mute 1")
    assert kin.id not in raters() | {each.id for each in (*writer("/kin").lead.people, *writer.panel().kin)}


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_stance_counts_at_once_as_it_does_in_a_new_conversation(writer, talk_as, method):
    fresh = talk_as("ana")
    for message in f"/method {method}", "/foryou", "/kin", "/mute 1", "/follow 2":
        writer(message)
    fresh(f"/method {method}")
    assert [writer("/foryou"), writer("/kin")] == [fresh("/foryou"), fresh("/kin")]


def test_someone_muted_is_not_quoted(writer):
    film = next(film for film in writer("funny").films if film.quote.startswith("“"))
    words = film.quote.split("”")[0][1:]
    [review] = [review for review in writer.reviews_of(f"#{film.id}") if words in review.text]
    writer(f"/mute @{review.person}")
    assert words not in repr(writer("funny")) + repr(writer(f"/film #{film.id}"))


@pytest.mark.parametrize("order", ["closest", "newest", "lowest"])
def test_reviews_of_followed_people_come_first_and_of_muted_ones_last(ana, order):
    first, *_, last = [review.person for review in ana.reviews_of(f"alien {order}")]
    ana(f"/follow @{last}")
    ana(f"/mute @{first}")
    after = ana.reviews_of(f"alien {order}")
    assert (after[0].person, after[0].stance, after[-1].person, after[-1].stance) == (last, "followed", first, "muted")


def test_stances_survive_importing_again_and_travel_in_the_export(ana, talk_as, tmp_path):
    bring_reviewers(ana, tmp_path / "set")
    ana("/follow mary ann")
    ana("/mute belly_laugh")
    bring_reviewers(ana, tmp_path / "set")
    listed = ana("/follow").lead.people
    assert [each.stance for each in listed] == ["followed", "muted"]
    ana(f"/export {tmp_path / 'ana.json'}")
    text = (tmp_path / "ana.json").read_text("utf-8")
    assert str(tmp_path) not in text
    content = json.loads(text)
    content["people"][1]["source"] = "0123abcd"  # as another library would call the same tables
    content["people"].append({"name": "gone", "source": "account", "stance": "muted"})
    (tmp_path / "ana.json").write_text(json.dumps(content), "utf-8")
    cy = talk_as("cy")
    assert "not in this library: gone" in finish(cy, f"/import {tmp_path / 'ana.json'}")
    assert cy("/follow").lead.people == listed
    if job := cy("/undo import yes").job:
        job.run(cy.context.engine)
    assert "nobody" in cy("/follow").message


@pytest.mark.parametrize(
    ("sentence", "command"),
    [
        ("Who are my kin?", "/kin"),
        ("who's got the same taste as me?", "/kin"),
        ("who am i following", "/follow"),
        ("tell me about belly_laugh", "/kin belly_laugh"),
        ("what do belly_laugh and I have in common", "/kin belly_laugh"),
        ("show me belly_laugh's reviews", "/kin belly_laugh reviews"),
        ("I want to follow kin 2 please", "/follow 2"),
        ("stop following belly_laugh", "/unfollow belly_laugh"),
        ("mute belly_laugh", "/mute belly_laugh"),
        *((each, None) for each in ("Following", "follow a detective", "mute witness", "who is Tom Hanks", "open 2")),
    ],
)
def test_sentences(ana, sentence, command):
    ana.context.refresh()
    assert command_for(ana.context, sentence) == command


@settings(max_examples=60, derandomize=True)
@given(
    st.lists(st.sampled_from(["The imagery is lush", "He was shot", "the score", ". ", "! ", "...", " ", "\n", "é"]))
)
def test_a_passage_is_a_whole_sentence_that_names_its_topic(parts):
    text = "".join(parts)
    for remark in passages([Remark(1, text)], ["visuals"]).values():
        assert remark.text in [" ".join(each.split()) for each in sentences(text)] and "imagery" in remark.text
