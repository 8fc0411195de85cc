import pytest

from filmkin_core.chat import Conversation
from filmkin_core.engine import Engine


class Talk(Conversation):
    def __call__(self, message):
        """Sends a message that must succeed."""
        reply = self.send(message)
        assert not reply.error, reply.message
        return reply

    def refused(self, message):
        reply = self.send(message)
        assert reply.error
        assert "went wrong" not in reply.message
        return reply.message

    def titles(self, message):
        return [film.title for film in self(message).films]

    def record(self, title):
        return self(f"/film {title}").films[0].record

    def reviews_of(self, text):
        return self(f"/reviews {text}").blocks[0].reviews


@pytest.fixture
def engine(starter_path):
    return Engine(starter_path)


@pytest.fixture
def talk_as(engine):
    return lambda name: Talk(engine, name and (engine.accounts.find(name) or engine.accounts.register(name, "pw")))


@pytest.fixture
def ana(talk_as):
    return talk_as("ana")
