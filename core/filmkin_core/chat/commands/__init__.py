"""The handlers of the slash commands, each a function from a `Context` and the typed text to a `Reply`."""
