"""A mirror on this machine, which misbehaves on request."""

import hashlib
import io
import re
import threading
import zipfile
from collections import defaultdict
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from filmkin_core.sources.fetching.data_sets import DATA_SETS


class Asked(NamedTuple):
    name: str  # of the file
    range: str | None
    port: int  # tells one connection from another


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        name = self.path.rpartition("/")[2]
        self.server.asked.append(Asked(name, self.headers["Range"], self.client_address[1]))
        faults = self.server.faults[name]
        with suppress(ConnectionError):
            (faults.pop(0) if faults else Handler.serve)(self)

    def serve(self, most=None, ranges=True, if_range=True, etag=True):
        """As a good server does, unless an argument says otherwise."""
        if (body := self.server.files.get(self.path)) is None:
            return self.answer(404)
        version = f'"{hashlib.md5(body).hexdigest()}"'
        headers = {"ETag": version} if etag else {}
        asked = re.fullmatch(r"bytes=(\d+)-", self.headers["Range"] or "")
        if not (asked and ranges) or (if_range and self.headers["If-Range"] not in (None, version)):
            return self.answer(200, body, headers, most)
        if (start := int(asked[1])) >= len(body):
            return self.answer(416)
        self.answer(206, body[start:], headers | {"Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"}, most)

    def answer(self, status, body=b"", headers=None, most=None):
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[:most])
        self.close_connection = most is not None

    def log_message(self, *_):
        pass


def serves(**how):
    return lambda handler: handler.serve(**how)


def drops(after, **how):
    return serves(most=after, **how)


def stalls(after=None):
    """Falls silent before it answers, or after so many bytes, until the mirror is released."""

    def stall(handler):
        if after is not None:
            handler.serve(most=after)
        handler.server.released.wait()
        handler.close_connection = True

    return stall


def answers(status, body=b"", **headers):
    return lambda handler: handler.answer(status, body, {name.replace("_", "-"): headers[name] for name in headers})


def zipped(files):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as writer:
        for name, content in files.items():
            writer.writestr(name, content)
    return archive.getvalue()


class Mirror(ThreadingHTTPServer):
    """Each request for a file takes the next of its `faults`. When they have run out, the file is served well."""

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.files, self.faults, self.asked = {}, defaultdict(list), []
        self.released = threading.Event()
        self.address = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.released.set()
        self.shutdown()
        self.server_close()

    def put(self, url, body):
        self.files[url.removeprefix("https:/")] = body

    def put_zip(self, name, files):
        """For a data set that is one ZIP."""
        self.put(DATA_SETS[name].copies[0][0].url, zipped(files))

    def put_files(self, name, files):
        """For a data set whose last copy is loose files."""
        for file in DATA_SETS[name].copies[-1]:
            self.put(file.url, files[file.name])

    def put_samples(self, samples):
        """From a folder of the real data sets, or parts of them, in their own layouts."""

        def within(folder, pattern="*", prefix=""):
            return {prefix + path.name: path.read_bytes() for path in (samples / folder).glob(pattern)}

        with zipfile.ZipFile(samples / "imdb-pages" / "files.zip") as pages:
            self.put_files("imdb-pages", {name.rpartition("/")[2]: pages.read(name) for name in pages.namelist()})
        self.put_zip("movielens", within("ml-latest-small", prefix="ml-latest-small/"))
        self.put_files("movielens", within("ml-latest-small"))
        self.put_zip("rotten-tomatoes", within("rotten-tomatoes-2020"))
        self.put_zip("rotten-tomatoes-2023", within("rotten-tomatoes-2023"))
        self.put_zip("imdb-reviews", within("imdb-reviews", "*/*.csv", "copy/data/2_reviews_per_movie_raw/"))
        self.put_files("imdb", within("imdb-tsv"))

    def times_asked(self, name):
        return sum(each.name == name for each in self.asked)
