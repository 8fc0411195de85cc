"""Finding a file's films in the library."""
