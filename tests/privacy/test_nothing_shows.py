"""Whatever one account does privately, every reply to anyone else stays the same."""

import shutil
from dataclasses import replace

import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.records import Draft, Entry

HISTORY = """Date,Name,Year,Letterboxd URI,Rating,Rewatch,Review,Tags,Watched Date
2024-01-02,Alien,1979,https://boxd.it/a,1,,Quokkas spoil the gorgeous imagery.,secret,2024-01-01
2024-02-02,Harbour Lights at Noon,1901,https://boxd.it/b,5,,Our own wedding with quokkas.,,2024-02-01
2024-03-02,Jaws,1976,https://boxd.it/c,4,,,,2024-03-01
"""
EXPORT = """{"format": 1, "films": [
    {"title": "Heat", "year": 1995, "ids": {"imdb": "tt0113277"}, "rating": 2, "seen": true},
    {"title": "Wombat Summer", "year": 1988, "ids": {"imdb": "tt9999998"}, "seen": true, "genres": "Horror|Wombatry",
     "directors": "Ridley Scott|Quill Marsupial", "entries": [{"text": "Tense and private."}]}],
    "lists": [{"name": "Quokkas", "films": [{"title": "Up"}, {"title": "Dingo Winter", "note": "Ours"}]}]}"""
LIST = "Quokka Holiday (2003) - 4/5\nAlien (1979)\n"
DATA_SET = "movie_id,title,year,genres\nlate1,Harbour Lights at Noon,1901,Drama\nlate2,Another Late Film,2001,Drama\n"

PRIVATE = [
    "/import {files}/reviews.csv",
    "/import {files}/export.json",
    "/import {files}/list.txt",
    "/import {files}/list.txt yes",
    "/add Garden Party Tape 1999 by Quill Marsupial",
    "/rate alien 0.5",
    "/rate heat 1995 5",
    "/rate garden party tape 5",
    "/like heat 1995",
    "/log heat 1995 2020-01-01",
    "I watched Aliens on Friday, 2 stars, quokkas everywhere",
    "actually that was on Thursday",
    "/edit aliens @1 tags: quokkas",
    "delete my last viewing of Aliens",
    "/add Jaws 2025",
    "/watchlist up",
    "/hide jaws",
    *("/list Quokkas add alien", "add Jaws to my Quokkas list", "/list Quokkas move jaws to top"),
    *("/list Quokkas note jaws Quokkas!", "/list Quokkas describe Ours", "/list Quokkas remove jaws"),
    *("/list Quokkas rename Wombats", "/list Quokkas delete", "/list Dingoes new"),
    "/edit harbour lights at noon 1901 3 Still private.",
    "/matches 1 new",
    "/merge alien into aliens",
    "/allow cy",
    "/follow ben",
    "/mute cy",
    "/follow belly_laugh",
    "/pick",
    "/quiz 4",
    "/undo",
    "/undo import yes",
    "review privately",
    "keep a draft",
]
WATCHING = [
    *("/foryou", "harbour lights at noon", "harbor lights at non", "wombat summer", "garden party tape", "quokkas"),
    *("films from 1901", "by quill marsupial", "ridley scott", "horror from 1988", "wombatry", "like alien"),
    *("/film alien", "/film heat 1995", "/reviews alien", "/reviews heat 1995 newest", "/why heat 1995", "/kin"),
    *("/film harbour lights at noon", "/cluster alien", "/clusters", "/with ana", "/quiz", "/me", "/film #1125"),
    *("/lists", "/list quokkas", "/lists jaws", "more like my quokkas list", "/library", "dingo winter"),
    *("/kin ana", "/kin ana reviews", "/follow", "/with ana on our watchlists", "what should ana and I watch"),
    *("on our watchlists", "/follow ana", "/foryou", "/mute ana", "/unmute ana", "/unfollow ana", "/pick #1"),
    *("have I seen wombat summer", "my review that mentions quokkas", "films I tagged secret", "/diary tags"),
    *("what did I watch in 2024", "/me 2024", "/cluster alien", "the ones I rated"),
]
DOING_THE_SAME = [
    *("/log jaws yesterday", "/edit jaws 4", "/delete jaws", "/log halloween", "2"),
    *("/import {files}/list.txt", "/import {files}/list.txt yes", "/import {files}/movies.csv --data-set"),
    *("/import {files}/reviews.csv", "/import {files}/export.json", "/add Garden Party Tape 1999", "/diary", "/seen"),
    *("/film wombat summer", "/film harbour lights at noon", "/export {files}/ben.json --force"),
    *(
        "/list Quokkas add jaws",
        "/matches",
        "/matches alien",
        "/matches 2 aliens",
        "/merge wombat summer into heat 1995",
        "/foryou",
    ),
]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    for name, text in {"reviews.csv": HISTORY, "export.json": EXPORT, "movies.csv": DATA_SET, "list.txt": LIST}.items():
        (folder / name).write_text(text)
    return folder


def send(conversation, message):
    reply = conversation.send(message)
    assert "went wrong" not in reply.message, message
    return reply.job.run(conversation.context.engine) if reply.job else reply


def act(ana, action, files):
    jaws = ana.send("/film jaws").films[0].id
    if action == "review privately":
        ana.save_review(Draft(jaws, Entry("2020-01-01", 1, "Gorgeous imagery, and quokkas.")))
    elif action == "keep a draft":
        ana.context.shelf.keep_draft(Draft(jaws, Entry(text="Quokkas", published=True)))
    else:
        send(ana, action.format(files=files))


def observed(engine, files, actions):
    """All that Ben and a stranger see: at once, after a build, and once they have brought the same films."""
    ana, ben, cy = (Conversation(engine, engine.accounts.register(name, "pw")) for name in ("ana", "ben", "cy"))
    for writer in ana, cy, ben:
        writer.send("/review heat 1995 4 Gorgeous imagery, and a slow middle.")
    engine.db.rows("DELETE FROM changes")  # so that no /undo reaches that published review
    for action in actions:
        act(ana, action, files)
    secret_ids = [film for film, record in ana.context.shelf.records().items() if record.added]

    def look():
        for each in ben, Conversation(engine, None):
            yield from (send(each, message) for message in WATCHING)
            yield from map(each.complete, ("harb", "like womb", "/rate garden", "by quill"))
            assert all(each.send(f"/film #{film}") == each.send("/film #99999") for film in secret_ids)
        model = engine.model()
        yield ben.panel(), model.catalogue.ids.tolist(), model.clusters.names, model.clusters.labels.tolist()

    seen = [*look(), engine.wants_build(ben.context.user)]
    engine.build()
    seen += look()
    seen += [send(ben, message.format(files=files)) for message in DOING_THE_SAME]
    seen.append((files / "ben.json").read_text())
    seen.append(send(Conversation(engine, None), f"/import {files / 'movies.csv'} yes"))
    return [*seen, engine.db.rows("SELECT * FROM films WHERE title = 'Another Late Film'")]


def test_nothing_private_changes_any_reply_to_anyone_else(built_starter, files, tmp_path_factory):
    def in_a_fresh_library(actions):
        folder = tmp_path_factory.mktemp("library")
        for name in ("filmkin.db", "filmkin.db.model"):
            shutil.copy(built_starter.with_name(name), folder / name)
        return observed(Engine(folder / "filmkin.db"), files, actions)

    untouched = in_a_fresh_library([])

    @settings(max_examples=3, phases=[Phase.explicit, Phase.generate])
    @given(st.lists(st.sampled_from(PRIVATE), min_size=4, max_size=12))
    @example([action for action in PRIVATE if not action.startswith("/undo")])
    def check(actions):
        for after, before in zip(in_a_fresh_library(actions), untouched, strict=True):
            assert after == before

    check()


def test_publishing_does_show(ana, talk_as, files):
    """Or the property above would hold of a product that showed nothing."""
    ben = talk_as("ben")
    before = [replace(ben.send(message), view=None) for message in ("/reviews alien", "harbour lights at noon")]
    send(ana, f"/import {files / 'reviews.csv'} --publish")
    after = [replace(ben.send(message), view=None) for message in ("/reviews alien", "harbour lights at noon")]
    assert all(one != other for one, other in zip(before, after, strict=True))
