from filmkin_core.engine import Engine
from filmkin_core.store import consents

REVIEW = "/review heat 1995 4.5 Gorgeous imagery in every frame."


async def test_visiting_and_following_a_kin_by_key(window, signed_in):
    async with window(signed_in) as w:
        await w.say(REVIEW, "who are my kin")
        await w.press("tab", "down", "enter")
        assert w.page == "KinPage" and "model-written" in w.text and "On visuals" in w.text
        await w.press("f", "enter")
        assert not w.app.conversation.context.stances
        await w.press("f", "ctrl+s")
        assert list(w.app.conversation.context.stances.values()) == ["followed"]
        await w.press("tab", "w", "ctrl+s")
        assert "Their favourites" in w.text and w.app.screen.reply.films[0].record.watchlist
        await w.press("tab", "n")
        await w.shows("page 2 of")
        await w.press("down", "o")
        assert w.page == "FilmPage"
        await w.press("escape", "escape", "escape")
        assert w.page == "Chat" and "gave it" in w.text


async def test_visiting_from_a_review_and_from_a_reason(window, signed_in):
    async with window(signed_in, (200, 50)) as w:
        await w.say("/reviews alien")
        await w.shows("v Visit kin")
        await w.press("v")
        first = w.app.screen.person
        await w.press("escape", "down", "v")
        assert w.app.screen.person == first
        assert w.page == "KinPage" and "Their favourites" in w.text and "latest first" in w.text
        person = w.app.screen.person
        await w.press("escape", "f", "ctrl+s")
        await w.shows("followed")
        await w.press("escape")
        await w.say("/kin them")
        favourite = w.app.screen.reply.films[0]
        await w.press("escape")
        await w.say(f"/film #{favourite.id}")
        await w.shows("whom you follow")
        await w.press("v")
        assert w.app.screen.person.id == person.id


async def test_the_key_draws_from_the_list_under_the_cursor(window, signed_in):
    async with window(signed_in) as w:
        await w.say("westerns")
        await w.press("tab")
        drawn = set()
        for _ in range(5):
            await w.press("p")
            drawn.add(w.app.focused.target.id)
        assert drawn == set(w.app.conversation.context.listed)
        await w.press("ctrl+o", "p")
        await w.shows("Drawn from")
        assert w.page == "TreePage" and w.app.focused.target.id == w.app.conversation.context.focus


async def test_a_question_with_a_guest_is_echoed_and_answered(window, signed_in):
    engine = Engine(signed_in)
    consents.allow(engine.db, engine.accounts.register("ben", "pw").id, engine.accounts.named("ana").id)
    async with window(signed_in) as w:
        await w.say("/watchlist jaws", "/with ben on our watchlists")
        await w.shows("On your watchlist.")
        assert w.app.chat.prompt.history[-1] == "/with ben on our watchlists"
