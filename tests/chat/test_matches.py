"""/matches and /merge, on the starter library."""

import pytest

from filmkin_core.records import Draft, Entry, Record
from filmkin_core.sources.importing import import_paths

SHEET = "Title,Year,Rating (1-5),Date,Review\n"


@pytest.fixture
def bring(tmp_path):
    def run(talk, rows, publish=False):
        (tmp_path / "mine.csv").write_text(SHEET + rows)
        return import_paths(talk.context.db, [tmp_path / "mine.csv"], talk.context.person, publish=publish)

    return run


def offers(reply):
    return [offer.message for block in reply.blocks for offer in block.offers]


def state(talk):
    """All that is stored of the account's films."""
    db = talk.context.db
    steps = db.rows("SELECT changes.id, value FROM changes, json_each(records) ORDER BY 1, 2")
    return (
        talk.context.shelf.records(),
        steps,
        [db.rows(f"SELECT * FROM {name}") for name in ("matches", "merges", "drafts")],
    )


def test_a_sure_match_is_shown_on_request_and_can_be_corrected(ana, bring):
    bring(ana, "ALIEN,1979,3,2020-01-01,Not that one\n")
    assert ana("/matches").message == "No match is in doubt."
    for name in ("alien", "Alien 1979", f"#{ana('/film alien').films[0].id}"):
        reply = ana(f"/matches {name}")
        assert reply.blocks[0].title.startswith("ALIEN (1979) was taken as Alien (1979)")
        assert "/matches 1 new" in offers(reply)
    before = state(ana)
    ana("/matches 1 aliens")
    assert (ana.record("alien"), ana.record("aliens").reviews[0].text) == (Record(), "Not that one")
    assert not bring(ana, "ALIEN,1979,3,2020-01-01,Not that one\n").changed
    ana("/undo")
    assert state(ana) == before
    assert "None of your imports" in ana("/matches jaws").message
    assert "Give a number" in ana.refused("/matches 7 new")


def test_each_account_counts_its_own_matches(ana, talk_as, bring):
    ben = talk_as("ben")
    for talk in ana, ben:
        bring(talk, "Alien,1979,3,2020-01-01,\nJaws,1976,4,2020-01-02,\n")
    assert offers(ana("/matches")) == offers(ben("/matches"))
    assert offers(ben("/matches"))[-1] == "/matches 1 new"


@pytest.mark.parametrize("correction", ["/matches 1 new", "/matches 1 alien", "/merge jaws into alien"])
@pytest.mark.parametrize(("change", "texts"), [("/delete jaws 1975", []), ("/edit jaws 1975 4 Reworded", ["Reworded"])])
def test_what_was_deleted_or_edited_stays_so(ana, bring, correction, change, texts):
    rows = "Jaws,1976,4,2024-01-02,Text I regret\n"
    bring(ana, rows)
    for message in (change, correction):
        ana(message)
    assert not bring(ana, rows).changed
    [record] = ana.context.shelf.records().values()
    assert [entry.text for entry in record.entries] == texts


def test_what_the_wrong_film_has_in_its_own_right_stays(ana, bring):
    ana("/review jaws 1975 2 Typed before")
    before = ana.record("jaws")
    bring(ana, "Jaws,1976,4,2024-01-02,Imported\n")
    ana("/watchlist jaws")
    ana("/matches 1 alien")
    assert (ana.record("jaws").entries, ana.record("jaws").rating, ana.record("jaws").watchlist) == (
        before.entries,
        2,
        True,
    )
    assert ana.record("alien") == Record(4, "2024-01-02", True, entries=(Entry("2024-01-02", 4, "Imported"),))
    ana("/undo import yes")
    assert (ana.record("alien"), ana.record("jaws").entries) == (Record(), before.entries)


def test_a_merge_moves_everything_for_one_account_and_can_be_undone(ana, talk_as, bring):
    ben, rows = talk_as("ben"), "Alien,1979,3,2020-01-01,First\n"
    ben("/rate alien 1")
    bring(ana, rows)
    ana("/log aliens 2021-01-01")
    alien, aliens = (ana(f"/film {title}").films[0].id for title in ("alien", "aliens"))
    ana.context.shelf.keep_draft(Draft(alien, Entry(text="Unfinished")))
    before = state(ana)
    ana("/merge alien into aliens")
    assert list(ana.context.shelf.records()) == ana.context.shelf.drafted_films() == [aliens]
    assert [entry.text for entry in ana.record("aliens").entries] == ["First", ""]
    assert "Alien" not in ana.titles("ridley scott") + ana.titles("/foryou")
    assert (ben.record("alien").rating, ben.record("aliens")) == (1, Record())
    assert "one film already" in ana.refused("/merge alien into aliens")
    assert bring(ana, rows + "alien,1979,5,2022-01-01,Later\n").changed
    ana("/rate alien 2")
    assert [(film, record.rating, len(record.entries)) for film, record in ana.context.shelf.records().items()] == [
        (aliens, 2, 3)
    ]
    ana("/undo")
    ana.context.shelf.undo()  # the second import, whose new row alone is left
    ana.context.db.rows("DELETE FROM matches WHERE number > 1")
    assert ana("/undo").message == "Undone: Merged Alien (1979) into Aliens (1986)."
    assert state(ana) == before


def test_a_merge_needs_two_films_and_a_title_may_have_into_in_it(ana):
    ana("/add Journey into Night 1921")
    assert "Name two films" in ana.refused("/merge alien")
    assert "no film called" in ana.refused("/merge alien into zzzz")
    assert ana("/merge journey into night into alien").message == "Merged Journey into Night (1921) into Alien (1979)."


def test_of_two_namesakes_the_users_own_is_merged_into_the_other(ana, bring):
    alien = ana("/film alien").films[0].id
    bring(ana, "Alien,1979,3,2020-01-01,\n")
    for message in ("/matches 1 new", "/merge alien 1979 into alien 1979"):
        ana(message)
    assert list(ana.context.shelf.records()) == [alien]


def test_the_candidates_of_a_film_kept_as_new_are_not_recommended_until_that_is_settled(ana, bring):
    assert "Jaws" in ana.titles("spielberg from the 70s")
    assert "may be Jaws (1975)" in bring(ana, "Jaws,1978,4,2024-01-02,\n").doubtful[0]
    assert "Jaws" not in ana.titles("spielberg from the 70s")
    ana("/matches 1 new")
    assert "Jaws" in ana.titles("spielberg from the 70s")


def test_the_published_twin_of_a_personal_film_is_not_recommended(ana, talk_as, bring):
    ben, cy = talk_as("ben"), talk_as("cy")
    bring(ana, "Wombat Summer,1903,4,2024-01-02,\n")
    bring(ben, "WOMBAT SUMMER,1903,5,2024-01-02,Wombats galore\n", publish=True)
    assert "WOMBAT SUMMER" in cy.titles("films from 1903")
    assert "WOMBAT SUMMER" not in [film.title for film in ana.send("films from 1903").films]
