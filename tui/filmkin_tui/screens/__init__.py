"""One file for each screen of the chat window."""
