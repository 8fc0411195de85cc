"""Turns a message into a Request. `interpret.interpret` is the way in."""
