"""An open library: its database, its accounts and its current model."""

from pathlib import Path
from typing import TYPE_CHECKING

from filmkin_core.progress import Progress, silent
from filmkin_core.store.accounts import Accounts, User
from filmkin_core.store.database import Database
from filmkin_core.store.editions import edition, publications, starter_is_due

if TYPE_CHECKING:
    from filmkin_core.model.fitted import Model


class Engine:
    """Heavy modules load when first needed, so that signing in and simple commands start quickly."""

    def __init__(self, path: Path, starter: bool = True, progress: Progress = silent) -> None:
        self.db = Database(path, starter, progress)
        self.accounts = Accounts(self.db)
        self.progress = progress
        self.builds_in_background = False  # then an outdated model serves until the face has rebuilt it
        self._model: Model | None = None
        self._model_file: tuple[int, int] | None = None

    def install_starter(self) -> None:
        if starter_is_due(self.db):
            from filmkin_core.sources.starter import install_starter

            install_starter(self.db, self.progress)

    def model(self) -> "Model":
        """The latest model, which is built first if need be."""
        model = self._load()
        if model is None or not (self.builds_in_background or model.fits(self.db)):
            model = self.build(reuse=True)
        return model

    def build(self, reuse: bool = False) -> "Model":
        from filmkin_core.model.build import build

        self.install_starter()
        self._model = build(self.db, self.progress, reuse)
        self._model_file = self._model_file_identity()
        return self._model

    def has_model(self) -> bool:
        return self._load() is not None

    def wants_build(self, user: User | None) -> bool:
        """Whether a data set, or a review by anyone but this user, has come in since the last build."""
        model = self._load()
        if model is None or not model.fits(self.db):
            return True
        own = user.id if user else None
        learnt = {person: count for person, count in model.publications.tolist() if person != own}
        return learnt != publications(self.db, apart_from=own)

    def remove_account(self, user: User) -> None:
        """Deletes it from every file: the database, its log, a model that knew of it, and migrations' backups."""
        from filmkin_core.model import arrays
        from filmkin_core.sources.undoing import forget_private_films

        before = edition(self.db)
        self.accounts.remove(user)
        forget_private_films(self.db)
        if edition(self.db) != before:
            with self.db.exclusive("save"):
                arrays.remove(self.db.beside("model"))
        self.db.discard_migration_backups()
        self.db.erase_traces()

    def _load(self) -> "Model | None":
        from filmkin_core.model.fitted import Model

        if (identity := self._model_file_identity()) != self._model_file:
            self._model, self._model_file = Model.load(self.db) or self._model, identity
        return self._model

    def _model_file_identity(self) -> tuple[int, int] | None:
        try:
            status = self.db.beside("model").stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns
