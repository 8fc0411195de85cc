"""The offer of a real library after registering, and the chat during a fetch."""

import asyncio

from filmkin_core.engine import Engine
from filmkin_core.sources.importing import import_paths
from filmkin_tui.screens.first_run import PAUSE
from filmkin_tui.widgets.sheet import Sheet
from tests.fetching.data_sets import stock
from tests.fetching.server import stalls
from tests.store.libraries import data_set
from tests.tui.conftest import post_keys

REGISTER = "ana\tsecret\tsecret\n"


async def test_the_offer_fits_and_takes_no_stray_key_for_a_yes(window, starter_path, mirror, monkeypatch):
    monkeypatch.delenv("FILMKIN_LANGUAGE_MODEL")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: starter_path.parent)
    async with window(starter_path) as w:
        await w.burst(REGISTER)
        await asyncio.sleep(PAUSE)
        await w.burst("\n12")
        assert w.page == "LibraryOffer"
        for text in "1 Quick", "150 MB", "2 Full", "2 GB", "non-commercial", "no licence", "Apache", "3 Not now":
            assert text in w.text
        for question in "films of 2001", "2001":
            await asyncio.sleep(PAUSE)
            await w.burst(question)
        await w.press("enter")
        await w.shows("/fetch quick")
        assert not starter_path.with_name("filmkin.db.downloads").exists()


async def test_a_real_library_is_not_offered_again(window, starter_path, tmp_path):
    import_paths(Engine(starter_path).db, [data_set(tmp_path / "data")])
    async with window(starter_path) as w:
        await w.burst(REGISTER)
        await w.press("enter")
        assert w.page == "Chat"
        assert "/fetch" not in w.text


async def test_one_key_fetches_while_the_chat_goes_on(window, starter_path, mirror):
    stock(mirror)
    mirror.faults["rotten-tomatoes-movies-and-critic-reviews-dataset"] = [stalls(after=100)]
    async with window(starter_path) as w:
        await w.burst(REGISTER)
        await w.press("enter")
        await asyncio.sleep(PAUSE)
        post_keys(w.app, "1")
        await w.shows("movielens is in")
        assert "Cannot fetch imdb-pages" in "".join(sheet.text for sheet in w.app.chat.transcript.query(Sheet))
        await w.shows("Downloading rotten-tomatoes · /cancel stops it")
        post_keys(w.app, "quiet orchard\n")
        await w.shows("Quiet Orchard (2011)")
        post_keys(w.app, "/cancel\n")
        await w.shows("What has come so far is kept")
    async with window(starter_path) as w:
        await w.shows("go on with rotten-tomatoes")
        await w.click("/fetch resume yes")
        await w.shows("Fetched rotten-tomatoes")
        await w.say("/library")
        await w.shows("2020-10-29")
    assert mirror.times_asked("ml-latest-small.zip") == 1
