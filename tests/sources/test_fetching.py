import hashlib
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from filmkin_core.errors import Cancelled, FilmkinError
from filmkin_core.sources.download import DATA_SETS, fetch
from tests.sources.test_bad_input import ZIP

REPLIES = {
    "/whole": (200, ZIP, len(ZIP)),
    "/cut": (200, ZIP[:100], len(ZIP)),
    "/damaged": (200, ZIP[:100], 100),
    "/page": (200, b"<html>Sign in", 13),
    "/huge": (200, ZIP, 2**40),
    "/gone": (404, b"", 0),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, body, length = REPLIES[self.path]
        self.send_response(status)
        self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    """Points the data set `movielens` at a server on this machine."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()

        def point(path, sha256=None):
            url = f"http://127.0.0.1:{server.server_port}{path}"
            monkeypatch.setitem(DATA_SETS, "movielens", replace(DATA_SETS["movielens"], urls=(url,), sha256=sha256))
            return url

        yield point
        server.shutdown()


def test_a_download_is_checked_imported_and_removed(empty, serve):
    serve("/whole", hashlib.sha256(ZIP).hexdigest())
    steps = []
    assert fetch(empty.db, ["MovieLens"], lambda *step: steps.append(step)).films.added == 12
    assert ("Downloading movielens", 1) in steps
    assert not empty.db.beside("downloads").exists()


@pytest.mark.parametrize(
    ("path", "sha256", "cause"),
    [
        ("/cut", None, "cut off"),
        ("/damaged", None, "damaged"),
        ("/page", None, "sign-in"),
        ("/huge", None, "limit"),
        ("/gone", None, "error 404"),
        ("/whole", "0" * 64, "checksum"),
    ],
)
def test_a_failure_says_how_to_do_it_by_hand_and_leaves_nothing(empty, serve, path, sha256, cause):
    url, before = serve(path, sha256), empty.dump()
    with pytest.raises(FilmkinError, match=f"{cause}.*download {url} .*filmkin import"):
        fetch(empty.db, ["movielens"])
    assert empty.dump() == before
    assert not empty.db.beside("downloads").exists()


def test_cancelling_leaves_no_half_file(empty, serve):
    def cancel(step, done):
        if done:
            raise Cancelled

    serve("/whole")
    with pytest.raises(Cancelled):
        fetch(empty.db, ["movielens"], cancel)
    assert not empty.db.beside("downloads").exists()


def test_an_unknown_name_lists_the_known(empty):
    with pytest.raises(FilmkinError, match="choose from imdb, rotten-tomatoes"):
        fetch(empty.db, ["netflix"])
