"""Compare what was learned with the truth."""
