"""Film embeddings, learnt from who sees a film, who likes it and what is written of it."""
