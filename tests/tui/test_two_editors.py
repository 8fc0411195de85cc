async def test_two_editors_keep_both_texts_and_make_one_review(window, signed_in):
    async with window(signed_in) as first, window(signed_in) as second:
        await first.say("/review heat")
        await second.say("/review heat")
        await first.type("The diner scene.")
        await first.press("ctrl+o", "escape")
        await second.type("The shoot-out.")
        await second.shows("Another window has changed this draft.")
        assert "The diner scene." in second.text
        await first.say("/review heat")
        await second.press("tab", "4", "ctrl+s")
        await first.type(" Twice.")
        await first.shows("saved elsewhere")
        await first.press("ctrl+s")
        [review] = first.record("heat").entries
        assert (review.text, review.rating, review.published) == ("The shoot-out.\n\nThe diner scene. Twice.", 4, False)
        assert not first.app.conversation.context.shelf.drafted_films()
