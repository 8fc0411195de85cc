"""Asking one's own history in the window, by sentence and by key."""

import pytest

LOGS = ("/log alien 1979 2023-10-31", "/log heat 1995 2023-07-01", "/rate alien 1979 5", "/clear")


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_asking_narrowing_and_a_year_in_review(window, signed_in, size):
    async with window(signed_in, size) as w:
        await w.say(*LOGS, "what did I watch in 2023")
        assert await w.shows("Your diary · watched in 2023")
        await w.press("tab", "f")
        assert w.typed == "only "
        await w.say("crime")
        assert await w.shows("Your diary · Crime · watched in 2023")
        await w.press("tab", "h")
        assert await w.shows("You watched Heat (1995) on 2023-07-01.")
        await w.say("/me 2023")
        assert await w.shows("Your 2023 in review")
        assert await w.shows("Heat (1995), on 1 July")


async def test_a_cluster_is_narrowed_from_its_page(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/rate alien 1979 5", "like alien")
        await w.press("ctrl+o", "f")
        await w.say("the ones I rated")
        assert w.page == "Chat"
        assert await w.shows("1 of the")
        assert [w.app.conversation.context.label(row) for row in w.app.conversation.context.listing.films] == [
            "Alien (1979)"
        ]
