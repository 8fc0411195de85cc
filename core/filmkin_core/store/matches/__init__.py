"""Which film each row of an account's imports was taken for, and what correcting that needs."""
