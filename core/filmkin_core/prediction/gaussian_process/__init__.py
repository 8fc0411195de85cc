"""The second term of a prediction: a user's own taste, as a Gaussian process."""
