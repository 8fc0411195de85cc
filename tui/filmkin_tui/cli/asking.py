"""filmkin ask and filmkin clusters."""

import gc
import json
import sys
import threading
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from filmkin_core.errors import FilmkinError
from filmkin_core.replies import SHOWN_TO_A_HOST, GuestView, Reply
from filmkin_tui.cli import printing
from filmkin_tui.cli.setting import Setting, complain, json_option, method_option, user_option

if TYPE_CHECKING:
    from filmkin_core.chat import Conversation


@click.command()
@click.argument("words", nargs=-1, required=True, metavar="TEXT")
@user_option
@click.option("--limit", type=click.IntRange(1, 1000), default=10, show_default=True, help="Films in an answer.")
@method_option
@json_option
@click.pass_context
def ask(
    context: click.Context, words: tuple[str, ...], name: str | None, limit: int, method: str, as_json: bool
) -> None:
    """Send one chat message, or with - a conversation from stdin, a message a line."""
    setting: Setting = context.obj
    text = " ".join(words)
    conversation = _start(setting, name, limit, searching=not text.startswith("/"))
    if method != "default":
        conversation.send(f"/method {method}")
    if context.get_parameter_source("limit") is not ParameterSource.DEFAULT:
        conversation.context.most = limit
    messages: Iterable[str] = filter(str.strip, sys.stdin) if text == "-" else [text]
    failed = False
    for message in messages:
        reply = _finished(setting, _with_guests(conversation, conversation.send(message)))
        setting.progress.clear()
        failed |= reply.error
        if reply.error:
            hint = "".join(f" Try: {offer.message}" for offer in reply.offers[:1])
            complain(setting, "\n".join([reply.message, *reply.notes]) + hint)
        if as_json and (text == "-" or not reply.error):
            setting.print(json.dumps(printing.as_json(reply)))
        elif not reply.error:
            printing.show(reply)
    if unencoded := setting.engine.unencoded:
        complain(setting, f"{unencoded:,} plots are not read for their meaning yet; `filmkin build` reads them.")
    context.exit(failed)


def _start(setting: Setting, name: str | None, limit: int, searching: bool) -> "Conversation":
    """Loads the model and the encoder while the password is checked."""
    from concurrent.futures import ThreadPoolExecutor

    gc.disable()  # what loads now is here to stay, and searching it for garbage would take a sixth of the time
    try:
        if searching:
            threading.Thread(target=setting.engine.preload_encoder).start()
        with ThreadPoolExecutor(1) as pool:
            pool.submit(setting.engine.has_model)
            user = None if name is None else setting.signed_in(name)
        from filmkin_core.chat import Conversation

        gc.freeze()
        return Conversation(setting.engine, user, limit)
    finally:
        gc.enable()


def _with_guests(conversation: "Conversation", reply: Reply) -> Reply:
    """Asks for the password of each guest who has not given their consent, if there is a terminal."""
    while isinstance(guest := reply.view, GuestView) and sys.stdin.isatty():
        shown = SHOWN_TO_A_HOST.format(their="your", they="you")
        prompt = f"{guest.name}, this shows {shown}. To agree, type your password"
        reply = conversation.admit(guest, click.prompt(prompt, hide_input=True, err=True))
    return reply


def _finished(setting: Setting, reply: Reply) -> Reply:
    """Does the long work that a reply calls for."""
    if reply.job is None:
        return reply
    try:
        return Reply.of_job(reply.job.run(setting.engine))
    except FilmkinError as error:
        return Reply(str(error), error=True)


@click.command()
@method_option
@json_option
@click.pass_obj
def clusters(setting: Setting, method: str, as_json: bool) -> None:
    """List every cluster, with its best-known films or, as JSON, the ids of all."""
    import numpy as np

    from filmkin_core.store.films import movie_ids

    model = setting.engine.model()
    clustered = model.clusters if method == "default" else model.paper_clusters
    labels, catalogue = clustered.labels, model.catalogue
    members = np.split(np.lexsort((-catalogue.popularity, labels)), np.cumsum(np.bincount(labels)))
    named = list(zip(clustered.names, members, strict=False))
    if as_json:
        known_as = movie_ids(setting.engine.db, catalogue.ids.tolist())
        ids = np.array(list(known_as.values()), object)
        setting.print(json.dumps([{"name": name, "movie_ids": ids[films].tolist()} for name, films in named]))
    else:
        lines = (f"{name} ({len(films)}): {', '.join(catalogue.titles[f] for f in films[:3])}" for name, films in named)
        setting.print("\n".join(lines))
