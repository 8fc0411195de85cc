"""Film night: watching together with other accounts, and drawing one film from a list."""
