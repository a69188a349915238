"""The fitted correction from votes to confidence, and the scripts that make it."""
