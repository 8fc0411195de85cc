"""What the names of age ratings, studios and awards mean."""
