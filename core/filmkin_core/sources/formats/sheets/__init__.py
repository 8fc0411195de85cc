"""A history in one table: in a service's layout, or in the user's own."""
