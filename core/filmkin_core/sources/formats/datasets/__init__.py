"""Readers of catalogues and of other people's reviews, a file for each publisher."""
