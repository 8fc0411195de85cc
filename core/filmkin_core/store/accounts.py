"""Who may sign in: passwords, recovery codes, the slowing of guesses, and the remembered sign-in."""

import hashlib
import math
import re
import secrets
import time
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError, VerifyMismatchError

from filmkin_core import file_system
from filmkin_core.errors import FilmkinError
from filmkin_core.store.database import TYPED, Database
from filmkin_core.store.editions import renew_edition

MAX_NAME = 40
MAX_PASSWORD = 1000
_FREE_TRIES = 3
_LONGEST_WAIT = 300  # seconds
_hasher = PasswordHasher()
_CODE_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's base 32
_LOOKALIKES = str.maketrans("OIL", "011")
_CODE_GROUPS, _GROUP_SIZE = 5, 4  # 100 bits, too many to guess even against a quick hash
RECOVERY_CODE = re.compile("-".join([f"[{_CODE_ALPHABET}]{{{_GROUP_SIZE}}}"] * _CODE_GROUPS), re.IGNORECASE)


@dataclass(frozen=True)
class User:
    id: int
    name: str


class Accounts:
    def __init__(self, db: Database) -> None:
        self.db = db
        self._token_file = db.beside("signin")

    def exist(self) -> bool:
        return bool(self.db.rows("SELECT 1 FROM accounts LIMIT 1"))

    def find(self, name: str) -> User | None:
        return self._user("key", _key(name)) if name.isprintable() else None

    def named(self, name: str) -> User:
        if user := self.find(name):
            return user
        raise FilmkinError(f"There is no account called {name!r}.")

    def register(self, name: str, password: str) -> User:
        name = name.strip()
        if not name or len(name) > MAX_NAME or not name.isprintable():
            raise FilmkinError(f"A name needs 1 to {MAX_NAME} printable characters.")
        password_hash = _hashed(password)
        with self.db.write() as connection:
            if self.find(name):
                raise FilmkinError(f"The name {name!r} is taken.")
            sql = "INSERT INTO people (name, origin, source) VALUES (?, '', ?)"
            person = connection.execute(sql, [name, TYPED]).lastrowid
            self.db.insert("accounts", [{"person": person, "key": _key(name), "password_hash": password_hash}])
        return self.named(name)

    def sign_in(self, name: str, password: str) -> User:
        """The wait is judged after the slow check, and with the count, so that guesses made at once gain nothing."""
        with self.db.snapshot():
            user = self.named(name)
            password_hash = self.db.value("SELECT password_hash FROM accounts WHERE person = ?", [user.id])
        right = _matches(str(password_hash), password)  # damage can make it any value
        with self.db.write():
            self._count_guess(self.named(name), right)
        if not right:
            raise FilmkinError("That password is wrong.")
        return user

    def reset_password(self, name: str, code: str, password: str) -> tuple[User, str]:
        """Takes the recovery code in place of the old password, and gives the code that replaces it."""
        password_hash = _hashed(password)
        with self.db.write():
            user = self.named(name)
            if (code_hash := self._recovery_hash(user)) is None:
                raise FilmkinError(f"{user.name} has no recovery code yet; an account gets one when it signs in.")
            right = secrets.compare_digest(_bytes(str(code_hash)), _bytes(_hashed_code(code)))
            self._count_guess(user, right)
            if right:
                self._update(user, "password_hash = ?, token_hash = NULL", password_hash)
                return user, self.new_recovery_code(user)
        raise FilmkinError("That recovery code is wrong, or has been used or replaced.")

    def new_recovery_code(self, user: User) -> str:
        """Replaces the old one. Only its hash is kept, so the caller must show it."""
        groups = ("".join(secrets.choice(_CODE_ALPHABET) for _ in range(_GROUP_SIZE)) for _ in range(_CODE_GROUPS))
        self._update(user, "recovery_hash = ?", _hashed_code(code := "-".join(groups)))
        return code

    def first_recovery_code(self, user: User) -> str | None:
        """A code for an account that has none. If the file cannot be written, that waits for the next sign-in."""
        if self._recovery_hash(user) is None:
            with suppress(FilmkinError), self.db.write():
                return self.new_recovery_code(user) if self._recovery_hash(user) is None else None
        return None

    def change_password(self, user: User, password: str) -> None:
        """Also ends the remembered sign-in."""
        self._update(user, "password_hash = ?, token_hash = NULL", _hashed(password))

    def remove(self, user: User) -> None:
        """Deletes the account with all its data, and the model, which has learnt from its reviews."""
        with self.db.write() as connection:
            if self.db.value("SELECT published FROM accounts WHERE person = ?", [user.id]):
                renew_edition(self.db)
                file_system.remove(self.db.beside("model"))
            connection.execute("DELETE FROM people WHERE id = ?", [user.id])

    def remember(self, user: User) -> None:
        """Keeps this user signed in. The token is in a private file, and only its hash in the database."""
        token = secrets.token_bytes()
        with self.db.write():
            self.forget()
            self._token_file.touch(mode=0o600)
            self._token_file.write_bytes(token)
            self._update(user, "token_hash = ?", hashlib.sha256(token).hexdigest())

    def remembered(self) -> User | None:
        try:
            token = self._token_file.read_bytes()
        except OSError:  # none, or another system user's
            return None
        return self._user("token_hash", hashlib.sha256(token).hexdigest())

    def forget(self) -> None:
        with self.db.write() as connection:
            connection.execute("UPDATE accounts SET token_hash = NULL")
            file_system.remove(self._token_file)

    def _count_guess(self, user: User, right: bool) -> None:
        """Refuses any guess while the account has to wait. Passwords and recovery codes share one count."""
        [(failures, failed_at)] = self.db.rows("SELECT failures, failed_at FROM accounts WHERE person = ?", [user.id])
        wait = min(2 ** (failures - _FREE_TRIES + 1), _LONGEST_WAIT) - abs(time.time() - failed_at)
        if failures >= _FREE_TRIES and wait > 0:
            raise FilmkinError(f"Too many wrong passwords; try again in {math.ceil(wait)} s.")
        if not right:
            self._update(user, "failures = failures + 1, failed_at = ?", time.time())
        elif failures:
            self._update(user, "failures = 0")

    def _recovery_hash(self, user: User) -> str | None:
        return self.db.value("SELECT recovery_hash FROM accounts WHERE person = ?", [user.id])

    def _user(self, column: str, value: str) -> User | None:
        sql = f"SELECT id, name FROM accounts JOIN people ON id = person WHERE {column} = ?"
        return next((User(id=id, name=name) for id, name in self.db.rows(sql, [value])), None)

    def _update(self, user: User, assignments: str, *values: object) -> None:
        with self.db.write() as connection:
            connection.execute(f"UPDATE accounts SET {assignments} WHERE person = ?", [*values, user.id])


def _key(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip()).casefold()


def _bytes(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


def _matches(password_hash: str, password: str) -> bool:
    try:
        return _hasher.verify(password_hash, _bytes(password))
    except VerifyMismatchError:
        return False
    except (VerificationError, InvalidHashError):
        raise FilmkinError("The password cannot be checked: its stored hash is damaged, or memory is short.") from None


def _hashed_code(code: str) -> str:
    symbols = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code))).upper().translate(_LOOKALIKES)
    return hashlib.sha256(symbols.encode()).hexdigest()


def _hashed(password: str) -> str:
    if not 0 < len(password) <= MAX_PASSWORD:
        raise FilmkinError(f"A password needs 1 to {MAX_PASSWORD:,} characters.")
    return _hasher.hash(_bytes(password))
