"""Getting public data sets and the language model over the network."""
