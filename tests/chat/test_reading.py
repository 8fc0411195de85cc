import pytest

from filmkin_core.chat.command_table import EXAMPLES
from filmkin_core.records import Draft, Entry


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_examples_work(ana, example):
    reply = ana(example)
    assert len(reply.films) >= 3
    assert reply.cluster.size >= 1
    assert all(film.quote or film.caption for film in reply.films)


def test_follow_ups_act_on_the_list(ana):
    first = ana("thrillers").films
    assert first[1].title in ana("why 2").message
    assert ana("3").view.film.id == first[2].id
    assert not {film.id for film in ana("more").films} & {film.id for film in first}
    top = ana("westerns").films[0]
    reply = ana("seen it")
    assert f"Marked {top.label} as seen" in reply.notes[0]
    assert len(reply.films) == 10
    assert top.id not in [film.id for film in reply.films]
    assert top.title not in ana.titles("westerns")


def test_a_stranger_can_pass_a_film_over(talk_as):
    stranger = talk_as(None)
    assert stranger.titles("westerns")[0] not in stranger.titles("seen it")


def test_a_mood_quotes_the_words_that_earned_it(ana):
    quotes = [film.quote.lower() for film in ana("heist movies").films]
    assert sum("heist" in quote or "robb" in quote for quote in quotes) >= 7


def test_clear_forgets_the_list(ana):
    ana("nolan")
    ana("/clear")
    assert "nothing has been listed" in ana.refused("/rate 1 4")


@pytest.mark.parametrize(
    ("message", "cause"), [(" ", "empty"), ("/rte 1", "did you mean /rate"), ("x" * 10**6, "at most")], ids=len
)
def test_a_bad_message_gets_one_sentence(ana, message, cause):
    assert cause in ana.refused(message)


def test_why_adds_up_to_the_prediction(ana):
    ana("/review alien 5 Creeping dread and practical effects.")
    ana("/rate grease 1")
    reply = ana("/why the thing")
    *terms, total = reply.blocks[0].rows
    assert sum(float(value) for value, _ in terms) == pytest.approx(reply.films[0].predicted, abs=0.005 * len(terms))
    assert float(total[0][1:]) == pytest.approx(reply.films[0].predicted, abs=0.005)


def test_words_alone_change_the_kin(ana):
    ana("/review heat 4 Gorgeous imagery, stunning light and colour in every shot.")
    lookers = [each.name for each in ana("/kin").lead.people]
    ana("/edit heat 4 Hilarious jokes, so funny, I laughed at every gag.")
    laughers = [each.name for each in ana("/kin").lead.people]
    assert "lens_flare (sample)" in lookers
    assert "belly_laugh (sample)" in laughers
    assert lookers[0] not in laughers


def test_sort_and_method(ana):
    ana("/review alien 5 Tense, slow dread and a great creature.")
    ana("/rate heat 3")
    ana("thrillers")
    stars = [film.predicted for film in ana("/sort stars").films]
    assert stars == sorted(stars, reverse=True)
    assert any(film.fallback and film.predicted == 4 for film in ana("/method paper neighbours=5").films)
    assert "must be" in ana.refused("/method magic")
    assert "not a setting" in ana.refused("/method paper k")


def test_the_film_page(ana):
    reply = ana("/film alien")
    facts, histogram, aspects, similar = reply.blocks
    assert ("Director", "Ridley Scott") in facts.rows
    assert sum(length for _, length, _ in histogram.rows) == len(ana.reviews_of("alien"))
    assert "model-written" in aspects.title
    assert "Aliens" in [film.title for film in similar.films]


def test_reviews_sort_page_and_search(ana):
    highest = [review.rating for review in ana.reviews_of("alien highest")]
    assert highest == sorted(highest, reverse=True) == [each.rating for each in ana.reviews_of("alien lowest")][::-1]
    assert [review.author for review in ana.reviews_of("alien search FACEHUGGER")] == ["latex_and_blood"]
    ana.context.limit = 4
    assert len(ana.reviews_of("alien")) + len(ana("more").blocks[0].reviews) == len(highest)


def test_a_spoiler_stays_folded_and_is_never_quoted(ana, talk_as):
    film = ana("alien").films[0].id
    ana.save_review(
        Draft(film, Entry("2020-01-01", 5, "The music is wonderful when Ash melts.", spoiler=True, published=True))
    )
    ben = talk_as("ben")
    assert "Ash melts" not in str(ben("/film alien"))
    assert ben.reviews_of("alien newest")[0].folded
    assert not ben.reviews_of("alien newest spoilers")[0].folded


def test_the_whole_cluster_and_the_tree(ana):
    cluster = ana("inception").cluster
    reply = ana("/cluster")
    assert len(reply.films) == cluster.size
    assert "Inception" in [film.title for film in reply.films]
    assert cluster in ana(f"/clusters {reply.view.wider[-1].node}").view.narrower
    assert sum(each.size for each in ana("/clusters").view.narrower) == len(ana.context.model.catalogue)


def test_own_lists(ana):
    for message in (
        "/watchlist heat",
        "/watchlist up",
        "/watchlist jaws",
        "/hide grease",
        "/log alien",
        "/rate jaws 4",
    ):
        ana(message)
    watchlist = ana("/watchlist").films
    assert {film.title for film in watchlist} == {"Heat", "Up"}
    assert watchlist[0].predicted >= watchlist[1].predicted
    assert (ana.titles("/seen"), ana.titles("/diary")) == (["Jaws", "Alien"], ["Alien"])
    assert ana.titles("/hide") == ["Grease"]
    ana("/unhide 1")
    assert "Nothing is hidden" in ana("/hide").message


def test_me(ana):
    assert ana("/me").offers
    for message in ("/review alien 5 The score is superb.", "/rate the godfather 1", "/rate the thing 5"):
        ana(message)
    blocks = {block.title: block.rows for block in ana("/me").blocks}
    assert blocks["Favourite genres"][0][0] in ("Horror", "Sci-Fi")
    assert [row[:2] for row in blocks["Decades"]] == [("1970s", 2), ("1980s", 1)]
    assert blocks["You write about"][0][0] == "music"
    assert blocks["Where you differ from the crowd"][-1][-1] == "The Godfather (1972)"


def test_the_quiz_rates_skips_and_goes_back(ana):
    first = ana("/quiz").view.film
    second = ana("/quiz 5").view.film
    assert ana("/quiz skip").view.film.id not in (first.id, second.id)
    assert [ana.record(f"#{film.id}").rating for film in (first, second)] == [5, None]
    assert [ana("/quiz back").view.film.id for _ in range(2)] == [second.id, first.id]
    assert not ana.context.records


def test_an_unexpected_error_is_a_reply_and_a_log_without_values(ana, engine, monkeypatch):
    secret = "hunter" + "2"

    def broken(*arguments):
        raise ValueError(secret)

    monkeypatch.setattr("filmkin_core.chat.commands.asking.ask", broken)
    reply, log = ana.send("nolan"), engine.db.beside("log")
    assert reply.error
    assert str(log) in reply.message
    assert "broken" in log.read_text()
    assert secret not in log.read_text()


def test_completion(ana):
    ana("nolan")
    assert [offer.message for offer in ana.complete("/rev")] == ["/review ", "/reviews "]
    assert "/rate Inception (2010) " in [offer.message for offer in ana.complete("/rate incep")]
    assert any("Tom Hanks" in offer.message for offer in ana.complete("with tom han"))
    assert ana.complete("/rate 2") == []


@pytest.mark.parametrize("text", ["Una película muy visual, con un gran director y un actor brillante.", "🔥🔥 xkcq"])
def test_kin_come_from_what_is_watched_until_a_review_is_understood(ana, text):
    ana(f"/review alien 5 {text}")
    reply = ana("/kin")
    assert reply.message.startswith("Your kin, by what you watch") and "not understood" in reply.notes[0]
    assert {each.about.partition(" · ")[2] for each in reply.lead.people} == {"by what you watch"}
    assert {each.about for each in ana.panel().kin} == {"by what you watch"}
    assert "closest to what you watch" in ana("/reviews jaws").message
    assert not any("write" in film.why for film in ana("/foryou").films)

    ana("/review heat 5 Gorgeous imagery, and the lighting is stunning.")
    reply = ana("/kin")
    assert "visuals" in reply.lead.people[0].about and "not understood" not in " ".join(reply.notes)
    assert "closest to your taste" in ana("/reviews jaws").message


def test_with_nothing_personal_to_say_a_list_tells_what_each_film_is_about(talk_as):
    stranger = talk_as(None)
    for film in stranger("/foryou").films:
        story = dict(stranger(f"/film #{film.id}").blocks[0].rows)["Story"]
        assert story[:40] in film.caption and f"{film.predicted:.1f}" not in film.caption
