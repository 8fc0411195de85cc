"""Each job of a film diary, timed on a history of 200 films and on one of 10,000. The goal is at most 2x.

python -m tests.benchmarks.diary DATA [WORD...], where DATA holds the plain tables catalogue/ and audience/, or is a
built database of more than 11,000 films, which is copied. With words, only the jobs whose names hold one are timed.
"""

import random
import shutil
import sys
import tempfile
import time
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

import numpy as np

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine
from filmkin_core.records import Entry, ListItem, Record
from filmkin_core.store.shelf import Shelf
from tests.benchmarks.synthetic import starter
from tests.benchmarks.timing import filmkin, measured

SIZES = 200, 10_000
ROUNDS = 5
DAYS_PER_FILM = 0.7  # so the long diary spans 19 years
SHORTEST_SPAN = 3 * 365  # days
TAGS = ("cinema", "with friends", "plane", "35mm")

# A job is the messages that are timed together. One that writes ends by taking that back, so that every round is alike.
# Both histories have seen Heat and Alien and not Ronin. They have a watchlist, and the lists Halloween and Favourites.
JOBS = {
    "rate": ["/rate Ronin 1998 4", "/undo"],
    "log": ["I watched Ronin last night, 4.5 stars", "/undo"],
    "log and review": ["/log Ronin 1998 yesterday", "/review Ronin 1998 4 Fine cars.", "/undo", "/undo"],
    "edit a viewing": ["/edit Heat 1995 @1 last Friday", "change my Heat 1995 rating to 0.5", "/undo", "/undo"],
    "delete a viewing": ["delete my last viewing of Heat 1995", "/undo"],
    "which film": ["/log Frankenstein 4", "1931", "/undo"],
    "for you": ["/foryou"],
    "diary": ["/diary", "more"],
    "seen": ["/seen"],
    "watchlist": ["/watchlist"],
    "kin": ["/kin"],
    "kin's page": ["/kin 1", "/kin 1 reviews"],
    "follow": ["/follow 1", "/unfollow 1"],
    "mute": ["/mute 1", "/unmute 1"],
    "film night": ["/with guest something funny under 2 hours", "shorter"],
    "our watchlists": ["/with guest on our watchlists"],
    "pick": ["/watchlist", "pick one for me", "another"],
    "have I seen": ["have I seen Ronin?"],
    "films I rated": ["films I rated 5 stars"],
    "what did I watch": ["what did I watch last month"],
    "how many": ["how many dramas did I watch last year"],
    "when did I watch": ["when did I watch Heat"],
    "words of a review": ["my review that mentions the story"],
    "diary by title": ["/diary alien"],
    "diary by tag": ["/diary cinema"],
    "diary by words": ["/diary slow start"],
    "narrow the diary": ["/diary", "only horror", "4 stars or more"],
    "narrow the watchlist": ["/watchlist", "only dramas"],
    "me": ["/me"],
    "year in review": ["/me last year"],
    "rate, then diary": ["/rate Ronin 1998 4", "/diary", "/undo"],
    "rate, then for you": ["/rate Ronin 1998 4", "/foryou", "/undo"],
    "lists": ["/lists"],
    "list": ["/list Halloween", "more"],
    "list add": ["add Ronin 1998 to my Halloween list", "/list Halloween remove Ronin 1998"],
    "list move": ["/list Halloween", "move Alien to the top", "move Alien down"],
    "list note": ["/list Halloween note Alien: Last of all.", "/list Halloween note Alien"],
    "list rename": ["/list Halloween rename October", "/list October rename Halloween"],
    "list delete": ["/list Halloween delete", "/undo"],
    "like a list": ["more like my Halloween list"],
}


def history(engine, size):
    """Records by film id: mostly well-known films, with a dated viewing each, and a review for one in five."""
    rng, model = random.Random(0), engine.model()
    catalogue, texts = model.catalogue, starter("reviews").text.tolist()
    heat, alien, ronin = (model.search.find(title).films[0] for title in ("Heat 1995", "Alien 1979", "Ronin 1998"))
    famous = [row for row in np.argsort(-catalogue.votes, kind="stable").tolist() if row not in (heat, alien, ronin)]
    drawn = rng.sample(famous[: 3 * size], size + size // 10)
    seen, wanted = [heat, alien, *drawn[: size - 2]], drawn[size:]
    span = max(SHORTEST_SPAN, int(size * DAYS_PER_FILM))

    def viewing(stars):
        day = (date.today() - timedelta(rng.randrange(span))).isoformat()
        tags = (rng.choice(TAGS),) if rng.random() < 0.2 else ()
        return Entry(day, stars, rng.choice(texts) if rng.random() < 0.2 else "", tags)

    records = {row: Record(watchlist=True, listed_on=viewing(None).date) for row in wanted}
    for place, row in enumerate(seen):
        stars = min(max(round(2 * rng.gauss(model.recommender.consensus[row], 0.8)) / 2, 0.5), 5)
        first, *later = sorted((viewing(stars) for _ in range(2 if place % 20 == 0 else 1)), key=lambda each: each.date)
        entries = (first, *(replace(entry, rewatch=True) for entry in later))
        lists = (ListItem("Halloween", place),) if place < 20 else ()
        lists += (ListItem("Favourites", place),) if stars == 5 else ()
        records[row] = Record(stars, entries[-1].date, seen=True, liked=stars >= 4.5, entries=entries, lists=lists)
    return {int(catalogue.ids[row]): record for row, record in records.items()}


def guest(engine):
    """An account with the short history."""
    if not (user := engine.accounts.find("guest")):
        user, records = engine.accounts.register("guest", "a long enough password"), history(engine, SIZES[0])
        Shelf(engine.db, user.id).change("A history", records, lambda film, _: records[film])
    return user


def signed_in(engine, size):
    chat = Conversation(engine, engine.accounts.register(f"timed{size}", "a long enough password"))
    records = history(engine, size)
    chat.context.shelf.change("A history", records, lambda film, _: records[film])
    Conversation(engine, guest(engine)).send(f"/allow timed{size}")
    chat.greeting()
    chat.warm_up()
    return chat


def job_time(chat, messages):
    """Milliseconds, in a window whose side panel is up to date."""
    chat.send("/clear")
    chat.panel()
    start = time.perf_counter()
    for message in messages:
        reply = chat.send(message)
        assert not reply.error or chat.context.choosing, f"{message}: {reply.message}"
    return 1000 * (time.perf_counter() - start)


def library(data, scratch):
    database = scratch / "filmkin.db"
    if data.is_dir():
        measured(filmkin(database, "import", data / "catalogue", data / "audience"))
        measured(filmkin(database, "build"))
    else:
        for suffix in ("", ".model"):
            shutil.copy(f"{data}{suffix}", f"{database}{suffix}")
    return Engine(database)


def run(engine, words):
    chats = [signed_in(engine, size) for size in SIZES]
    print(f"{'milliseconds':<24}{'first time':>18}{f'best of {ROUNDS}':>18}")
    print(f"{'films':<24}" + 2 * "".join(f"{size:>9,}" for size in SIZES))
    for name, messages in JOBS.items():
        if not words or any(word in name for word in words):
            rounds = np.array([[job_time(chat, messages) for chat in chats] for _ in range(ROUNDS)])
            short, long = rounds.min(axis=0)
            times = "".join(f"{each:>9.1f}" for each in (*rounds[0], short, long))
            print(f"{name:<24}{times}{long / short:>7.1f}x", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        run(library(Path(sys.argv[1]), Path(folder)), sys.argv[2:])
