"""The conversation: text goes in, a frozen reply comes out."""

from filmkin_core.chat.conversation import Conversation

__all__ = ["Conversation"]
