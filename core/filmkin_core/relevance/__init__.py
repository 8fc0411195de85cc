"""From a request to films: retrievers propose candidates, and a linear ranker orders them by named signals."""
