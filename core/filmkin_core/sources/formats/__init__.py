"""A reader for each service and data set."""
