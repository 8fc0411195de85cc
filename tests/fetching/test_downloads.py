"""The downloader against a server that misbehaves."""

import hashlib
import random
import shutil
import ssl
import subprocess
import threading
import time
from email.utils import formatdate

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from filmkin_core.errors import FilmkinError
from filmkin_core.sources.fetching import download
from filmkin_core.sources.fetching.data_sets import PublicDataSet, RemoteFile
from filmkin_core.sources.fetching.download import ATTEMPTS, CONNECTIONS, Download, DownloadError
from tests.fetching.server import Mirror, answers, drops, serves, stalls, zipped

URL = "https://films.invalid/data/file"
BODY, NEWER = (b"data" + random.Random(seed).randbytes(5000) for seed in (1, 2))
UNPINNED, PINNED = RemoteFile(URL, start=b"data"), RemoteFile(URL, hashlib.sha256(BODY).hexdigest())


@pytest.fixture
def get(mirror, tmp_path):
    """Downloads the files, after the given faults of the server, and returns the content of the first."""
    mirror.put(URL, BODY)

    def run(*faults, files=(UNPINNED,), second=None, folder=tmp_path):
        mirror.faults["file"] = list(faults)
        data_set = PublicDataSet("set", "", 1, "", (files, second) if second else (files,))
        return Download(data_set, folder, threading.Event()).run()[0].read_bytes()

    return run


@pytest.fixture
def pauses(monkeypatch):
    """The seconds that the downloader would wait."""
    seconds = []
    monkeypatch.setattr(Download, "_pause", lambda self, pause: seconds.append(pause))
    return seconds


def ranges(mirror):
    return [each.range for each in mirror.asked]


def test_a_cut_download_goes_on_where_it_stopped(get, mirror, tmp_path):
    assert get(drops(1000), drops(500)) == BODY
    assert ranges(mirror) == [None, "bytes=1000-", "bytes=1500-"]
    assert [path.name for path in tmp_path.iterdir()] == ["file"]


def test_cuts_are_not_counted_while_it_gets_further(get):
    assert get(*[drops(100)] * 3 * ATTEMPTS) == BODY


def test_a_stall_times_out(get, mirror, monkeypatch):
    monkeypatch.setattr(download, "STALL", 0.3)
    assert get(stalls(), stalls(after=700)) == BODY
    assert ranges(mirror)[-1] == "bytes=700-"


def test_a_server_that_ignores_the_range_sends_it_all(get):
    assert get(drops(1000), serves(ranges=False)) == BODY


def test_one_that_also_drops_every_time_is_given_up(get):
    with pytest.raises(DownloadError, match="cut off"):
        get(*[drops(1000, ranges=False)] * (ATTEMPTS + 1))


@pytest.mark.parametrize("server", [{}, {"if_range": False}, {"etag": False}])
def test_halves_of_two_versions_are_never_joined(get, mirror, server):
    def changed(handler):
        mirror.put(URL, NEWER)
        handler.serve(**server)

    assert get(drops(1000, **server), changed) == NEWER


@pytest.mark.parametrize("part", [b"spoilt", BODY + b"and more"], ids=["spoilt", "too long"])
def test_a_bad_part_from_an_earlier_run_is_replaced(get, tmp_path, part):
    (tmp_path / "file.part").write_bytes(part)
    assert get(files=(PINNED,)) == BODY


def test_a_later_run_goes_on_with_a_part_and_skips_a_finished_file(get, mirror):
    with pytest.raises(DownloadError):
        get(drops(1000), answers(404))
    assert get() == get() == BODY
    assert ranges(mirror) == [None, "bytes=1000-", "bytes=1000-"]


def test_redirects_are_followed_with_the_range(get, mirror):
    mirror.put("https://elsewhere.invalid/moved", BODY)
    moved = answers(302, Location="/elsewhere.invalid/moved")
    mirror.faults["moved"] = [drops(1000)]
    assert get(moved, moved) == BODY
    assert mirror.asked[-1][:2] == ("moved", "bytes=1000-")


def test_the_backoff_doubles_until_it_gives_up(get, pauses, monkeypatch):
    monkeypatch.setattr(download, "FIRST_BACKOFF", 1)
    with pytest.raises(DownloadError, match="error 503"):
        get(*[answers(503)] * ATTEMPTS)
    assert [int(pause) for pause in pauses] == [1, 2, 4, 8, 16]


def test_retry_after_is_obeyed_as_seconds_or_a_date(get, pauses):
    headers = ("120", formatdate(time.time() + 200, usegmt=True), "soon")
    assert get(*(answers(429, Retry_After=header) for header in headers)) == BODY
    assert pauses == [120, pytest.approx(190, abs=10), pytest.approx(0, abs=1)]


def test_nothing_is_asked_during_a_pause(get):
    start = time.monotonic()
    assert get(answers(429, Retry_After=1)) == BODY
    assert time.monotonic() - start >= 1


@pytest.mark.parametrize(
    ("fault", "file", "cause"),
    [
        (answers(404), UNPINNED, "error 404 for file"),
        (answers(429, Retry_After=3600), UNPINNED, "wait of 60 minutes"),
        (answers(200, b"\n<!DOCTYPE html>Sign in"), PINNED, "web page instead of file"),
        (answers(200, NEWER), PINNED, "wrong file .* SHA-256"),
        (answers(200), UNPINNED, "wrong or damaged file"),
        (answers(200, zipped({"cats.csv": ""})), RemoteFile(URL, member="*links.csv"), "wrong or damaged file"),
        (answers(200, zipped({"links.csv": ""})[:40]), RemoteFile(URL, member="*links.csv"), "wrong or damaged file"),
        (answers(200, BODY, Content_Length=2**40), UNPINNED, "limit of 4 GB"),
    ],
)
def test_what_no_retry_would_mend_is_named_at_once(get, mirror, tmp_path, fault, file, cause):
    with pytest.raises(DownloadError, match=cause):
        get(fault, files=(file,))
    assert len(mirror.asked) == 1
    assert not (tmp_path / "file").exists()


def test_a_circle_of_redirects_is_named(get):
    with pytest.raises(DownloadError, match="circle"):
        get(*[answers(302, Location="file")] * 30)


def test_the_second_address_is_tried_and_both_causes_are_named(get, mirror):
    second = (RemoteFile("https://copy.invalid/other"),)
    with pytest.raises(DownloadError, match=r"web page.*second address.*404"):
        get(answers(200, b"<html>"), second=second)
    mirror.put(second[0].url, NEWER)
    assert get(answers(404), second=second) == NEWER


def test_many_files_share_a_few_connections(get, mirror):
    files = tuple(RemoteFile(f"{URL}{number}") for number in range(106))
    for file in files:
        mirror.put(file.url, BODY)
    get(files=files)
    assert len(mirror.asked) == 106
    assert len({each.port for each in mirror.asked}) <= CONNECTIONS


def test_any_few_faults_end_in_the_right_file(get, tmp_path_factory):
    cuts = st.builds(drops, st.integers(0, len(BODY)), ranges=st.booleans(), etag=st.booleans())
    refusals = st.builds(answers, st.sampled_from([416, 429, 500, 503]))

    @settings(max_examples=20)
    @given(st.lists(cuts | refusals, max_size=ATTEMPTS - 1), st.sampled_from([PINNED, UNPINNED]))
    def check(faults, file):
        assert get(*faults, files=(file,), folder=tmp_path_factory.mktemp("faults")) == BODY

    check()


@pytest.mark.parametrize(
    ("setting", "value"), [("FILMKIN_MIRROR", "films"), ("FILMKIN_MIRROR", "http://"), ("ALL_PROXY", "pigeon://")]
)
def test_a_setting_that_is_no_address_is_named(get, monkeypatch, setting, value):
    monkeypatch.setenv(setting, value)
    with pytest.raises(FilmkinError, match=f"{setting}.* address"):
        get()


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_certificates_are_verified_and_never_given_up_for_plain_http(get, mirror, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with Mirror(tls) as secure:
        secure.put(URL, NEWER)
        monkeypatch.setenv("FILMKIN_MIRROR", secure.address)
        with pytest.raises(DownloadError, match="certificate could not be verified"):
            get()
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        secure.faults["file"] = [answers(302, Location=f"{mirror.address}/films.invalid/data/file")]
        with pytest.raises(DownloadError, match="not secure"):
            get()
        assert get() == NEWER
    assert not mirror.asked


@pytest.mark.parametrize("system", ["Darwin", "Windows"])
def test_both_clients_take_the_systems_certificates_from_truststore(system, monkeypatch):
    """A simulation: python.org's builds for macOS have no certificates of their own."""
    import huggingface_hub
    import truststore

    monkeypatch.setattr("platform.system", lambda: system)
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    huggingface_hub.close_session()
    for client in download._client(), huggingface_hub.get_session():
        assert isinstance(client._transport._pool._ssl_context, truststore.SSLContext)
    huggingface_hub.close_session()
