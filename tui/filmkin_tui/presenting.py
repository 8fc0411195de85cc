"""Where a reply goes: to the transcript, to a screen of its own, or into an action of the window."""

from dataclasses import replace

from filmkin_core.replies import (
    EditorView,
    FilmView,
    GuestView,
    KinView,
    ListPickerView,
    QuizView,
    Reply,
    ReviewsView,
    Table,
    TreeView,
    WindowAction,
)
from filmkin_tui.screens.base import Page, ReplyPage
from filmkin_tui.screens.chat import Chat
from filmkin_tui.screens.editor import Editor
from filmkin_tui.screens.film import FilmPage
from filmkin_tui.screens.forms import ChangePassword, DeleteAccount, GuestConsent, RenewRecoveryCode
from filmkin_tui.screens.kin import KinPage
from filmkin_tui.screens.lists import ListPicker
from filmkin_tui.screens.quiz import Quiz
from filmkin_tui.screens.tree import TreePage
from filmkin_tui.widgets.sheet import Sheet
from filmkin_tui.window import BaseWindow

_KEYS = Table(
    "Keys",
    (
        ("↑ ↓", "recall what you typed; in a list, move"),
        ("ctrl+j", "start a new line in a message"),
        ("ctrl+o", "open the cluster of the last answer"),
        ("tab", "complete; or go to the last answer, then to For you"),
        ("enter, click", "open a film, a cluster or a suggestion"),
        (
            "on a film",
            "r review · 1-5 rate · + - half a star · w watchlist · s seen · l like · x not interested · y why",
        ),
        ("lists", "a on a film adds it to one; in a list of yours, [ ] move · n note · d remove"),
        ("in the diary", "e edit that viewing · d delete it"),
        ("p", "on a film, pick one of its list at random"),
        ("on a person", "enter opens their page · f follow · m mute; v on a review or a reason visits whom it is from"),
        ("h, f", "on a film, when you saw it; filter its list"),
        ("ctrl+s", "confirm the change that such a key proposes; any other key drops it"),
        ("esc", "go back"),
        ("pgup pgdn", "scroll"),
        ("ctrl+y", "copy the last answer; ctrl+c copies what the mouse has selected"),
        ("ctrl+p", "search the commands"),
        ("/quit, ctrl+q", "leave"),
    ),
)


async def present(app: BaseWindow, chat: Chat, reply: Reply) -> None:
    chat.prompt.forget(reply.forgotten_prompts)
    if page := _page(reply):
        if isinstance(view := reply.view, KinView) and reply.films:  # numbers now mean these, in the chat too
            chat.action_to_prompt()
            chat.transcript.echo(f"/kin {view.person.name}")
            await chat.transcript.answer(Reply(view.favourites, films=reply.films, offers=reply.offers))
        await app.push_screen(page)
        return
    if reply.drawn and isinstance(app.focused, Sheet) and app.focused.point_at(reply.films[0]):
        app.clear_notifications()
        app.notify(reply.message, markup=False)
        return
    if reply.action:
        await _perform(app, chat, reply.action)
    if not reply.message:
        return
    elsewhere = app.screen is not chat or chat.transcript.has_focus_within  # the reply would not come into view
    if elsewhere and reply.blocks:
        await app.push_screen(ReplyPage(reply))
        return
    if not (reply.revises_list and chat.transcript.revise(reply)):
        await chat.transcript.answer(reply)
    if elsewhere:
        app.clear_notifications()
        app.notify(reply.message, severity="error" if reply.error else "information", markup=False)
    if reply.job:
        app.start_job(reply.job)
    if not reply.error:
        await app.reload()


def _page(reply: Reply) -> Page | None:
    match view := reply.view:
        case FilmView() | ReviewsView():
            return FilmPage(reply, view)
        case KinView():
            return KinPage(reply, view)
        case EditorView():
            return Editor(view)
        case TreeView():
            return TreePage(reply, view)
        case QuizView():
            return Quiz(view)
        case GuestView():
            return GuestConsent(view)
        case ListPickerView():
            return ListPicker(view)
        case "help":
            return ReplyPage(replace(reply, blocks=(*reply.blocks[:2], _KEYS, *reply.blocks[2:])))
    return None


async def _perform(app: BaseWindow, chat: Chat, action: WindowAction) -> None:
    match action:
        case "clear":
            await chat.transcript.clear()
        case "copy":
            if latest := chat.transcript.latest:
                await app.copy(latest.text)
            else:
                app.notify("There is no answer to copy.")
        case "theme":
            app.search_themes()
        case "cancel":
            if not app.cancel_jobs():
                await chat.transcript.answer(Reply("Nothing is running."))
        case "signout":
            await app.leave()
        case "passwd" if app.user:
            await app.push_screen(ChangePassword(app.user))
        case "recovery-code" if app.user:
            await app.push_screen(RenewRecoveryCode(app.user))
        case "delete-account" if app.user:
            await app.push_screen(DeleteAccount(app.user))
        case "quit":
            app.exit()
