"""Kin: listing them, visiting one, and following or muting anyone who has written or rated."""
