"""The faces of Filmkin: the Textual app and the command line. They draw replies, nothing more."""
