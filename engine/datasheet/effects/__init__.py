"""The effects on the outcome in words, for page one, their sections and the window."""
