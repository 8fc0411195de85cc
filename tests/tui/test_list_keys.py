from tests.chat.test_lists import lists_of


def rows(w):
    return [target.title for target in w.app.focused.targets]


async def test_a_key_adds_a_film_to_a_new_list_and_to_an_old_one(window, signed_in):
    async with window(signed_in) as w:
        await w.say("westerns")
        await w.press("tab")
        first, second = (film.title for film in w.app.focused.targets[w.app.focused.cursor :][:2])
        await w.press("a")
        await w.burst("Dust\n")
        assert "Make the list Dust" in w.text and lists_of(w.app.conversation) == {}
        await w.press("ctrl+s", "down", "a")
        assert "Add to Dust" in w.text
        await w.press("ctrl+s")
        assert lists_of(w.app.conversation) == {"Dust": [first, second]}
        await w.press("a", "ctrl+s")
        assert lists_of(w.app.conversation) == {"Dust": [first]}


async def test_keys_move_annotate_and_remove_a_row_in_place(window, signed_in):
    async with window(signed_in) as w:
        await w.say("add Alien, Jaws and Fargo to my cold list", "show my cold list")
        await w.press("tab")
        await w.burst("d]dn\n")
        await w.press("escape")
        assert lists_of(w.app.conversation) == {"cold": ["Alien", "Jaws", "Fargo"]}
        await w.press("]", "]", "]")
        assert "Move from place 1 to 3: Alien" in w.text
        await w.press("ctrl+s")
        assert (rows(w), w.app.focused.target.title) == (["Jaws", "Fargo", "Alien"], "Alien")
        await w.press("n")
        await w.type("- Lights off")
        await w.press("escape")
        assert "Esc again drops it" in w.text
        await w.press("ctrl+s", "up", "d", "ctrl+s")
        assert rows(w) == ["Jaws", "Alien"] and "- Lights off" in w.app.focused.text
        assert lists_of(w.app.conversation) == {"cold": ["Jaws", "Alien: - Lights off"]}


async def test_a_list_is_completed_renamed_asked_about_deleted_and_brought_back(window, signed_in):
    async with window(signed_in) as w:
        await w.say("/list Halloween add alien", "rename my Halloween list to October", "more like my october list")
        assert "like your October list" in w.text
        await w.type("/list oc")
        await w.press("tab")
        assert w.typed == "/list October"
        await w.say(" delete", "/lists")
        assert "You have no lists" in w.text
        await w.say("/undo", "what lists do I have")
        await w.click("/list October")
        assert "1 Alien 1979" in w.text
