"""Commands that list the user's own films. Given a film, the first three mark it instead."""

from filmkin_core.chat.commands import marking
from filmkin_core.chat.context import Context
from filmkin_core.chat.history import diary_search, own_lists
from filmkin_core.chat.history.listing import Listing
from filmkin_core.replies import Offer, Reply


def _first_page(context: Context, listing: Listing, otherwise: Reply) -> Reply:
    context.require_account()
    return context.page(listing) if len(listing.rows) else otherwise


def watchlist(context: Context, text: str) -> Reply:
    if text:
        return marking.enlist(context, text)
    empty = Reply("Your watchlist is empty. Add a film with /watchlist and its number or title.")
    return _first_page(context, own_lists.watchlist(context), empty)


def seen(context: Context, text: str) -> Reply:
    if text:
        return marking.mark_seen(context, text)
    empty = Reply("You have marked no film as seen yet.", offers=(Offer("/quiz"), Offer("/import ")))
    return _first_page(context, own_lists.seen(context), empty)


def hidden(context: Context, text: str) -> Reply:
    if text:
        return marking.hide(context, text)
    empty = Reply("Nothing is hidden. /hide a film's number or title if you are not interested in it.")
    return _first_page(context, own_lists.hidden(context), empty)


def diary(context: Context, text: str) -> Reply:
    listing = own_lists.diary(context)
    if text and len(listing.rows):
        return diary_search.search(context, text)
    return _first_page(context, listing, Reply("Your diary has nothing. /review or /log a film to add to it."))


def drafts(context: Context, text: str) -> Reply:
    if not (rows := context.rows(context.shelf.drafted_films())):
        return Reply("You have no unfinished reviews. /review a film to start one.")
    return context.paged("Unfinished reviews; /review carries on with one", rows)
