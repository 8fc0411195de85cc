"""Text as words: cleaning, folding, stemming and counting."""
