from filmkin_core.engine import Engine


async def test_the_editor_says_who_will_read_and_has_a_switch(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/review alien 1979")
        await w.type("For my eyes.")
        await w.shows("Everyone who uses this library can read it.")
        await w.press("ctrl+o")
        await w.shows("Only you can read it.")
        await w.press("ctrl+s")
        assert [review.published for review in w.record("alien").reviews] == [False]
        await w.say("/edit alien 1979")
        await w.shows("Only you can read it.")
        await w.click("Publish")
        await w.press("ctrl+s")
        assert [review.published for review in w.record("alien").reviews] == [True]


async def test_a_guest_consents_with_their_password(window, signed_in):
    Engine(signed_in).accounts.register("ben", "opensesame")
    async with window(signed_in) as w:
        await w.say("/with ben", "wrong")
        await w.shows("That password is wrong.")
        await w.say("opensesame")
        await w.shows("For you and ben")
        assert "opensesame" not in w.text and w.app.chat.prompt.history == ["/with ben"]


async def test_a_deleted_review_cannot_be_recalled(window, signed_in):
    async with window(signed_in) as w:
        await w.say("westerns", "/review alien 1979 4 A confession.", "/delete alien 1979")
        await w.press("up", "up")
        assert w.typed == "westerns"
        assert w.app.conversation.context.shelf.prompts() == ["westerns", "/delete alien 1979"]


async def test_tab_shows_the_offer_under_a_tall_import_preview(window, signed_in, tmp_path):
    rows = "".join(f"{film},4,2024-03-01,Good,a,b\n" for film in ("Heat,1995", "Jaws,1975", "Up,2009", "Alien,1979"))
    (path := tmp_path / "mine.csv").write_text("Title,Year,Stars,Date,Review,Tags,Where\n" + rows, "utf-8")
    async with window(signed_in) as w:
        await w.say(f"/import {path}")
        await w.shows("Nothing is imported yet")
        assert "/import /" not in w.text.partition("Nothing is imported yet")[2]
        await w.press("tab")
        assert "Nothing is imported yet" not in w.text and "import it" in w.text
        await w.press("enter")
        await w.shows("Imported text is private")


async def test_a_password_typed_after_a_name_is_neither_shown_nor_kept(window, signed_in):
    for name in ("ben", "Mary Ann"):
        Engine(signed_in).accounts.register(name, "opensesame")
    typed = [
        "/with ben ",
        "/WITH ben, mary ann\n",
        "/with bne ",
        "/allow ben, ",
        "/disallow ben:",
        "/login a ",
    ]
    async with window(signed_in, (200, 50)) as w:
        await w.say(*(f"{start}opensesame" for start in typed))
        assert "a password is asked for" in w.text and "opensesame" not in w.text
        kept = [
            "/with ben …",
            "/WITH ben, Mary Ann …",
            "/with bne …",
            "/allow ben …",
            "/disallow ben …",
            "/login",
        ]
        assert w.app.chat.prompt.history == w.app.conversation.context.shelf.prompts() == kept
