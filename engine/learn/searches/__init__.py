"""The searches over graphs."""
