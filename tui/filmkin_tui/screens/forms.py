"""Signing in, registering, changing or resetting a password, and deleting an account."""

import re
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup, VerticalGroup
from textual.events import Key, Paste
from textual.widgets import Button, Input, Static
from textual.widgets.button import ButtonVariant

from filmkin_core.errors import FilmkinError, explain
from filmkin_core.replies import SHOWN_TO_A_HOST, GuestView
from filmkin_core.store.accounts import User
from filmkin_tui.screens.base import FilmkinScreen, Page
from filmkin_tui.widgets.footer import KeyFooter
from filmkin_tui.widgets.tick import Tick
from filmkin_tui.window import BaseWindow

_PASTED_KEYS = {"\t": "tab", "\n": "enter", "\r": "enter", "\r\n": "enter"}


class Field(Input):
    app: BaseWindow

    def _on_paste(self, event: Paste) -> None:
        """A pasted tab or line break acts as its key."""
        if len(parts := re.split(r"(\t|\r\n?|\n)", event.text)) > 1:
            event.prevent_default().stop()
            typed = [Key(_PASTED_KEYS[part], None) if part in _PASTED_KEYS else Paste(part) for part in parts]
            self.app.typeahead.put_first(typed)


class Form(FilmkinScreen):
    """Enter moves on through the fields, and submits from the last."""

    DEFAULT_CLASSES = "form credentials"
    AUTO_FOCUS = "Input"
    RETRY_FOCUS = ".secret"
    _busy = False

    def value(self, field: str) -> str:
        return self.query_one(f"#{field}", Input).value

    def repeated_password(self) -> str:
        if self.value("password") != self.value("again"):
            raise FilmkinError("The two passwords differ.")
        return self.value("password")

    async def submit(self) -> None:
        raise NotImplementedError

    def on_input_submitted(self, event: Input.Submitted) -> None:
        fields = [field for field in self.query(Input) if field.display]
        if event.input is fields[-1]:
            self.app.spawn(self._attempt())
        else:
            self.set_focus(fields[fields.index(event.input) + 1])

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "submit":
            self.app.spawn(self._attempt())

    async def _attempt(self) -> None:
        """Keys typed meanwhile may be a password once too often, so they never reach the next screen."""
        if self._busy:
            return
        self._busy = True
        with self.app.typeahead.holding(keep=lambda: False):
            try:
                await self.submit()
            except Exception as error:
                if not self.is_attached:
                    raise
                self.query_one("#problem", Static).update(explain(error, self.app.path))
                for field in self.query(".secret").results(Input):
                    field.clear()
                self.set_focus(self.query(self.RETRY_FOCUS).first())
            finally:
                self._busy = False


def _secret(label: str, id: str) -> Input:
    return Field(placeholder=label, password=True, id=id, classes="secret")


def _password_card(title: str, explanation: str, button: str, variant: ButtonVariant = "primary") -> ComposeResult:
    with VerticalGroup(classes="card") as card:
        card.border_title = title
        yield Static(explanation, markup=False)
        yield _secret("Your password", "password")
        yield Static(id="problem", markup=False)
        yield Button(button, id="submit", variant=variant, compact=True)
    yield KeyFooter()


class SignIn(Form):
    BINDINGS: ClassVar = [
        Binding("ctrl+n", "switch", "Register or sign in"),
        Binding("ctrl+r", "reset", "Forgot password"),
        Binding("ctrl+c", "app.quit", "Quit", priority=True),
    ]

    def __init__(self, registering: bool) -> None:
        super().__init__()
        self.registering = not registering  # until it is mounted

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="card"):
            yield Static("Films, picked by people who write like you.", classes="hint")
            yield Field(placeholder="Name", id="name")
            yield _secret("Password", "password")
            yield _secret("Password again", "again")
            yield Tick("Stay signed in", True)
            yield Static(id="problem", markup=False)
            with HorizontalGroup():
                yield Button(id="submit", variant="primary", compact=True)
                yield Button(id="switch", compact=True, action="screen.switch")
                yield Button("Forgot password", id="reset", compact=True, action="screen.reset")
        yield KeyFooter()

    def on_mount(self) -> None:
        self.action_switch()

    def action_switch(self) -> None:
        self.registering = not self.registering
        self.query_one(".card").border_title = f"Filmkin · {'new account' if self.registering else 'sign in'}"
        self.query_one("#again").display = self.registering
        self.query_one("#reset").display = not self.registering
        self.query_one("#submit", Button).label = "Register" if self.registering else "Sign in"
        self.query_one("#switch", Button).label = "I have an account" if self.registering else "New account"
        self.query_one("#problem", Static).update("")
        self.query_one("#name").focus()

    def action_reset(self) -> None:
        self.app.push_screen(ResetPassword(self.value("name")))

    async def submit(self) -> None:
        accounts, name = self.app.engine.accounts, self.value("name")
        if self.registering:
            user = await self.app.call(accounts.register, name, self.repeated_password())
        else:
            user = await self.app.call(accounts.sign_in, name, self.value("password"))
        if self.query_one(Tick).value:
            await self.app.call(accounts.remember, user)
        await self.app.enter(user, is_new=self.registering)


class ResetPassword(Form, Page):
    RETRY_FOCUS = "#code"

    def __init__(self, name: str) -> None:
        super().__init__()
        self.typed_name = name

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="card") as card:
            card.border_title = "Reset your password"
            yield Field(self.typed_name, placeholder="Name", id="name")
            yield Field(placeholder="Recovery code", id="code")
            yield _secret("New password", "password")
            yield _secret("New password again", "again")
            yield Static(id="problem", markup=False)
            yield Button("Reset it", id="submit", variant="primary", compact=True)
        yield KeyFooter()

    async def submit(self) -> None:
        reset = self.app.engine.accounts.reset_password
        user, code = await self.app.call(reset, self.value("name"), self.value("code"), self.repeated_password())
        await self.app.enter(user, code)


class AccountForm(Form, Page):
    """For someone who is signed in, and must give their password again."""

    def __init__(self, user: User) -> None:
        super().__init__()
        self.user = user

    async def check_password(self, field: str) -> None:
        await self.app.call(self.app.engine.accounts.sign_in, self.user.name, self.value(field))


class RenewRecoveryCode(AccountForm):
    def compose(self) -> ComposeResult:
        yield from _password_card("A new recovery code", "Your present code will stop working.", "Show a new one")

    async def submit(self) -> None:
        accounts = self.app.engine.accounts
        await self.check_password("password")
        await self.app.switch_screen(RecoveryCode(await self.app.call(accounts.new_recovery_code, self.user)))


class RecoveryCode(Page):
    DEFAULT_CLASSES = "form"
    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar = [Binding("ctrl+y", "copy", "Copy")]

    def __init__(self, code: str) -> None:
        super().__init__()
        self.code = code

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="card") as card:
            card.border_title = "Your recovery code"
            yield Static("If you forget your password, only this code gets you back in. Write it down somewhere safe.")
            yield Static(self.code, id="recovery-code")
            yield Static("It is shown only once, and works once. /recovery-code gives you a new one.", classes="hint")
            yield Button("I have saved it", variant="primary", compact=True, action="screen.back")
        yield KeyFooter()

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(self.code)


class ChangePassword(AccountForm):
    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="card") as card:
            card.border_title = "Change your password"
            yield _secret("Current password", "current")
            yield _secret("New password", "password")
            yield _secret("New password again", "again")
            yield Static(id="problem", markup=False)
            yield Button("Change it", id="submit", variant="primary", compact=True)
        yield KeyFooter()

    async def submit(self) -> None:
        accounts, password = self.app.engine.accounts, self.repeated_password()
        await self.check_password("current")
        await self.app.call(accounts.change_password, self.user, password)
        self.action_back()
        self.app.notify("Your password is changed. You will be asked for it next time.")


class GuestConsent(Form, Page):
    def __init__(self, guest: GuestView) -> None:
        super().__init__()
        self.guest = guest

    def compose(self) -> ComposeResult:
        host = self.app.conversation.context.account.name
        explanation = (
            f"{self.guest.name}, this shows {host} {SHOWN_TO_A_HOST.format(their='your', they='you')}."
            f" To agree for now, type your password. To agree for good, sign in and send /allow {host}."
        )
        yield from _password_card("Picking films together", explanation, "Agree")

    async def submit(self) -> None:
        reply = await self.app.call(self.app.conversation.admit, self.guest, self.value("password"))
        if reply.error and not reply.view:
            raise FilmkinError(reply.message)
        self.action_back()
        self.app.spawn(self.app.present(reply))


class DeleteAccount(AccountForm):
    def compose(self) -> ComposeResult:
        explanation = "Your ratings, reviews and lists go for good. To keep a copy, go back and /export first."
        yield from _password_card("Delete your account", explanation, "Delete everything", variant="error")

    async def submit(self) -> None:
        engine = self.app.engine
        await self.check_password("password")
        await self.app.call(engine.remove_account, self.user)
        await self.app.leave()
        self.app.notify("Your account is deleted.")
