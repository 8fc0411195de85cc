"""The fitted whole: building it, saving it and loading it."""
