"""An open library: its database, its accounts and its current model."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from filmkin_core import language_model
from filmkin_core.errors import FilmkinError
from filmkin_core.progress import Progress, silent
from filmkin_core.store.accounts import Accounts, User
from filmkin_core.store.database import Database
from filmkin_core.store.editions import edition, publications, starter_is_due

if TYPE_CHECKING:
    from filmkin_core.model.embeddings import Embeddings
    from filmkin_core.model.fitted import Model
    from filmkin_core.retrieval.meaning import Meaning

_FEW_FILMS = 2000  # so many are encoded in a few seconds, which a question may wait for


class Engine:
    """Heavy modules load when first needed, so that signing in and simple commands start quickly."""

    def __init__(self, path: Path, starter: bool = True, progress: Progress = silent) -> None:
        self.db = Database(path, starter, progress)
        self.accounts = Accounts(self.db)
        self.progress = progress
        self.builds_in_background = False  # then an outdated model serves until the face has rebuilt it
        self._model: Model | None = None
        self._model_file: tuple[int, int] | None = None
        self._embeddings: Embeddings | None = None
        self._embeddings_as_of: object = None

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
        self._model_file = self._identity("model")
        return self._model

    def has_model(self) -> bool:
        return self._load() is not None

    def is_built(self) -> bool:
        """Whether there is a model that knows every data set."""
        model = self._load()
        return model is not None and model.fits(self.db)

    def wants_build(self, user: User | None) -> bool:
        """Whether a data set, or a review by anyone but this user, has come in since the last build."""
        model = self._load()
        if model is None or not model.fits(self.db):
            return True
        own = user.id if user else None
        learnt = {person: count for person, count in model.publications.tolist() if person != own}
        return learnt != publications(self.db, apart_from=own)

    def meaning(self, model: "Model") -> "Meaning | None":
        """The language model at work on the films that are encoded so far. None without one, or without any.

        Where nothing works in the background, a few missing films are encoded first.
        """
        embeddings = self._embeddings_of(model)
        if embeddings and not self.builds_in_background:
            few = 0 < len(embeddings.missing) <= _FEW_FILMS
            if few or embeddings.outdated:
                with suppress(FilmkinError):  # a full disk is no reason to refuse an answer
                    self._update_embeddings(model, encoding=few)
                embeddings = self._embeddings_of(model)
        return embeddings.meaning() if embeddings else None

    def preload_encoder(self) -> None:
        """Worth a thread of its own, as most of the loading does not hold the interpreter's lock."""
        with suppress(FilmkinError):  # an answer that needs it says what is wrong
            if files := language_model.installed():
                from filmkin_core.retrieval.encoder import loaded_encoder

                loaded_encoder(files)

    @property
    def unencoded(self) -> int:
        """How many films the latest answer could not find by their meaning, though there is a language model."""
        return len(self._embeddings.missing) if self._embeddings else 0

    def wants_encoding(self) -> bool:
        model = self._load()
        embeddings = self._embeddings_of(model) if model and model.fits(self.db) else None
        return embeddings is not None and (embeddings.outdated or len(embeddings.missing) > 0)

    def encode(self) -> int:
        """Encodes the films that are missing, and returns their number."""
        return self._update_embeddings(self.model(), encoding=True) if language_model.installed() else 0

    def _update_embeddings(self, model: "Model", encoding: bool) -> int:
        from filmkin_core.model.embeddings import cores

        with self.db.exclusive("encoding", wait=encoding) as held:
            embeddings = self._embeddings_of(model)
            if not (held and embeddings and model.fits(self.db)):
                return 0
            if embeddings.outdated:
                embeddings.save(embeddings.plots)
            threads = max(1, cores() - 1) if self.builds_in_background else cores()  # leaves the chat a core
            return embeddings.encode_missing(self.progress, threads) if encoding else 0

    def _embeddings_of(self, model: "Model") -> "Embeddings | None":
        from filmkin_core.model.embeddings import Embeddings

        files = language_model.installed()
        as_of = files, id(model.text_hashes), self._identity("embeddings")  # the embeddings keep that array alive
        if as_of != self._embeddings_as_of:
            self._embeddings = Embeddings(self.db, model, files) if files else None
            self._embeddings_as_of = as_of
        return self._embeddings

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

        while (identity := self._identity("model")) != self._model_file:  # loading a copied file changes its time
            if identity:  # a deleted file stays mapped, and serves on; a damaged one may be the very file mapped
                self._model = Model.load(self.db)
            self._model_file = identity
        return self._model

    def _identity(self, suffix: str) -> tuple[int, int] | None:
        try:
            status = self.db.beside(suffix).stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns
