from filmkin_core.replies import FilmLine

LISTS = {
    "an answer": ("westerns", ["tab"]),
    "For you": ("westerns", ["tab", "tab"]),
    "a cluster": ("/clusters", ["tab"]),
    "similar films": ("/film heat", ["end", "down"]),
}


def listed(sheet):
    return [target.id for target in sheet.targets if isinstance(target, FilmLine)]


async def test_no_typing_changes_anything(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/review heat 4 Cold and precise.")
        before = w.app.conversation.context.shelf.revision()
        for message, keys in [*LISTS.values(), ("/reviews heat", [])]:
            await w.say(message)
            await w.press(*keys)
            await w.burst("dduu11sslwx" if message.startswith("/reviews") else "11sslwx")
            assert "Ctrl+S yes" in w.text
            await w.burst("1\n")
            assert w.app.conversation.context.shelf.revision() == before
            while not (w.page == "Chat" and w.app.chat.prompt.input.has_focus):
                await w.press("escape")


async def test_a_confirmed_rating_leaves_the_list_in_its_order(window, signed_in):
    async with window(signed_in) as w:
        for message, keys in LISTS.values():
            await w.say(message)
            await w.press(*keys, "1")
            sheet = w.app.focused
            film, order = sheet.target, listed(sheet)
            assert f"Give ★ 1 to {film.title}" in w.text.splitlines()[-1]
            await w.press("ctrl+s")
            assert w.record(f"#{film.id}").rating == 1
            assert (listed(sheet), sheet.target.id, sheet.target.record.rating) == (order, film.id, 1)
            assert "you ★ 1" in sheet.text
            await w.press("escape")


async def test_the_seen_key_never_removes_a_viewing(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/log heat", "/film heat")
        await w.press("s")
        assert "Mark as seen: Heat (1995)?" in w.text


async def test_for_you_catches_up_when_the_cursor_leaves(window, signed_in):
    async with window(signed_in) as w:
        await w.say("westerns")
        await w.press("tab", "tab", "x")
        film = w.app.focused.target.id
        await w.click("Ctrl+S yes")
        assert w.record(f"#{film}").hidden and film in listed(w.app.chat.panel)
        await w.press("escape")
        assert film not in listed(w.app.chat.panel)


async def test_any_other_key_drops_the_proposal(window, signed_in):
    async with window(signed_in) as w:
        await w.say("westerns")
        await w.press("tab")
        for between in (["escape"], ["down"], ["enter", "escape"], ["tab"]):
            await w.press("5", *between)
            assert "Ctrl+S" not in w.text and not w.app.chat.prompt.input.has_focus
            await w.press("ctrl+s")
            assert not w.app.conversation.context.records
