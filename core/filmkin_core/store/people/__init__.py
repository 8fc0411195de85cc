"""Other people: who they are, and whom an account follows or has muted."""
