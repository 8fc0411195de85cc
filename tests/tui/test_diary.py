"""Logging and correcting viewings in the window."""

from filmkin_core.chat.viewings.dates import past_date
from filmkin_core.records import Entry
from filmkin_core.text.phrases import spelt_date

YESTERDAY = past_date("yesterday")


async def test_a_sentence_asks_which_film_and_a_digit_completes_it(window, signed_in):
    async with window(signed_in) as app:
        await app.say("I watched Halloween last night, 4.5 stars")
        await app.shows("2  Halloween (2018) by David Gordon Green")
        await app.say("2")
        await app.shows(f"Logged Halloween (2018) on {spelt_date(YESTERDAY)}")
        assert app.record("halloween 2018").entries == (Entry(YESTERDAY, 4.5),)


async def test_keys_on_a_diary_row_change_that_viewing(window, signed_in):
    async with window(signed_in) as app:
        await app.say("/log heat 2020-01-01", "/log heat 2021-01-01", "/log heat 2022-01-01", "/diary")
        await app.press("tab", "down", "e")
        await app.shows("Your viewing of Heat (1995) · seen on Friday 1 January 2021")
        await app.press("tab", "3", "tab", "tab")
        await app.type("5 May 2021")
        await app.press("tab", "tab", "tab", "space", "ctrl+s")
        await app.shows("2021-05-05 · ★ 3")
        await app.press("down", "d")
        await app.shows("Delete your 2020-01-01 viewing of Heat (1995)?")
        await app.press("ctrl+s")
        await app.shows("no longer in your diary")
        await app.press("d", "ctrl+s", "up", "up", "4", "ctrl+s", "r")
        await app.type("Cold.")
        await app.press("ctrl+s")
        reviewed = Entry("2022-01-01", 4, "Cold.", rewatch=True, published=True)
        assert app.record("heat").entries == (Entry("2021-05-05", 3), reviewed)


async def test_the_film_page_lists_edits_and_deletes_viewings(window, signed_in):
    async with window(signed_in, size=(200, 50)) as app:
        await app.say("/log heat 2020-01-01", "/log heat 2021-01-01", "/film heat")
        await app.shows("@2 2021-01-01 · rewatch")
        await app.press("e", "tab", "5", "ctrl+s")
        await app.shows("@2 2021-01-01 · ★ 5")
        await app.press("down", "down", "d", "ctrl+s")
        await app.shows("@1 2021-01-01 · ★ 5")
        assert app.record("heat").entries == (Entry("2021-01-01", 5),)
