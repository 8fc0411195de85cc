"""Messages are read against the small library that retrieval is tested on."""

from tests.retrieval.conftest import films, search, search_of, talk, talk_to  # noqa: F401
