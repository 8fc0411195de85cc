"""The lists that the user names and orders. A slash command and a sentence are both read as a `ListCommand`."""
