"""Which learner suits the user's data."""
