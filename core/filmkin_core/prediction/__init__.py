"""Predicts the stars that one user would give a film. `predictor.Predictor` adds up the terms."""
