"""What a review says: its sentiment, and an embedding of how it is written."""
