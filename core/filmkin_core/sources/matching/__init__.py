"""Record linkage: finding a file's films in the library, by blocking, comparison and decision."""
