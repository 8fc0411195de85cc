from tests.chat.conftest import ana, engine, talk_as

__all__ = ["ana", "engine", "talk_as"]
